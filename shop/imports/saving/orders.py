"""Orders are compared and staged without locks. Only those that change are then locked, briefly."""

from array import array
from collections.abc import Iterable
from datetime import datetime
from operator import attrgetter

from django.db.backends.utils import CursorWrapper
from django.utils import timezone
from django.utils.translation import gettext as _

from shop.imports.records import OrderRecord
from shop.imports.saving import order_statements as statements
from shop.imports.saving.staging import Counts, Staging, batches, begin_locking, import_transaction
from shop.imports.saving.stored_orders import FACTS, complete, differs, facts, stored_orders
from shop.models import Order

ROWS_AT_ONCE = 2_000
ORDER_COLUMNS = dict.fromkeys(FACTS, "text") | {
    "placed_on": "date",
    "delivered_on": "date",
    "shipping": "numeric",
}
LINE_COLUMNS = {
    **dict.fromkeys(("line_id", "sku", "name"), "text"),
    "quantity": "integer",
    **dict.fromkeys(("unit_price", "discount", "tax"), "numeric"),
}

item = attrgetter(*LINE_COLUMNS)


def save_orders(orders: Iterable[OrderRecord]) -> Counts:
    started, counts = timezone.now(), Counts()
    with import_transaction("orders") as cursor:
        unchanged = _stage(cursor, orders, counts)
        _merge(cursor, started, counts)
    # After the commit and a few at a time, so that nobody waits. If we die here, the rest merely stay stale.
    for pks in batches(unchanged, ROWS_AT_ONCE):
        Order.objects.filter(pk__in=pks).update(imported_at=started)
    return counts


def _stage(cursor: CursorWrapper, orders: Iterable[OrderRecord], counts: Counts) -> "array[int]":
    """Returns the ids of the orders that the file does not change."""
    staged_orders = Staging(
        cursor, "staged_order", order_id="bigint", fully_refunded="boolean", **ORDER_COLUMNS
    )
    staged_lines = Staging(cursor, "staged_line", order_id="bigint", key="text", **LINE_COLUMNS)
    unchanged = array("q")
    for batch in batches(orders, ROWS_AT_ONCE, weight=lambda order: len(order.lines) + 1):
        stored, changed = stored_orders([order.key for order in batch]), []
        for order in batch:
            pk, old = stored.get(order.key, (None, None))
            complete(order, old)
            if pk and old and not differs(order, old):
                unchanged.append(pk)
            else:
                changed.append((pk, order))
        staged_orders.copy((pk, order.fully_refunded, *facts(order)) for pk, order in changed)
        staged_lines.copy((pk, order.key, *item(line)) for pk, order in changed for line in order.lines)
    counts.unchanged = len(unchanged)
    return unchanged


def _merge(cursor: CursorWrapper, started: datetime, counts: Counts) -> None:
    cursor.execute("ANALYZE staged_order, staged_line")
    # Otherwise each new line's foreign key is checked at the commit, while the locks are held.
    cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    cursor.execute(statements.ADD_ORDERS, {"now": started})
    counts.added = cursor.rowcount
    cursor.execute(statements.ADD_LINES_OF_NEW_ORDERS)

    begin_locking(cursor)
    cursor.execute(statements.LOCK_CHANGED_ORDERS)
    cursor.execute(statements.UPDATE_ORDERS, {"now": started})
    counts.updated = cursor.rowcount
    for statement in statements.UPDATE_LINES:
        cursor.execute(statement)
    cursor.execute("SET CONSTRAINTS ALL DEFERRED")

    cursor.execute(statements.SENT_THOUGH_CANCELLED)
    if sent := cursor.fetchall():
        note = _("Orders that were cancelled here, but that the file shows as sent, such as %s")
        counts.notes.append((note % ", ".join(number for number, _count in sent), sent[0][1]))
