"""Taking "the blue shirt for a red one, and the mug for a green one" apart."""

from typing import NamedTuple

from agent.understanding.phrasing import fold, pattern
from agent.understanding.values.emails import without_emails

MAX_READ = 2000

_VERBS = "exchange|swap|change|switch|replace|trade"
_VERB = pattern(rf"\b(?:{_VERBS})")
_CHINESE = r"[换改](?:成|为|一?[个件双台])|换(?![货掉一])"
# Not "for order 1046", "for my son" or "an exchange for the shirt".
_NOT_WHAT_IT_BECOMES = rf"(?! (?:order|my|me|{_VERBS})\b| the (?!same|other|[^,.]{{0,40}}\bones?\b))"
_BECOMES = pattern(rf"\b(?:for|to|into|with)\b{_NOT_WHAT_IT_BECOMES}", _CHINESE)
_NEXT_ITEM = pattern(
    rf"(?:[,;.]|\band\b)(?: and| also| then| please)*(?: (?:{_VERBS}))? (?=(?:the|my|both|all)\b)",
    r"[,;。、](?=[^,;。、\x00-\x7f][^,;。、]*$)",
)


class Wish(NamedTuple):
    old: str
    new: str


def wishes_in(text: str) -> list[Wish]:
    """Each item's words and its replacement's. Empty if the text does not say what anything becomes."""
    folded = without_emails(fold(text[:MAX_READ]))
    verb = _VERB.search(folded)
    marks = [
        mark
        for mark in _BECOMES.finditer(folded, verb.end() if verb else 0)
        # "With" mostly describes an item, and "to" mostly leads to a verb.
        if (mark[0] != "with" or (verb and verb[0] == "replace")) and (mark[0] != "to" or verb)
    ]
    if not marks:
        return []
    wishes, old, new_from = [], folded[: marks[0].start()], marks[0].end()
    for mark in marks[1:]:
        if border := _NEXT_ITEM.search(folded, new_from, mark.start()):
            wishes.append(Wish(old, folded[new_from : border.start()]))
            old, new_from = folded[border.end() : mark.start()], mark.end()
    return [*wishes, Wish(old, folded[new_from:])]
