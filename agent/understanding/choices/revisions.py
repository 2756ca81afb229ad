"""A change to options that were already chosen: "the mug too", "not the lamp", "make it two"."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agent.understanding.choices.descriptions import mentions
from agent.understanding.choices.lists import IS_FINE, one_by_one
from agent.understanding.choices.picks import Pick, pick
from agent.understanding.patterns import clauses, fold, pattern

if TYPE_CHECKING:
    from agent.flows.value import Option

ADDS = pattern(
    r"\b(?:add|also|too\b(?! (?!in\b|for\b|to\b|please)[a-z])|as well|plus|forgot)",
    r"^(?:(?:yes|oh|ok),? )?and |还有|加上|再加|也.{0,2}[要退换改去]|一起|另外",
)
_DROPS = pattern(
    r"^(?:(?:yes|no|ok|but|actually|sorry|wait|oh|hmm),? ){0,3}(?:not|without|except|remove|skip|forget|leave"
    r"|(?:i'?ll |i want to |let me )?keep|don'?t (?:refund|return|change|exchange|remove)) ([^,]+)$",
    r"(?:^|,)(?:去掉|不[退换改]|别[退换改])([^,了]+)了?$|(?:^|,)([^,]{1,30}?)(?:不用?[退换改]了?|留[着下])吧?$",
)
_SPARES = pattern(IS_FINE.pattern, r"(?<!n't )(?<!not )\bkeep(?:ing)?\b|留[着下]|保留")
_AGREES = pattern(
    r"^\W*(?:yes|yeah|yep|ok|okay|sure)\b(?!.*\b(?:but|keep))|^(?:好|对|是的|确认|可以)(?!.*[但留])"
)
_RECOUNTS = pattern(
    r"(?:^|\b(?:make (?:it|that)|only|just)|改成|只[要退换]) ?([\d一两三四五]{1,3}[个件]?|one|two|three|four"
    r"|five|both|all)(?: of (?:them|those))?(?:,? please|吧|就行)?\W*$"
)


def revised(text: str, options: Sequence["Option"], chosen: Sequence[Pick]) -> list[Pick] | None:
    """The whole new choice; None if the text does not build on the old one."""
    folded = fold(text).strip(" .。!")
    old = {one["id"]: one["quantity"] for one in chosen}
    theirs = [option for option in options if option["id"] in old]

    def named(words: str, among: Sequence["Option"]) -> dict[str, int]:
        return {one["id"]: one["quantity"] for one in pick(words, among, several=True, asked=True)}

    drops = _DROPS.search(folded)
    gone = set(named(next(filter(None, drops.groups())), theirs)) if drops else set()
    if gone := gone or {id for words in _spared(folded, options) for id in named(words, theirs)}:
        new = {id: quantity for id, quantity in old.items() if id not in gone}
    elif (count := _RECOUNTS.search(folded)) and len(theirs) == 1 and theirs[0].get("quantity", 1) > 1:
        new = named(f"{count[1]} of them", theirs)
    elif ADDS.search(folded):
        rest = [option for option in options if option["id"] not in old]
        if not (added := named(folded, options) or named(folded, rest)):
            return None
        new = old | added
    else:
        return None
    return [Pick(id=option["id"], quantity=new[option["id"]]) for option in options if option["id"] in new]


def _spared(folded: str, options: Sequence["Option"]) -> list[str]:
    """The words for what is to be kept, if nothing else is named. "Yes, the mug is fine" agrees."""
    words = one_by_one(folded)
    said = [words[start:end] for start, end in clauses(words)]
    naming = [clause for clause in said if mentions(clause, options, by_name=True)]
    is_all = all(map(_SPARES.search, naming)) and not _AGREES.search(folded)
    return [_SPARES.sub(" ", clause) for clause in naming] if is_all else []
