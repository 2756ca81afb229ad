"""Rules quoted in an article, as `{{return_days}}`. They are filled in each time that it is shown."""

import re
from collections.abc import Mapping

from django.conf import settings
from django.utils.module_loading import import_string

from agent.answers.terms import language_of
from agent.ports.knowledge import Rule

_QUOTE = re.compile(r"\{\{ *([\w.]+) *\}\}")


def rules() -> Mapping[str, Rule]:
    """By name, as they stand."""
    found: Mapping[str, Rule] = import_string(settings.STILLHERE_QUOTABLE_RULES)()
    return found


def filled(text: str) -> str:
    """A name that no rule has is left as it was written."""
    if not _QUOTE.search(text):
        return text
    known, language = rules(), language_of(_QUOTE.sub("", text))
    return _QUOTE.sub(lambda quote: known[quote[1]].value[language] if quote[1] in known else quote[0], text)


def unspaced(text: str) -> str:
    """So that a long paragraph is not cut in the middle of a quote."""
    return _QUOTE.sub(r"{{\1}}", text)


def unknown_in(text: str) -> list[str]:
    return sorted(set(_QUOTE.findall(text)) - set(rules()))
