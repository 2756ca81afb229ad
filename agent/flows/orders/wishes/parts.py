"""A message taken apart by the order's items: "the blue shirt for a red one, and make the mug green"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.flows.value import Option
from agent.understanding.choices import Pick, pick
from agent.understanding.choices.asides import without_asides
from agent.understanding.choices.descriptions import described, name_in, terms_of
from agent.understanding.choices.positions import is_filler, quantity_in
from agent.understanding.choices.roles import named_in
from agent.understanding.patterns import fold, pattern
from agent.understanding.values.emails import without_emails

MAX_READ = 1200
NAME_SLACK = 12  # characters by which a name of several words may go on
REMOVE = "remove"  # the wish for an item that is to be taken off the order

_TO_BE_REMOVED = pattern(r"(?<!order) (?:cancell?ed|removed|taken off)\W*$")
REMOVES = pattern(
    _TO_BE_REMOVED.pattern,
    r"\b(?:remove|removing|delete|drop|cancel|get rid of)\b",
    r"\b(?:take\b[^,.]{0,40}\b(?:off|out)|leave\b[^,.]{0,30}\bout)\b",
    r"\b(?:no longer|don'?t|do not) (?:need|want)\b(?! (?:to|a|an|any)\b)",
    r"\badded\b[^,.]{0,60}\bby (?:accident|mistake)|\baccidentally added|\bcome off\b",
    r"去掉|删[掉除了]|移除|取消|拿掉|减掉|不想?要了|不需要",
)
SWAPS = pattern(r"\b(?:exchang|swap|chang|switch(?! type|es)|replac|trade|make|modify|upgrade)|[换改]")

_RETURNS = pattern(r"\b(?:return|refund|send back)\b|退")
_OWNS = pattern(r"(?:'s | |的)(?=[^ ])")
_TWIN = pattern(r"\bthe (?P<which>(?:[\w.-]+ ){1,2})one\b(?= \w)")
_IS_TO = pattern(r" (?:to|for|into|should)\b")
_NAMED = pattern(r"^ ?(?:or )?(?:(?:the|my|both|two|\d+) )*(?:[\w-]+ ){0,2}[\w-]+$|^[^\x00-\x7f]{1,6}$")
_COMPARED = pattern(
    r"\b(?:match(?:es|ing)?|like (?=my)|as|beside|next to|fits?|goes with|go with) ?(?:my|the) [^,]*$|配"
)
_ORDER_NUMBER = pattern(r"(?:#|\border #?|订单号?) ?[a-z-]{0,6}\d[\w-]*")
_BREAK = pattern(
    r"((?:[,;。、!?\n]|\.(?!\d)|\b(?:and|plus)\b|(?=\bor\b)|(?=\bbut\b)|和|还有|然后)"
    r"(?![^(){}]{0,120}[)}]))"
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
    stays: bool = False  # it is named only to be left as it is
    lead_in: str = ""  # of the first: the clauses before any item was named

    @property
    def is_bare(self) -> bool:
        return not self.marked and self.wish.startswith(self.old) and is_filler(self.wish[len(self.old) :])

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
    return without_asides(_ORDER_NUMBER.sub("order", without_emails(fold(text[:MAX_READ]))))


def halves(folded: str, start: int = 0) -> tuple[str, str] | None:
    """The words before and after the "for" of "swap this for that"."""
    mark = _BECOMES.search(folded, start) or ("replac" in folded and _WITH.search(folded, start))
    return (folded[: mark.start()], folded[mark.end() :]) if mark else None


def parts_in(folded: str, options: Sequence[Option], attributes: set[str], *, removable: bool) -> list[Part]:
    """One for each item that is named. `attributes` are the names of the lines' own."""
    parts: list[Part] = []
    lead_in, pieces, at = "", _BREAK.split(folded), 0
    named = named_in(folded, options)
    spared = [one.end for one in named if not one.is_meant]
    for joint, clause in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        start, at = at + len(joint), at + len(joint) + len(clause)
        last = parts[-1] if parts else None
        here = [one for one in named if start < one.end <= at]
        if len(here) > 1 and here[1].is_meant and not here[0].is_meant:  # "the laptop comes with a bag"
            start, clause = here[0].end, folded[here[0].end : at]
        among, end = _thing_in(_without_features(clause, attributes), options)
        if not among and (not last or joint == "and"):
            among, end = _twin_in(clause, last.among if last else options, is_sure=bool(last))
        split = halves(clause, end)
        is_same = last and among == last.among and not (len(among) > 1 and _ANOTHER.search(clause[:end]))
        if not last and not among:
            lead_in += f"{clause} ,"
        elif not last or not (not among or is_same or _COMPARED.search(clause[:end])):
            new = Part(among, *split, marked=True) if split else Part(among, clause[:end], clause)
            new.stays = any(start + end <= name <= start + end + NAME_SLACK for name in spared if name <= at)
            new.lead_in = "" if last else lead_in
            if not new.stays and _gives_up(clause, removable):
                if last and joint == "and" and _TO_BE_REMOVED.search(clause) and not last.marked:
                    last.wish, last.stays = REMOVE, last.stays or not removable
                new = replace(new, old=clause, wish=REMOVE, marked=False, stays=not removable)
            elif last and joint in ("and", ",", "和", "、", "") and not SWAPS.search(clause[:end]):
                _share(last, new)
            parts.append(new)
        elif split and not last.marked and len(last.among) > 1:  # "the laptop, the 15-inch one, for ..."
            last.old, last.wish, last.marked = f"{last.wish} {split[0]}", split[1], True
        else:
            last.wish += f" {'and' if joint == 'and' else ','} {clause}"
    return parts


