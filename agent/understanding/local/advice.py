"""Short messages to a case that takes any words, such as the adviser's. Alone they would mean little."""

from collections.abc import Sequence

from agent.understanding.commands import Command, Give, Smalltalk, Start, Unclear
from agent.understanding.local.giving import spots_any_words
from agent.understanding.phrasing import is_question, pattern, plain
from agent.understanding.situation import OpenCase

SHORT = 24  # characters
SHORT_IN_CHINESE = 8

_NO_PREFERENCE = pattern(
    r"(?:i )?(?:dont (?:know|mind|care)|dunno|idk|no idea|not sure)|我?(?:不知道|不确定|没想好)"
)
_VERDICT = pattern(
    r"再?换一?[个款台件](?:吧|看看)?|(?:好的? ?)?就[要买]?(?:它|这[个款台件])[了吧]?|我?不喜欢(?:这[个款])?",
    r"(?:ok |great )?(?:i dont like|ill take|not) (?:it|th(?:at|is)(?: one)?)",
)
_WHICH_IS = pattern(r"^which (?:one |of them )?(?:is|has)\b|^哪[个款台]")


def said_to_an_adviser(text: str, case: OpenCase) -> list[Give]:
    """Anywhere else, "not sure" would hold a confirmation and "换一个" would ask for an exchange."""
    words = plain(text)
    if case.finished:
        return _as_its_value(text, case) if _VERDICT.fullmatch(words) or _WHICH_IS.search(words) else []
    return _as_its_value(text, case) if _NO_PREFERENCE.fullmatch(words) else []


def afterthought(text: str, case: OpenCase, commands: Sequence[Command]) -> list[Command]:
    """After a pick: "medium then", "I'll take it", "那800呢", "拍照好的"."""
    first, flow = commands[0], case.flow.name
    is_short = len(plain(text)) <= (SHORT if text.isascii() else SHORT_IN_CHINESE)
    aimless = (isinstance(first, Unclear) or first == Smalltalk(kind="other")) and not is_question(text)
    resembles = isinstance(first, Unclear) and flow in first.guesses
    fits = resembles or (is_short and (aimless or first == Start(flow=flow)))
    return [*_as_its_value(text, case)] if fits else []


def _as_its_value(text: str, case: OpenCase) -> list[Give]:
    return [Give(name=value.name, text=text) for value in case.flow.values if spots_any_words(value)]
