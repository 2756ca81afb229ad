"""Orders are compared and staged without locks. Only those that change are then locked, briefly."""

from array import array
from collections.abc import Iterable
from datetime import datetime

from django.db.backends.utils import CursorWrapper
from django.utils import timezone
from django.utils.translation import gettext as _

from shop.imports.records import LineRecord, OrderRecord
from shop.imports.storage import order_statements as statements
from shop.imports.storage.staging_tables import Counts, Staging, batches, begin_locking, import_transaction
from shop.imports.storage.stored_orders import (
    FACTS,
    ITEM,
    complete,
    differs,
    facts,
    item,
    stored_orders,
    units_gone,
)
from shop.models import Order

ROWS_AT_ONCE = 2_000
NAMED_IN_A_NOTE = 10
ORDER_COLUMNS = dict.fromkeys(FACTS, "text") | {
    "placed_on": "date",
    "delivered_on": "date",
    "shipping": "numeric",
    "fully_refunded": "boolean",
    "gift_card": "boolean",
    "gone": "bigint",  # the units that were refunded or exchanged when the order was staged
}
LINE_COLUMNS = (
    dict.fromkeys(ITEM, "text")
    | dict.fromkeys(("quantity", "refunded", "exchanged"), "integer")
    | dict.fromkeys(("unit_price", "discount", "tax"), "numeric")
    | {"unsent": "boolean"}
)


def save_orders(orders: Iterable[OrderRecord]) -> Counts:
    started, counts = timezone.now(), Counts()
    with import_transaction("orders") as cursor:
        staged = StagedOrders(cursor)
        for batch in batches(orders, ROWS_AT_ONCE, weight=lambda order: len(order.lines) + 1):
            staged.add(batch)
        _merge(cursor, staged, started, counts)
    unchanged, counts.unchanged = staged.unchanged, len(staged.unchanged)
    # After the commit and a few at a time, so that nobody waits. If we die here, the rest merely stay stale.
    for pks in batches(unchanged, ROWS_AT_ONCE):
        Order.objects.filter(pk__in=pks).update(imported_at=started)
    return counts


class StagedOrders:
    """The file's orders, as they are to be stored."""

    def __init__(self, cursor: CursorWrapper) -> None:
        self.cursor = cursor
        self.orders = Staging(cursor, "staged_order", order_id="bigint", **ORDER_COLUMNS)
        self.lines = Staging(cursor, "staged_line", order_id="bigint", key="text", **LINE_COLUMNS)
        self.unchanged = array("q")  # the ids of the orders that the file does not change
        self.adjusted: dict[str, None] = {}  # the numbers of those whose lines gave way to earlier returns
        self.erased: dict[str, None] = {}

    def add(self, batch: list[OrderRecord], *, compare: bool = True) -> None:
        stored, changed = stored_orders([order.key for order in batch]), []
        for order in batch:
            old = stored.get(order.key)
            adjusted = complete(order, old)
            if old and old.erased:
                self.erased[order.number] = None
            if old and compare and not differs(order, old.order):
                self.unchanged.append(old.pk)
                continue
            changed.append((old.pk, units_gone(old.order), order) if old else (None, 0, order))
            if adjusted:
                self.adjusted[order.number] = None
        self.orders.copy(
            (pk, *facts(order), order.fully_refunded, order.paid_by_gift_card, gone)
            for pk, gone, order in changed
        )
        self.lines.copy((pk, order.key, *item(line)) for pk, _gone, order in changed for line in order.lines)

    def redo(self, key: str) -> None:
        """Stage an order again, which a customer has changed since it was compared."""
        columns = ", ".join(("fully_refunded", "gift_card", *FACTS))
        self.cursor.execute(f"DELETE FROM staged_order WHERE key = %s RETURNING {columns}", [key])
        fully_refunded, gift_card, *values = self.cursor.fetchone()
        order = OrderRecord(*values)
        order.fully_refunded, order.paid_by_gift_card = fully_refunded, gift_card
        self.cursor.execute(f"DELETE FROM staged_line WHERE key = %s RETURNING {', '.join(ITEM)}", [key])
        order.lines = [LineRecord(*values) for values in self.cursor.fetchall()]
        self.add([order], compare=False)


def _merge(cursor: CursorWrapper, staged: StagedOrders, started: datetime, counts: Counts) -> None:
    cursor.execute("ANALYZE staged_order, staged_line")
    # Otherwise each new line's foreign key is checked at the commit, while the locks are held.
    cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    cursor.execute(statements.ADD_ORDERS, {"now": started})
    counts.added = cursor.rowcount
    cursor.execute(statements.ADD_LINES_OF_NEW_ORDERS)

    begin_locking(cursor)
    cursor.execute(statements.LOCK_CHANGED_ORDERS)
    cursor.execute(statements.RETURNED_SINCE_STAGED)
    for (key,) in cursor.fetchall():
        staged.redo(key)
    cursor.execute(statements.UPDATE_ORDERS, {"now": started})
    counts.updated = cursor.rowcount
    for statement in statements.UPDATE_LINES:
        cursor.execute(statement)
    cursor.execute("SET CONSTRAINTS ALL DEFERRED")

    cursor.execute(statements.SENT_THOUGH_CANCELLED)
    if sent := cursor.fetchall():
        note = _("Orders that were cancelled here, but that the file shows as sent, such as %s")
        counts.notes.append((note % ", ".join(number for number, _count in sent), sent[0][1]))
    if numbers := list(staged.adjusted):
        note = _("Orders whose new lines count for less, since they may hold refunded items, such as %s")
        counts.notes.append((note % ", ".join(numbers[:NAMED_IN_A_NOTE]), len(numbers)))
    if numbers := list(staged.erased):
        note = _("Orders of erased customers, whose names and addresses were left out, such as %s")
        counts.notes.append((note % ", ".join(numbers[:NAMED_IN_A_NOTE]), len(numbers)))
