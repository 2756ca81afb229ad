"""An address by reference to another of the customer's orders: "the same as on order 1043"."""

from collections import Counter
from re import escape
from typing import TypedDict

from agent.ports.shop import Order
from agent.understanding.choices.asides import without_asides
from agent.understanding.choices.descriptions import terms_in
from agent.understanding.patterns import fold, pattern

_REFERS = pattern(r"\b(?:same|address|one|use|match|place|home)\b|一样|相同|一致|地址|那个")
_ANOTHER = pattern(
    r"\b(?:(?:an)?other|previous|earlier|last|latest|recent) (?:orders?|time)\b",
    r"另一|上一?[个单次]|之前|其他订单",
)
_USUAL = pattern(r"\b(?:my|the) (?:default|usual|regular|main) (?:\w+ )?(?:address|one)\b|默认地址|常用地址")
_LATEST = pattern(r"\b(?:previous|last|latest|recent)\b|上一?[个单次]")
_NOT_THERE = pattern(r"\b(?:not|from|instead of) (?:my |the )?[a-z]+(?: [a-z]+)?(?<!order)(?<!other)\b")
_ITEMS_ORDER = pattern(r"\b(?:same|where|use|other)\b|一样|相同|那个|那单")
_SAY_NOTHING = set(terms_in("street road avenue drive lane suite apt flat new usa set home address order"))


class OtherAddress(TypedDict):
    order: str
    address: str
    items: list[str]


def other_addresses(order: Order, orders: list[Order]) -> list[OtherAddress]:
    return [
        OtherAddress(
            order=one["id"], address=one["address"], items=[line["name"] for line in one["lines"][:10]]
        )
        for one in orders
        if one["address"] and one["address"] != order["address"]
    ]


def referred_to(text: str, others: list[OtherAddress]) -> str | None:
    """By the order's number, by the place, by what was in it, or as the only other one."""
    folded = without_asides(fold(text))
    if exact := [one["address"] for one in others if one["address"] == text.strip()]:
        return exact[0]
    if not _REFERS.search(folded):
        return None
    said = set(terms_in(folded)) - _SAY_NOTHING
    placed = set(terms_in(_NOT_THERE.sub(" ", folded).replace("nyc", "new york"))) - _SAY_NOTHING
    latest = others[:1] if _LATEST.search(folded) else others
    counts = Counter(one["address"] for one in others)
    usual = [one for one in others if counts[one["address"]] == max(counts.values())]
    for fitting in (
        [
            one
            for one in others
            if pattern(rf"(?<![a-z\d]){escape(fold(one['order']).lstrip('#'))}(?!\d)").search(folded)
        ],
        [
            one
            for one in others
            if {term for term in terms_in(one["address"]) if _is_place(term, text)} & placed
        ],
        [
            one
            for one in others
            if set(terms_in(" ".join(one["items"]))) & said and _ITEMS_ORDER.search(folded)
        ],
        usual if _USUAL.search(folded) else [],
        latest if _ANOTHER.search(folded) else [],
    ):
        if addresses := {one["address"] for one in fitting}:
            return addresses.pop() if len(addresses) == 1 else None
    return None


def _is_place(term: str, text: str) -> bool:
    """A state's two letters count only in capitals: "OR" and "IN" are words too."""
    return term.isalpha() and (len(term) > 2 or not term.isascii() or term.upper() in text.split())
