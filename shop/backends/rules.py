"""What each effect checks and changes. No storage here: a backend keeps the `Draft` that results.

Lines come and go, so the last word on money is the order's: every payment passes through `_pay_back`.
"""

from collections import Counter
from collections.abc import Sequence
from decimal import ROUND_UP, Decimal

from agent.ports.shop import (
    Line,
    Refused,
    Swap,
    Units,
    has_left,
    is_everything,
    line_total,
    price_difference,
    refund_for,
    refundable,
    returnable,
    smallest_coin,
    whole_coins,
)
from agent.text import clean
from shop.backends.draft import ZERO, Cause, Draft, Parcel, set_owed, set_total
from shop.catalogue import options

PENDING, SENT, DELIVERED = ("pending",), ("shipped", "delivered"), ("delivered",)


def refund(draft: Draft, units: list[Units], amount: Decimal) -> None:
    _require(draft, DELIVERED, units)
    _require_amount(amount, up_to=_worth(draft, units))
    _pay_back(draft, amount, "return", units)


def compensate(draft: Draft, units: list[Units], amount: Decimal) -> None:
    if units:
        _require(draft, SENT, units)
    most = _worth(draft, units) + _shipping(draft, units) if units else refundable(draft.order)
    _require_amount(amount, up_to=most)
    _pay_back(draft, amount, "claim", units)


def cancel(draft: Draft, amount: Decimal) -> None:
    _require(draft, PENDING)
    left = refundable(draft.order)
    # A total may hold a fraction of a coin, which cannot be paid.
    if not (amount.is_finite() and 0 <= amount - left < smallest_coin(draft.order["currency"])):
        raise Refused("amount_changed")
    _pay_back(draft, left, "cancellation")
    draft.order["status"] = "cancelled"
    for line in draft.order["lines"]:
        set_owed(line, ZERO)
        draft.stock[line["sku"]] += returnable(line)
    _check_stock(draft)


def remove_items(draft: Draft, units: list[Units], amount: Decimal) -> None:
    _require(draft, PENDING + SENT, units, sent=False)
    if draft.order["status"] == "pending" and is_everything(draft.order, units):
        cancel(draft, amount)
        return
    rounding = smallest_coin(draft.order["currency"]) * len(units)
    least = max(refund_for(draft.order, units) - rounding, ZERO)
    if not (amount.is_finite() and least <= amount <= _worth(draft, units) + _shipping(draft, units)):
        raise Refused("amount_changed")
    _pay_back(draft, amount, "removal", units)
    for line, quantity in draft.refunded:
        draft.stock[line["sku"]] += quantity
    _check_stock(draft)


def change_items(draft: Draft, swaps: list[Swap], difference: Decimal) -> None:
    _require(draft, PENDING, swaps, sent=False)
    by_list = _require_variants(draft, swaps)
    changed: list[tuple[Line, Decimal, Decimal]] = []
    for swap in swaps:
        line, variant = draft.line(swap["id"]), draft.products[swap["sku"]]
        if variant["sku"] != line["sku"]:
            more = price_difference(line, swap["quantity"], variant)
            line = draft.split(line, swap["quantity"])
            changed.append((line, line_total(line), more))
            draft.stock[line["sku"]] += swap["quantity"]
            draft.stock[variant["sku"]] -= swap["quantity"]
            line["sku"], line["name"], line["unit_price"] = variant["sku"], variant["name"], variant["price"]
            line["options"] = options(variant, draft.products.values())
            set_total(line, changed[-1][1])
    _check_stock(draft)
    _settle(draft, sum((more for _, _, more in changed), ZERO), difference, by_list, "change")

    unassigned = draft.due
    for line, paid, more in changed:
        owed = min(unassigned, max(more, ZERO))
        unassigned -= owed
        set_owed(line, owed)
        set_total(line, paid + more - owed)
    if draft.refund:
        draft.add_price_difference(draft.refund)


def exchange(draft: Draft, swaps: list[Swap], difference: Decimal) -> None:
    _require(draft, DELIVERED, swaps)
    by_list = _require_variants(draft, swaps)
    balance = ZERO
    for swap in swaps:
        line, variant = draft.line(swap["id"]), draft.products[swap["sku"]]
        balance += price_difference(line, swap["quantity"], variant)
        if variant["sku"] != line["sku"]:
            draft.drop_owed(line, swap["quantity"])  # it is part of the balance
        _send(draft, Parcel(line, swap["quantity"], variant))
    _check_stock(draft)
    _settle(draft, balance, difference, by_list, "exchange")


