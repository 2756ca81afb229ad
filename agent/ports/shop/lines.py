"""Finding an item again in an order whose lines were renamed, renumbered, split or merged."""

import re
from collections.abc import Sequence
from typing import TypeVar, cast

from agent.ports.shop.records import Line, Order, Units, returnable

Some = TypeVar("Some", bound=Units)


def plain_name(name: str) -> str:
    return " ".join(re.findall(r"\w+", name.casefold())) or name


def is_same_item(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Of two pairs of SKU and name."""
    return (bool(one[0]) and one[0] == other[0]) or plain_name(one[1]) == plain_name(other[1])


def find_again(units: Sequence[Some], then: Order, now: Order) -> list[Some] | None:
    """The same units under today's line ids. None if some are no longer in the order."""
    if now["currency"] != then["currency"]:
        return None
    before = {line["id"]: line for line in then["lines"]}
    found: list[Some] = []
    room = {line["id"]: returnable(line) for line in now["lines"]}
    for some in units:
        old, wanted = before[some["id"]], some["quantity"]
        homes = _homes(old, before, now["lines"])
        if not homes:
            return None
        for line_id, most in homes:
            if taken := min(wanted, most, room[line_id]):
                found.append(cast(Some, {**some, "id": line_id, "quantity": taken}))
                room[line_id] -= taken
                wanted -= taken
        if wanted:  # they have gone back since, which is for the shop to say
            found.append(cast(Some, {**some, "id": homes[0][0], "quantity": wanted}))
    return found


def _homes(old: Line, before: dict[str, Line], lines: list[Line]) -> list[tuple[str, int]]:
    """The lines that may hold the old one's units, and how many: itself, then those that have grown."""
    alike = [line for line in lines if _is_like(line, old)]
    homes = [(line["id"], line["quantity"]) for line in alike if line["id"] == old["id"]]
    for line in sorted(alike, key=lambda line: (line["sku"] != old["sku"], _price_differs(line, old))):
        was = before.get(line["id"])
        grown = line["quantity"] - (was["quantity"] if was and _is_like(line, was) else 0)
        if line["id"] != old["id"] and grown > 0:
            homes.append((line["id"], grown))
    return homes or [(line["id"], line["quantity"]) for line in lines if _is_renamed(line, old)]


def _is_like(line: Line, old: Line) -> bool:
    return is_same_item((line["sku"], line["name"]), (old["sku"], old["name"]))


def _price_differs(line: Line, old: Line) -> bool:
    return line["unit_price"] != old["unit_price"]


def _is_renamed(line: Line, old: Line) -> bool:
    return line["id"] == old["id"] and not (line["sku"] and old["sku"]) and not _price_differs(line, old)
