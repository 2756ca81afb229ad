"""A further language for the fixed replies, from a gettext catalogue."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter

from babel import UnknownLocaleError
from babel.messages.pofile import PoFileError, read_po

from agent.phrasebook import folded
from agent.wording import FIXED, Catalogues

_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff]|[^\W\d_\u0e00-\u0eff\u3040-\u30ff]+")  # unspaced: a letter


class BadCatalogue(Exception):
    pass


def load_catalogues(files: Iterable[str]) -> Catalogues:
    return dict(_read(Path(file)) for file in files)


def _read(file: Path) -> tuple[str, Mapping[str, str]]:
    try:
        with file.open("rb") as opened:
            catalogue = read_po(opened, abort_invalid=True)
        entries = {
            str(one.id): str(one.string) for one in catalogue if one.id and one.string and not one.fuzzy
        }
        unfit = [english for english, own in entries.items() if _placeholders(own) != _placeholders(english)]
    except (OSError, ValueError, LookupError, PoFileError, UnknownLocaleError) as error:
        raise BadCatalogue(f"{file} cannot be read: {error}") from None
    if not catalogue.locale or catalogue.locale.language in FIXED:
        raise BadCatalogue(f"{file} needs a Language header that names neither English nor Chinese")
    if unfit:
        raise BadCatalogue(
            f"In {file}, the translation of “{unfit[0]}” has other placeholders than the English"
        )
    return catalogue.locale.language, entries


def _placeholders(text: str) -> set[object]:
    return {tuple(field[1:]) for field in Formatter().parse(text) if field[1] is not None}


def language_in(text: str, catalogues: Catalogues) -> str:
    """The one whose replies have at least half of the words of a message that is in some other language."""
    words = _WORD.findall(folded(text))
    shared = {
        code: sum(word in _vocabulary(*own.values()) for word in words) for code, own in catalogues.items()
    }
    best = max(shared, key=shared.__getitem__, default="")
    return best if best and 2 * shared[best] >= len(words) > 0 else ""


@cache
def _vocabulary(*replies: str) -> frozenset[str]:
    return frozenset(_WORD.findall(folded(" ".join(replies))))
