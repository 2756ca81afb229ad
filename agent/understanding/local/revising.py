"""A change to items that were already chosen: "the mug too", "not the lamp", "make it two"."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from agent.understanding.choices import Pick, pick
from agent.understanding.phrasing import fold, pattern

if TYPE_CHECKING:
    from agent.flows.value import Option

_ADDS = pattern(
    r"\b(?:add|also|too\W*$|as well|plus|forgot)|^(?:(?:yes|oh|ok),? )?and |还有|加上|再加|也.{0,2}[要退换]"
    r"|一起"
)
_REMOVES = pattern(
    r"^(?:(?:yes|no|ok|but|actually|sorry|wait),? ){0,3}(?:not|without|except|remove|leave out"
    r"|(?:i'?ll )?keep|don'?t (?:refund|return)) ([^,]+)$",
    r"(?:^|,)(?:去掉|不退|别退)([^,了]+)了?$|(?:^|,)([^,]{1,30}?)(?:不退了?|留[着下])$",
)
_RECOUNTS = pattern(
    r"(?:\b(?:make (?:it|that)|only|just)|改成|只[要退]) ?([\d一两三四五]{1,3}[个件]?|one|two|three|four"
    r"|five)(?: of them)?\W*$"
)


def revised(text: str, options: Sequence["Option"], chosen: Sequence[Pick]) -> str | None:
    """The whole new choice, written as the picker would; None if the text does not build on the old one."""
    folded = fold(text).strip(" .。!")
    old = {item["id"]: item["quantity"] for item in chosen}

    def named(words: str, among: Sequence["Option"] = options) -> dict[str, int]:
        return {item["id"]: item["quantity"] for item in pick(words, among, several=True, asked=True)}

    if removes := _REMOVES.search(folded):
        gone = named(next(filter(None, removes.groups())))
        new = {id: quantity for id, quantity in old.items() if id not in gone} if gone else {}
    elif (recounts := _RECOUNTS.search(folded)) and len(old) == 1:
        new = named(f"{recounts[1]} of them", [option for option in options if option["id"] in old])
    elif _ADDS.search(folded) and (added := named(folded)):
        new = old | added
    else:
        return None
    return "; ".join(f"{new[o['id']]} × {o['label']['en']}" for o in options if o["id"] in new) or None
