"""A message taken apart by the order's items: "the blue shirt for a red one, and make the mug green"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agent.flows.value import Option
from agent.understanding.choices import Pick, pick
from agent.understanding.choices.descriptions import name_in
from agent.understanding.choices.inquiries import without_inquiries
from agent.understanding.choices.positions import is_filler, quantity_in
from agent.understanding.phrasing import fold, pattern
from agent.understanding.values.emails import without_emails

MAX_READ = 1200

REMOVES = pattern(
    r"\b(?:remove|removing|delete|drop|cancel|get rid of)\b",
    r"\b(?:take\b[^,.]{0,40}\b(?:off|out)|leave\b[^,.]{0,30}\bout)\b",
    r"\b(?:no longer|don'?t|do not) (?:need|want)\b(?! (?:to|a|an|any)\b)",
    r"去掉|删[掉除了]|移除|取消|拿掉|减掉|不想?要了|不需要",
)
SWAPS = pattern(r"\b(?:exchang|swap|chang|switch(?! type|es)|replac|trade|make|modify|upgrade)|[换改]")

_RETURNS = pattern(r"\b(?:return|refund|send back)\b|退")
_KEEPS = pattern(
    r"\b(?:keep(?:ing)?|leave|not|except|but|than|instead of|(?:don'?t|not) (?:want to )?[a-z]+)"
    r" (?:the|my) [^,]*$",
    r"(?:除了|不是|不换|不改|别换|保留)[^,]*$",
)
_IS_FINE = pattern(
    r"^ ?(?:(?:is|are) (?:fine|ok|okay|good|great)|stays?|can stay)\b|^[^,]{0,2}(?:不用?[换改动]|留|没问题)"
)
_COMPARED = pattern(
    r"\b(?:match(?:es|ing)?|like (?=my)|as|beside|next to|fits?|goes with|go with) ?(?:my|the) [^,]*$|配"
)
_ORDER_NUMBER = pattern(r"(?:#|\border #?|订单号?) ?[a-z-]{0,6}\d[\w-]*")
_BREAK = pattern(
    r"((?:[,;。、!?\n]|\.(?!\d)|\b(?:and|plus)\b|(?=\bbut\b)|和|还有|然后)(?![^(){}]{0,120}[)}]))"
)
_BECOMES = pattern(r"\b(?:for|to|into)\b(?! (?:order|my|me)\b)|-+>|→|[换改](?![货掉])[成为]?")
_WITH = pattern(r"\bwith\b")
_ANOTHER = pattern(r"\b(?:the|my|another)\b|另")


@dataclass
class Part:
    """What is said of one item."""

    among: list[Option]  # the lines that go by its name
    old: str  # which of them
    wish: str
    marked: bool = False  # "for" or "to" stood between the two

    @property
    def picks(self) -> list[Pick]:
        """Empty while it is in doubt which line is meant."""
        picked = pick(self.old, self.among, several=True, asked=False)
        if not picked and not self.marked:  # "the laptop, the 15-inch one"
            picked = pick(f"{self.old} {self.wish}", self.among, several=True, asked=False)
        if picked or len(self.among) > 1:
            return picked
        most = self.among[0].get("quantity", 1)
        return [Pick(id=self.among[0]["id"], quantity=min(quantity_in(self.old)[0] or most, most))]


def as_read(text: str) -> str:
    return without_inquiries(_ORDER_NUMBER.sub("order", without_emails(fold(text[:MAX_READ]))))


def halves(folded: str, start: int = 0) -> tuple[str, str] | None:
    """The words before and after the "for" of "swap this for that"."""
    mark = _BECOMES.search(folded, start) or ("replac" in folded and _WITH.search(folded, start))
    return (folded[: mark.start()], folded[mark.end() :]) if mark else None


def parts_in(folded: str, options: Sequence[Option], attributes: set[str], *, removable: bool) -> list[Part]:
    """One for each item that is to change. `attributes` are the names of the lines' own."""
    parts: list[Part] = []
    current: Part | None = None
    lead_in, pieces = "", _BREAK.split(folded)
    for joint, clause in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        among, end = name_in(_without_features(clause, attributes), options)
        split = halves(clause, end)
        is_same = (
            current and among == current.among and not (len(among) > 1 and _ANOTHER.search(clause[:end]))
        )
        if not among or is_same or (current and _COMPARED.search(clause[:end])):
            if current and split and not current.marked and len(current.among) > 1:
                current.old, current.wish, current.marked = f"{current.wish} {split[0]}", split[1], True
            elif current:
                current.wish += f" {'and' if joint == 'and' else ','} {clause}"
            else:
                lead_in += f"{clause} ,"
            continue
        new = Part(among, *split, marked=True) if split else Part(among, clause[:end], clause)
        is_listed = joint in ("and", ",", "和", "、") and not SWAPS.search(clause[:end])
        if current and is_listed and _is_bare(current) and new.marked:  # "the shirt and the mug to red"
            current.wish = new.wish
        if _gives_up(clause, removable) or (
            current and is_listed and current.wish == "remove" and _is_bare(new)
        ):
            new = Part(among, clause, "remove")
        is_left = (_KEEPS.search(clause[:end]) and new.wish != "remove") or _IS_FINE.search(clause[end:])
        if not is_left and (removable or new.wish != "remove"):
            parts.append(new)
        current = new
    if len(parts) == 1 and not parts[0].marked and parts[0].wish != "remove":
        parts[0].wish = f"{lead_in} {parts[0].wish}"
    return parts


def _gives_up(clause: str, removable: bool) -> bool:
    """In an exchange, an item to be refunded is another request's."""
    found = _RETURNS.search(clause) or (removable and REMOVES.search(clause))
    return (
        bool(found) and not SWAPS.search(clause) and not re.search(r"(?:n'?t|not) (?:remove|cancel)", clause)
    )


def _is_bare(part: Part) -> bool:
    return not part.marked and part.wish.startswith(part.old) and is_filler(part.wish[len(part.old) :])


def _without_features(clause: str, attributes: set[str]) -> str:
    """The "laptop compartment" of a backpack is no laptop, but "the laptop screen size" is one's."""
    if not attributes or _ANOTHER.search(clause) or SWAPS.search(clause):
        return clause
    feature = rf"\b[a-z]+(?= (?:{'|'.join(map(re.escape, attributes))})\b)"
    return re.sub(feature, lambda found: " " * len(found[0]), clause)
