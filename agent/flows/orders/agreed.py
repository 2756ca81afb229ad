"""Carrying out what was agreed on an order that may have been imported again since."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeVar

from agent.ports.shop import Order, Refund, Refused, Shop, Units, find_again, refund_for, smallest_coin

T = TypeVar("T")
Some = TypeVar("Some", bound=Units)


def on_same_units(
    shop: Shop, effect: Callable[..., T], key: str, then: Order, units: list[Some], *terms: Any
) -> T:
    """Call an effect for units of the order as the customer saw it, under the ids that they have today."""
    now = shop.order(then["id"]) if units else None
    found = find_again(units, then, now) if now else units
    if found is not None:
        return effect(key, then["id"], found, *terms)
    # The shop is asked all the same, for no line: it may have acted on this key before, and will say so.
    try:
        return effect(key, then["id"], [{**some, "id": ""} for some in units], *terms)
    except Refused as refusal:
        raise Refused("amount_changed") if refusal.reason == "already_returned" else refusal from None


def refund_units(
    shop: Shop, key: str, then: Order, units: list[Units], amount: Decimal, reason: str
) -> Refund:
    """Refund them. If another refund has taken a line's odd coin meanwhile, this one goes without it."""
    try:
        return on_same_units(shop, shop.refund, key, then, units, amount, reason)
    except Refused as refusal:
        now = shop.order(then["id"]) if refusal.reason == "amount_changed" else None
        if not now or not (found := find_again(units, then, now)):
            raise
        left = refund_for(now, found)
        if not (left and 0 < amount - left <= smallest_coin(now["currency"]) * len(found)):
            raise
    return shop.refund(key, then["id"], found, left, reason)
