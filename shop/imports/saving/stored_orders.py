"""An order in the file, set beside the one that is stored."""

from collections.abc import Iterable
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from shop.imports.amounts import limit_refundable, refundable
from shop.imports.records import LineRecord, OrderRecord
from shop.imports.saving.line_ids import content, identify
from shop.models import Line, Order

FACTS = (
    "key", "number", "email", "name", "status", "placed_on", "delivered_on", "currency", "shipping",
    "address", "tracking",
)  # fmt: skip
ITEM = ("line_id", "sku", "name", "quantity", "unit_price", "discount", "tax", "refunded", "exchanged")

facts = attrgetter(*FACTS)


class Stored(NamedTuple):
    pk: int
    order: OrderRecord


def stored_orders(keys: Iterable[str]) -> dict[str, Stored]:
    rows = Order.objects.filter(key__in=keys).values_list("pk", *FACTS)
    by_pk = {pk: OrderRecord(*values) for pk, *values in rows}
    for pk, *values in Line.objects.filter(order_id__in=by_pk).values_list("order_id", *ITEM):
        by_pk[pk].lines.append(LineRecord(*values))
    return {order.key: Stored(pk, order) for pk, order in by_pk.items()}


def complete(order: OrderRecord, old: OrderRecord | None) -> None:
    """Fill in what the file does not say."""
    for field in ("name", "address", "tracking"):
        if getattr(order, field) is None:
            setattr(order, field, getattr(old, field, ""))
    if old and not order.reports_delivery and (order.status, old.status) == ("shipped", "delivered"):
        order.status, order.delivered_on = old.status, old.delivered_on
    identify(order.lines, old.lines if old else [])
    if order.net_paid is not None:
        _limit_to_paid(order, old, order.net_paid)


def _limit_to_paid(order: OrderRecord, old: OrderRecord | None, limit: Decimal) -> None:
    if old and (returned := {line.line_id: line for line in old.lines if line.returnable < line.quantity}):
        # The file may or may not count our own refunds yet. Neither way may more become refundable.
        limit = min(limit, refundable(old))
        for line in order.lines:
            if earlier := returned.get(line.line_id):
                line.refunded, line.exchanged = earlier.refunded, earlier.exchanged
    limit_refundable(order, limit)


def differs(order: OrderRecord, old: OrderRecord) -> bool:
    return (
        facts(order) != facts(old)
        or _items(order) != _items(old)
        or (order.fully_refunded and any(line.returnable for line in old.lines))
    )


def _items(order: OrderRecord) -> dict[str, object]:
    return {line.line_id: content(line) for line in order.lines}
