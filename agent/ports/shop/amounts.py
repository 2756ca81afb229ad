"""The sums of an order. Flows quote with these functions and the shop checks with them, so both agree."""

from collections import Counter
from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal
from functools import lru_cache

from babel.numbers import get_currency_precision

from agent.ports.shop.records import Line, Order, Product, Units, is_item, returnable

ZERO = Decimal(0)


@lru_cache
def smallest_coin(currency: str) -> Decimal:
    return Decimal(1).scaleb(-get_currency_precision(currency))


def whole_coins(amount: Decimal, currency: str) -> Decimal:
    return amount.quantize(smallest_coin(currency), ROUND_DOWN)


def line_total(line: Line) -> Decimal:
    return max(line["quantity"] * line["unit_price"] - line["discount"] + line["tax"], ZERO)


def order_total(order: Order) -> Decimal:
    return sum(map(line_total, order["lines"]), order["shipping"])


def refundable(order: Order) -> Decimal:
    """What was paid, less all that was paid back. No effect pays more than this."""
    currency, paid_back = order["currency"], sum((refund["amount"] for refund in order["refunds"]), ZERO)
    # Units may have been refunded outside the chat, and then the order lists no refund for them.
    refunded = [(line, line["refunded"] if is_item(line) else line["quantity"]) for line in order["lines"]]
    worth = sum(whole_coins(line_total(line) * n / line["quantity"], currency) for line, n in refunded if n)
    if worth > paid_back + smallest_coin(currency) * len(order["refunds"]):  # by more than rounding
        paid_back = Decimal(worth)
    return whole_coins(max(order_total(order) - paid_back, ZERO), currency)


def paid_for(line: Line, quantity: int, currency: str) -> Decimal:
    """What the next `quantity` units cost, rounded so that all the parts add up to the line's total."""

    def first(units: int) -> Decimal:
        return whole_coins(line_total(line) * units / line["quantity"], currency)

    gone = line["quantity"] - returnable(line)
    return first(gone + quantity) - first(gone)


def owed_for(line: Line, quantity: int, currency: str) -> Decimal:
    """These units' share of what an earlier change left to be collected."""
    return whole_coins(line.get("owed", ZERO) * quantity / max(returnable(line), 1), currency)


def is_everything(order: Order, units: Sequence[Units]) -> bool:
    """Whether these units are all that is left of the order."""
    left = Counter({line["id"]: returnable(line) for line in order["lines"]})
    return bool(units) and not left - _by_line(units)


def refund_for(order: Order, units: Sequence[Units], *, shipping: bool = False) -> Decimal:
    """What these units pay back. With `shipping`, so does that, if they are all that is left."""
    taken, currency = _by_line(units), order["currency"]
    lines = [line for line in order["lines"] if line["id"] in taken]
    paid = sum((paid_for(line, taken[line["id"]], currency) for line in lines), ZERO)
    if shipping and is_everything(order, units):
        paid = refundable(order) if order["status"] == "pending" else paid + order["shipping"]
    return whole_coins(min(paid, refundable(order)), currency)


def price_difference(line: Line, quantity: int, variant: Product) -> Decimal:
    """What a swap leaves the customer to pay for these units, or below zero to get back.

    It goes by list price, and pays back no more than the units cost, however much they were discounted.
    The same SKU again is a replacement, and costs nothing whatever its price is today.
    """
    if variant["sku"] == line["sku"]:
        return ZERO
    currency = variant["currency"]
    dearer = whole_coins((variant["price"] - line["unit_price"]) * quantity, currency)
    return max(dearer + owed_for(line, quantity, currency), -paid_for(line, quantity, currency))


def _by_line(units: Sequence[Units]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for some in units:
        counts[some["id"]] += some["quantity"]
    return counts
