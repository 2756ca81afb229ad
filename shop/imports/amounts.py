"""Sharing an order's sums among its lines, so that a refund never exceeds what was paid."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from itertools import accumulate, pairwise

from agent.ports.shop import smallest_coin
from shop.imports.records import ZERO, LineRecord, OrderRecord


def shares(amount: Decimal, weights: Sequence[Decimal], currency: str) -> list[Decimal]:
    """In proportion, in whole coins, and adding up exactly."""
    whole, coin = sum(weights), smallest_coin(currency)
    if not whole or not amount:
        return [ZERO] * len(weights)
    so_far = [(amount * part / whole).quantize(coin, ROUND_HALF_UP) for part in accumulate(weights)]
    return [after - before for before, after in pairwise([ZERO, *so_far])]


def share_among(lines: Sequence[LineRecord], field: str, amount: Decimal, currency: str) -> None:
    """Adds an order's discount or tax to its lines, by their value."""
    for line, share in zip(lines, shares(amount, [line.total for line in lines], currency), strict=True):
        setattr(line, field, getattr(line, field) + share)


def refundable(order: OrderRecord) -> Decimal:
    return sum(
        (line.total * line.returnable / line.quantity for line in order.lines if line.quantity),
        order.shipping,
    )


def limit_refundable(order: OrderRecord, limit: Decimal) -> None:
    """Discount what can still be refunded, all by the same share, until it comes to no more than `limit`."""
    if (before := refundable(order)) <= limit:
        return
    coin = smallest_coin(order.currency)
    order.shipping = (order.shipping * limit / before).quantize(coin, ROUND_DOWN)
    for line in order.lines:
        if line.returnable:
            line.discount += line.total - (line.total * limit / before).quantize(coin, ROUND_DOWN)
