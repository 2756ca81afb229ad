"""A change to options that were already chosen: "the mug too", "not the lamp", "make it two"."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agent.understanding.choices.counts import count_meant
from agent.understanding.choices.picks import Pick, pick
from agent.understanding.choices.roles import named_in
from agent.understanding.patterns import fold, pattern

if TYPE_CHECKING:
    from agent.flows.value import Option

ADDS = pattern(
    r"\b(?:add|also|too\b(?! (?!in\b|for\b|to\b|please)[a-z])|as well|aswell|plus|forgot|include\b|both"
    r"|along with|(?:missed|left) (?:out|off|the)|what about|where'?s the|together|throw in)",
    r"^(?:(?:yes|oh|ok),? )?and |还有|加上|再加|也.{0,2}[要退换改去得加算]|一[起并块]|另外|漏了|忘了",
)
ONLY = pattern(r"\b(?:only|just)\b|只|就[退换要]")
_UNLISTS = pattern(r"^(?:(?:yes|no|ok|but|actually|sorry|wait|oh),? ){0,3}(?:remove|take|drop) |(?:^|,)去掉")
_AGREES = pattern(
    r"^\W*(?:yes|yeah|yep|ok|okay|sure)\b(?!.*\b(?:but|keep|not|without))|^(?:好|对|是的|确认|可以)(?!.*[但留不])"
)
_ALL_OF_THEM = pattern(r"(?:^|\bmake (?:it|that) )(?:both|all)(?: of (?:them|those))?(?:,? please)?\W*$")


def revised(text: str, options: Sequence["Option"], chosen: Sequence[Pick]) -> list[Pick] | None:
    """The whole new choice; None if the text does not build on the old one."""
    folded = fold(text).strip(" .。!")
    old = {one["id"]: one["quantity"] for one in chosen}
    theirs = [option for option in options if option["id"] in old]

    def picked(among: Sequence["Option"], words: str = folded) -> dict[str, int]:
        return {one["id"]: one["quantity"] for one in pick(words, among, several=True, asked=True)}

    named = named_in(folded, options)
    meant = {id for one in named if one.is_meant for id in one.options}
    spared = [one for one in named if not one.is_meant and {*one.options} & old.keys()]
    most = theirs[0].get("quantity", 1) if len(theirs) == 1 else 0
    if unlists := _UNLISTS.search(folded):
        new = {id: n for id, n in old.items() if id not in picked(theirs, folded[unlists.end() :])}
    elif meant <= old.keys() and (count := count_meant(folded, most + 1 if _is_a_count(folded) else most)):
        new = dict.fromkeys(old, count)
    elif spared and not (meant - old.keys() or (meant and ONLY.search(folded)) or _AGREES.search(folded)):
        # Of two shirts, "not the red shirt" spares one.
        is_clear = all(len(one.options) == 1 for one in spared)
        gone = {one.options[0] for one in spared}
        left = old.keys() - gone if is_clear else picked(theirs, f"{folded}, all but that")
        new = {id: count for id, count in old.items() if id in left}
    elif most > 1 and _ALL_OF_THEM.search(folded):
        new = dict.fromkeys(old, most)
    elif ADDS.search(folded) and not spared:
        if not (added := picked(options) or picked([one for one in options if one["id"] not in old])):
            return None
        new = added | old
    else:
        return None
    return [Pick(id=option["id"], quantity=new[option["id"]]) for option in options if option["id"] in new]


def _is_a_count(folded: str) -> bool:
    """It is so short that its number is the new count, even if that is all there are: "make it three"."""
    return len(folded.split()) <= 4 and len(folded) <= (20 if folded.isascii() else 6)