def _thing_in(clause: str, options: Sequence[Option]) -> tuple[list[Option], int]:
    """As `name_in`, but "the laptop's charger" is the charger, if the order has one."""
    among, end = name_in(clause, options)
    if among and (owns := _OWNS.match(clause, end)):
        word = clause[owns.end() :].split(" ")[0]
        other, length = name_in(word if word.isascii() else word[:3], options)
        if other and not any(one in among for one in other):
            return other, owns.end() + length
    return among, end


def _share(last: Part, new: Part) -> None:
    """One verb or wish for a list: "the shirt and the mug to red", "remove the shirt and the mug"."""
    if last.is_bare and new.marked and not last.stays:
        last.wish = new.wish
    elif new.is_bare and _NAMED.match(new.old.strip()) and last.wish == REMOVE:
        new.wish, new.stays = REMOVE, new.stays or last.stays


def _twin_in(clause: str, options: Sequence[Option], *, is_sure: bool) -> tuple[list[Option], int]:
    """Of two shirts, "the red one" is an item and not a wish, if something is then wished for it."""
    if not (found := _TWIN.search(clause)) or not (is_sure or _IS_TO.match(clause, found.end())):
        return [], 0
    fitting = [options[i] for i in described(found["which"], options, strict=False)]
    twins = [one for one in options if fitting and terms_of(one).names == terms_of(fitting[0]).names]
    return (fitting, found.end()) if len(fitting) == 1 < len(twins) else ([], 0)


def _gives_up(clause: str, removable: bool) -> bool:
    """In an exchange, an item to be refunded is another request's."""
    found = _RETURNS.search(clause) or (removable and REMOVES.search(clause))
    return bool(found) and not SWAPS.search(clause)


def _without_features(clause: str, attributes: set[str]) -> str:
    """The "laptop compartment" of a backpack is no laptop, but "the laptop screen size" is one's."""
    if not attributes or _ANOTHER.search(clause) or SWAPS.search(clause):
        return clause
    feature = rf"\b[a-z]+(?= (?:{'|'.join(map(re.escape, attributes))})\b)"
    return re.sub(feature, lambda found: " " * len(found[0]), clause)
