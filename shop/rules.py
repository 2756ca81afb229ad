"""What each effect checks and changes. No storage here: both shops keep the `Draft` that results.

One invariant keeps money right through any series of changes: `order_total` is what the customer has
paid, and `line_total` is what they have paid for that line. So a difference that they still owe stays
out of its line until it is collected, and one that was paid back stays on the order as a refunded line.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Decimal

from agent.ports.shop import (
    PRICE_DIFFERENCE,
    Line,
    Order,
    Product,
    Refused,
    Swap,
    Units,
    line_total,
    order_total,
    paid_for,
    price_difference,
    returnable,
    smallest_coin,
)
from agent.text import clean
from shop.catalogue import options

ZERO = Decimal(0)


@dataclass
class Draft:
    """A private copy of one order, which a rule edits. After a refusal it is thrown away."""

    order: Order
    products: Mapping[str, Product]  # by SKU: the families of the order's lines
    owed: dict[str, Decimal]  # by line id: differences that are not yet collected
    refund: Decimal = ZERO
    due: Decimal = ZERO
    stock: Counter[str] = field(default_factory=Counter)  # by SKU: units put back, or below zero taken
    to_send: list[tuple[Line, int, Product]] = field(default_factory=list)

    def coins(self, amount: Decimal) -> Decimal:
        return amount.quantize(smallest_coin(self.order["currency"]), ROUND_DOWN)

    def refundable(self) -> Decimal:
        refunded = sum(refund["amount"] for refund in self.order["refunds"])
        return self.coins(max(order_total(self.order) - refunded, ZERO))


def refund(draft: Draft, units: list[Units], amount: Decimal) -> None:
    _require(draft, "delivered", units)
    paid = ZERO
    for some in units:
        line = _line(draft, some["id"])
        paid += paid_for(line, some["quantity"], draft.order["currency"])
        _release_owed(draft, line, some["quantity"])
        line["refunded"] += some["quantity"]
    if not (amount.is_finite() and 0 < amount <= min(paid, draft.refundable())):
        raise Refused("amount_changed")
    if amount != draft.coins(amount):
        raise Refused("amount_changed")
    draft.refund = draft.coins(amount)


def cancel(draft: Draft, amount: Decimal) -> None:
    _require(draft, "pending")
    draft.refund = draft.refundable()
    # A total may hold a fraction of a coin, which cannot be paid.
    if not (amount.is_finite() and 0 <= amount - draft.refund < smallest_coin(draft.order["currency"])):
        raise Refused("amount_changed")
    draft.order["status"] = "cancelled"
    draft.owed.clear()
    for line in draft.order["lines"]:
        draft.stock[line["sku"]] += returnable(line)
    _check_stock(draft)


def change_items(draft: Draft, swaps: list[Swap], difference: Decimal) -> None:
    _require(draft, "pending", swaps)
    _require_difference(draft, swaps, difference)
    refundable = draft.refundable()
    changed: list[tuple[Line, Decimal, Decimal]] = []
    for swap in swaps:
        line, variant = _line(draft, swap["id"]), draft.products[swap["sku"]]
        paid, cost = _trade(draft, line, swap)
        draft.stock[line["sku"]] += swap["quantity"]
        if swap["quantity"] < line["quantity"]:
            line = _split(draft, line, swap["quantity"], paid)
        line["sku"], line["name"], line["unit_price"] = variant["sku"], variant["name"], variant["price"]
        line["options"] = options(variant, draft.products.values())
        changed.append((line, paid, cost))
    _check_stock(draft)
    _settle(draft, sum((cost - paid for _, paid, cost in changed), ZERO), refundable)

    unassigned = draft.due
    for line, paid, cost in changed:
        draft.owed[line["id"]] = min(unassigned, max(cost - paid, ZERO))
        unassigned -= draft.owed[line["id"]]
        _set_total(line, cost - draft.owed[line["id"]])
    if draft.refund:
        draft.order["lines"].append(_paid_back(draft))


def exchange(draft: Draft, swaps: list[Swap], difference: Decimal) -> None:
    _require(draft, "delivered", swaps)
    _require_difference(draft, swaps, difference)
    balance = ZERO
    for swap in swaps:
        line = _line(draft, swap["id"])
        paid, cost = _trade(draft, line, swap)
        balance += cost - paid
        line["exchanged"] += swap["quantity"]
        draft.to_send.append((line, swap["quantity"], draft.products[swap["sku"]]))
    _check_stock(draft)
    _settle(draft, balance, draft.refundable())


def change_address(draft: Draft, address: str) -> None:
    _require(draft, "pending")
    draft.order["address"] = clean(address).strip()


def collect(draft: Draft) -> None:
    """The customer has paid what they owed for changed items, so it can now be refunded with them."""
    for line_id, owed in draft.owed.items():
        line = _line(draft, line_id)
        if owed and (gone := line["quantity"] - returnable(line)):
            # Nothing was collected for units that have gone back, so they must not share in it.
            kept = paid_for(line, returnable(line), draft.order["currency"])
            back = _split(draft, line, gone, line_total(line) - kept)
            back["refunded"], back["exchanged"] = line["refunded"], line["exchanged"]
            line["refunded"] = line["exchanged"] = 0
        _set_total(line, line_total(line) + owed)
    draft.owed.clear()


def _require(draft: Draft, status: str, units: list[Units] | list[Swap] | None = None) -> None:
    if draft.order["status"] != status:
        raise Refused("wrong_status")
    if units is None:
        return
    left = Counter({line["id"]: returnable(line) for line in draft.order["lines"]})
    for some in units:
        if not 0 < some["quantity"] <= left[some["id"]]:
            raise Refused("already_returned")
        left[some["id"]] -= some["quantity"]
    if not units:
        raise Refused("already_returned")


def _require_difference(draft: Draft, swaps: list[Swap], agreed: Decimal) -> None:
    actual = ZERO
    for swap in swaps:
        line = _line(draft, swap["id"])
        old, new = draft.products.get(line["sku"]), draft.products.get(swap["sku"])
        if not (
            old and new and old["family"] == new["family"] and new["currency"] == draft.order["currency"]
        ):
            raise Refused("out_of_stock")
        actual += price_difference(line, swap["quantity"], new)
    if not agreed.is_finite() or agreed != actual:
        raise Refused("amount_changed")


def _check_stock(draft: Draft) -> None:
    moves = {sku: units for sku, units in draft.stock.items() if units and sku in draft.products}
    if any(draft.products[sku]["stock"] + units < 0 for sku, units in moves.items()):
        raise Refused("out_of_stock")
    # Visitors who try the demo must not empty its shelves for the next ones.
    draft.stock = Counter({} if draft.order["demo"] else moves)


def _trade(draft: Draft, line: Line, swap: Swap) -> tuple[Decimal, Decimal]:
    """Take the new units from stock. Gives what was paid for the old ones, and what the new ones cost."""
    draft.stock[swap["sku"]] -= swap["quantity"]
    paid = paid_for(line, swap["quantity"], draft.order["currency"])
    dearer = (draft.products[swap["sku"]]["price"] - line["unit_price"]) * swap["quantity"]
    return paid, max(paid + _release_owed(draft, line, swap["quantity"]) + draft.coins(dearer), ZERO)


def _settle(draft: Draft, balance: Decimal, refundable: Decimal) -> None:
    draft.refund, draft.due = max(ZERO, -balance), max(ZERO, balance)
    if draft.refund > refundable:
        raise Refused("amount_changed")


def _release_owed(draft: Draft, line: Line, quantity: int) -> Decimal:
    owed = draft.owed.get(line["id"], ZERO)
    share = draft.coins(owed * quantity / returnable(line))
    draft.owed[line["id"]] = owed - share
    return share


def _line(draft: Draft, line_id: str) -> Line:
    return next(line for line in draft.order["lines"] if line["id"] == line_id)


def _split(draft: Draft, line: Line, quantity: int, total: Decimal) -> Line:
    """Move some units, and what was paid for them, to a line of their own."""
    rest = line_total(line) - total
    part = line.copy()
    part["id"], part["quantity"], part["refunded"], part["exchanged"] = _new_id(draft), quantity, 0, 0
    part["tax"] = draft.coins(line["tax"] * quantity / line["quantity"])
    line["quantity"] -= quantity
    line["tax"] -= part["tax"]
    _set_total(line, rest)
    _set_total(part, total)
    draft.order["lines"].append(part)
    return part


def _set_total(line: Line, total: Decimal) -> None:
    discount = line["quantity"] * line["unit_price"] + line["tax"] - total
    line["discount"] = max(discount, ZERO)
    line["tax"] -= min(discount, ZERO)  # a coin left over from rounding


def _paid_back(draft: Draft) -> Line:
    return Line(
        id=_new_id(draft),
        sku="",
        name=PRICE_DIFFERENCE,
        options={},
        quantity=1,
        unit_price=draft.refund,
        discount=ZERO,
        tax=ZERO,
        refunded=1,
        exchanged=0,
    )


def _new_id(draft: Draft) -> str:
    taken = {line["id"] for line in draft.order["lines"]}
    return next(f"new-{n}" for n in range(1, len(taken) + 2) if f"new-{n}" not in taken)