def replace(draft: Draft, units: list[Units]) -> None:
    _require(draft, SENT, units)
    for some in units:
        _send(draft, Parcel(draft.line(some["id"]), some["quantity"], None))
    _check_stock(draft)


def change_address(draft: Draft, address: str) -> None:
    _require(draft, PENDING)
    draft.order["address"] = clean(address).strip()


def collect(draft: Draft) -> None:
    """The customer has paid what they owed for changed items, so it can now be refunded with them."""
    for line in [line for line in draft.order["lines"] if "owed" in line]:
        owed, kept = line.pop("owed"), returnable(line)
        if 0 < kept < line["quantity"]:
            # Nothing was collected for units that have gone back, so they must not share in it.
            part = draft.split(line, kept)
            part["id"], line["id"] = line["id"], part["id"]  # a waiting case means the units that are kept
            line = part
        set_total(line, line_total(line) + owed)


def _pay_back(draft: Draft, amount: Decimal, cause: Cause, units: Sequence[Units] = ()) -> None:
    draft.refund, draft.cause = whole_coins(amount, draft.order["currency"]), cause
    if draft.refund != amount or amount > refundable(draft.order):
        raise Refused("amount_changed")
    for some in units:
        line = draft.line(some["id"])
        draft.drop_owed(line, some["quantity"])
        line["refunded"] += some["quantity"]
        draft.refunded.append((line, some["quantity"]))


def _settle(draft: Draft, balance: Decimal, agreed: Decimal, by_list: Decimal, cause: Cause) -> None:
    # A caller that does not read `owed` states the difference of the list prices alone.
    if not agreed.is_finite() or agreed not in (balance, by_list):
        raise Refused("amount_changed")
    _pay_back(draft, max(-balance, ZERO), cause)
    draft.due = max(balance, ZERO)


def _send(draft: Draft, parcel: Parcel) -> None:
    line, sku = parcel.line, (parcel.variant or parcel.line)["sku"]
    if sku == line["sku"] and "owed" in line:
        line = draft.split(line, parcel.quantity)  # what is owed for them still stands
    line["exchanged"] += parcel.quantity
    draft.stock[sku] -= parcel.quantity
    draft.to_send.append(parcel)


def _worth(draft: Draft, units: Sequence[Units]) -> Decimal:
    """The most that these units may pay back.

    Rounded up: which unit gets a line's odd coin depends on the order in which waiting cases are paid.
    """
    worth, currency = ZERO, draft.order["currency"]
    for some in units:
        line = draft.line(some["id"])
        share = line_total(line) * some["quantity"] / line["quantity"]
        worth += share.quantize(smallest_coin(currency), ROUND_UP)
    return worth


def _shipping(draft: Draft, units: Sequence[Units]) -> Decimal:
    return draft.order["shipping"] if is_everything(draft.order, units) else ZERO


def _require(
    draft: Draft, statuses: Sequence[str], units: Sequence[Units] | None = None, *, sent: bool = True
) -> None:
    if draft.order["status"] not in statuses:
        raise Refused("wrong_status")
    if units is None:
        return
    left = Counter({line["id"]: returnable(line) for line in draft.order["lines"]})
    for some in units:
        if not 0 < some["quantity"] <= left[some["id"]]:
            raise Refused("already_returned")
        if has_left(draft.order, draft.line(some["id"])) != sent:
            raise Refused("wrong_status")
        left[some["id"]] -= some["quantity"]
    if not units:
        raise Refused("already_returned")


def _require_amount(amount: Decimal, up_to: Decimal) -> None:
    if not (amount.is_finite() and 0 < amount <= up_to):
        raise Refused("amount_changed")


def _require_variants(draft: Draft, swaps: list[Swap]) -> Decimal:
    """Each swap stays within its family and currency. Gives their difference, were nothing owed."""
    by_list = ZERO
    for swap in swaps:
        line = draft.line(swap["id"])
        old, new = draft.products.get(line["sku"]), draft.products.get(swap["sku"])
        if not (
            old and new and old["family"] == new["family"] and new["currency"] == draft.order["currency"]
        ):
            raise Refused("out_of_stock")
        by_list += price_difference({**line, "owed": ZERO}, swap["quantity"], new)
    return by_list


def _check_stock(draft: Draft) -> None:
    moves = {sku: units for sku, units in draft.stock.items() if units and sku in draft.products}
    if any(draft.products[sku]["stock"] + units < 0 for sku, units in moves.items()):
        raise Refused("out_of_stock")
    # Visitors who try the demo must not empty its shelves for the next ones.
    draft.stock = Counter({} if draft.order["demo"] else moves)
