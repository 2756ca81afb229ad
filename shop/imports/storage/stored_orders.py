"""An order in the file, set beside the one that is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Sum

from agent.ports.shop import whole_coins
from shop.imports.amounts import limit_refundable, refundable
from shop.imports.records import ZERO, LineRecord, OrderRecord
from shop.imports.storage.line_ids import Pair, identify
from shop.imports.storage.returned_units import carry_over
from shop.models import Line, Order, Refund

FACTS = (
    "key", "number", "email", "name", "status", "placed_on", "delivered_on", "currency", "shipping",
    "address", "tracking",
)  # fmt: skip
ITEM = (
    "line_id", "sku", "name", "quantity", "unit_price", "discount", "tax", "refunded", "exchanged", "unsent"
)  # fmt: skip

facts, item = attrgetter(*FACTS), attrgetter(*ITEM)


class Stored(NamedTuple):
    pk: int
    order: OrderRecord
    paid_back: Decimal
    is_ours: bool  # cancelled or changed here, so that its lines are no longer the file's
    erased: bool


def stored_orders(keys: Iterable[str]) -> dict[str, Stored]:
    flags = ("gift_card", "cancelled_here", "items_changed_here", "erased")
    rows = list(Order.objects.filter(key__in=keys).values_list("pk", *flags, *FACTS))
    refunds = Refund.objects.filter(order_id__in=[row[0] for row in rows]).order_by()
    paid_back = dict(refunds.values_list("order_id").annotate(Sum("amount")))
    by_pk = {}
    for pk, gift_card, cancelled, changed, erased, *values in rows:
        by_pk[pk] = Stored(pk, OrderRecord(*values), paid_back.get(pk, ZERO), cancelled or changed, erased)
        by_pk[pk].order.paid_by_gift_card = gift_card
    for pk, *values in Line.objects.filter(order_id__in=by_pk).values_list("order_id", *ITEM):
        by_pk[pk].order.lines.append(LineRecord(*values))
    return {stored.order.key: stored for stored in by_pk.values()}


def complete(order: OrderRecord, stored: Stored | None) -> bool:
    """Fill in what the file does not say. True if its lines could not be taken as they are."""
    old = stored.order if stored else None
    for field in ("name", "address", "tracking"):
        if getattr(order, field) is None:
            setattr(order, field, getattr(old, field, ""))
    order.paid_by_gift_card |= any(line.gift_card for line in order.lines)
    pairs = identify(order.lines, old.lines if old else [])
    if stored is None:
        if order.net_paid is not None:
            limit_refundable(order, order.net_paid)
        return False
    _fill_in(order, stored.order, pairs)
    for field in Order.PERSONAL if stored.erased else ():
        setattr(order, field, "")
    return _keep_what_was_done(order, stored, pairs)


def differs(order: OrderRecord, old: OrderRecord) -> bool:
    return (
        facts(order) != facts(old)
        or order.paid_by_gift_card != old.paid_by_gift_card
        or set(map(item, order.lines)) != set(map(item, old.lines))
        or (order.fully_refunded and any(line.returnable for line in old.lines))
    )


def units_gone(order: OrderRecord) -> int:
    return sum(line.gone for line in order.lines)


def _fill_in(order: OrderRecord, old: OrderRecord, pairs: Sequence[Pair]) -> None:
    for field in order.absent & {*FACTS, "paid_by_gift_card"}:
        setattr(order, field, getattr(old, field))
    if not order.reports_delivery and (order.status, old.status) == ("shipped", "delivered"):
        order.status, order.delivered_on = old.status, old.delivered_on
    for line, was in pairs:
        for field in order.absent & {"sku", "discount", "tax"}:
            if was and (value := getattr(was, field)):
                if field != "sku" and line.quantity != was.quantity:
                    value = whole_coins(value * line.quantity / was.quantity, order.currency)
                setattr(line, field, value)


def _keep_what_was_done(order: OrderRecord, stored: Stored, pairs: Sequence[Pair]) -> bool:
    old = stored.order
    if stored.is_ours:
        return False
    if order.currency != old.currency and (stored.paid_back or units_gone(old)):
        # What was paid back cannot be set against sums in another currency.
        order.currency, order.shipping, order.lines = old.currency, old.shipping, [*map(replace, old.lines)]
        return True
    adjusted = carry_over(order, old.lines, pairs)
    if order.net_paid is not None:
        # The file may or may not count our own refunds yet. Neither way may more become refundable.
        returned = sum((line.total for line in old.lines), old.shipping) - refundable(old)
        limit = order.net_paid + max(stored.paid_back - returned, ZERO)  # a claim needs no units
        limit_refundable(order, min(limit, refundable(old)) if units_gone(old) else limit)
    return adjusted
