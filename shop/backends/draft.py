"""A private copy of one order, and the arithmetic of editing its lines.

`order_total` is always what the customer has paid, and `line_total` what they have paid for that line. So a
difference that they still owe stays out of its line until it is collected, and one that was paid back stays
on the order as a refunded line.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from agent.ports.shop import (
    PRICE_DIFFERENCE,
    Line,
    Order,
    Product,
    line_total,
    owed_for,
    paid_for,
    whole_coins,
)

ZERO = Decimal(0)

Cause = Literal["return", "cancellation", "removal", "change", "exchange", "claim"]


class Parcel(NamedTuple):
    """Units that staff must send."""

    line: Line
    quantity: int
    variant: Product | None  # None for the line's own goods again, with nothing coming back


@dataclass
class Draft:
    """A rule edits it, and a backend keeps the result. After a refusal it is thrown away."""

    order: Order
    products: Mapping[str, Product]  # by SKU: the families of the order's lines
    refund: Decimal = ZERO
    cause: Cause = "return"  # of the refund
    refunded: list[tuple[Line, int]] = field(default_factory=list)  # the units that it is for
    due: Decimal = ZERO
    stock: Counter[str] = field(default_factory=Counter)  # by SKU: units put back, or below zero taken
    to_send: list[Parcel] = field(default_factory=list)

    def line(self, line_id: str) -> Line:
        return next(line for line in self.order["lines"] if line["id"] == line_id)

    def split(self, line: Line, quantity: int) -> Line:
        """A line that holds just these units, with what was paid and what is owed for them."""
        if quantity == line["quantity"]:
            return line
        currency = self.order["currency"]
        paid, owed = paid_for(line, quantity, currency), self.drop_owed(line, quantity)
        rest = line_total(line) - paid
        part = line.copy()
        part["id"], part["quantity"], part["refunded"], part["exchanged"] = self._new_id(), quantity, 0, 0
        part["tax"] = whole_coins(line["tax"] * quantity / line["quantity"], currency)
        line["quantity"] -= quantity
        line["tax"] -= part["tax"]
        set_total(line, rest)
        set_total(part, paid)
        set_owed(part, owed)
        self.order["lines"].append(part)
        return part

    def drop_owed(self, line: Line, quantity: int) -> Decimal:
        """Take these units' share out of what the line owes, and give it."""
        share = owed_for(line, quantity, self.order["currency"])
        set_owed(line, line.get("owed", ZERO) - share)
        return share

    def add_price_difference(self, amount: Decimal) -> None:
        self.order["lines"].append(
            Line(
                id=self._new_id(),
                sku="",
                name=PRICE_DIFFERENCE,
                options={},
                quantity=1,
                unit_price=amount,
                discount=ZERO,
                tax=ZERO,
                refunded=1,
                exchanged=0,
            )
        )

    def _new_id(self) -> str:
        taken = {line["id"] for line in self.order["lines"]}
        return next(f"new-{n}" for n in range(1, len(taken) + 2) if f"new-{n}" not in taken)


def set_total(line: Line, total: Decimal) -> None:
    discount = line["quantity"] * line["unit_price"] + line["tax"] - total
    line["discount"] = max(discount, ZERO)
    line["tax"] -= min(discount, ZERO)  # a coin left over from rounding


def set_owed(line: Line, owed: Decimal) -> None:
    if owed:
        line["owed"] = owed
    else:
        line.pop("owed", None)
