"""Orders from a table whose fields have the plain names, whatever its headings are."""

from collections.abc import Callable, Iterator
from functools import partial

from django.utils.translation import gettext as _

from shop.catalogue import order_key
from shop.imports.amounts import share_among
from shop.imports.groups import grouped
from shop.imports.layouts.order_items import item, order_facts
from shop.imports.layouts.order_rows import OrderRow, agreed, arrival, first, needed
from shop.imports.layouts.order_statuses import PAID_BACK
from shop.imports.problems import BadRow, Problem, quoted
from shop.imports.reader import Reader
from shop.imports.records import ZERO, OrderRecord
from shop.imports.row import Row

# The values that a file need not give, and the other fields from which each can be worked out.
SOURCES: dict[str, set[str]] = {
    **{field: set() for field in ("email", "delivered_on", "sku")},
    "status": {"shipped_on"},
    "discount": {"discount_percent", "order_discount", "line_total"},
    "tax": {"order_tax"},
    "shipping": {"row_shipping"},
}


def plain_row(row: Row) -> OrderRow:
    facts = order_facts(row)
    return OrderRow(row.line, facts, item(row, facts["currency"]))


def read(reader: Reader, read_row: Callable[[Row], OrderRow | None] = plain_row) -> Iterator[OrderRecord]:
    rows = ((order_key(row.facts["order_id"]), row) for row in reader.each(reader.rows(), read_row))
    return reader.each(grouped(rows), partial(_order, reader))


def _order(reader: Reader, rows: list[OrderRow]) -> OrderRecord:
    _check_line_ids(rows)
    number = first(rows, "order_id")
    shipping = agreed(rows, "shipping") or sum((row.facts.get("row_shipping", ZERO) for row in rows), ZERO)
    order = OrderRecord(
        key=order_key(number),
        number=number,
        email=agreed(rows, "email"),
        name=first(rows, "name"),
        status="",
        placed_on=needed(rows, "placed_on"),
        # An order may come in several parcels.
        delivered_on=max((day for row in rows if (day := row.facts.get("delivered_on"))), default=None),
        tracking=_tracking(rows),
        currency=agreed(rows, "currency") or reader.currency,
        shipping=max(shipping - (agreed(rows, "shipping_discount") or ZERO), ZERO),
        address=agreed(rows, "address"),
        lines=[row.item for row in rows if row.item.quantity],
    )
    if not any(line.discount for line in order.lines):  # else the order's discount is their sum
        share_among(order.lines, "discount", agreed(rows, "order_discount") or ZERO, order.currency)
    if not any(line.tax for line in order.lines):
        share_among(order.lines, "tax", agreed(rows, "order_tax") or ZERO, order.currency)
    _settle_status(reader, order, rows)
    order.absent = _absent(reader, order, rows)
    if not order.email:
        reader.note(_("Orders with no email, which their customers cannot look up"))
    if order.delivered_on and order.delivered_on < order.placed_on:
        reader.note(_("Orders that were delivered before they were placed"))
    return order


def _absent(reader: Reader, order: OrderRecord, rows: list[OrderRow]) -> frozenset[str]:
    """What the file cannot say, so that the stored value stays."""
    columns = {field for row in rows for field in row.facts["columns"]}
    absent = {field for field, sources in SOURCES.items() if not columns & {field, *sources}}
    if order.delivered_on or (order.status != "delivered" and "status" not in absent):
        absent.discard("delivered_on")
    if not first(rows, "currency") and not reader.options.currency:
        absent.add("currency")
    return frozenset(absent)


def _settle_status(reader: Reader, order: OrderRecord, rows: list[OrderRow]) -> None:
    shipped_on = max((day for row in rows if (day := row.facts.get("shipped_on"))), default=None)
    by_dates = "delivered" if order.delivered_on else "shipped" if shipped_on else "pending"
    # Some lines may have come back while the order as a whole was delivered.
    kept = [row for row in rows if row.facts["status"] not in PAID_BACK]
    if first(kept or rows, "status") in ("", *PAID_BACK):
        kept = []
    for row in rows if kept else ():
        row.item.refunded = row.item.quantity if row.facts["status"] in PAID_BACK else 0
    said = agreed(kept, "status") if kept else first(rows, "status")
    if not said and "status" in rows[0].facts["columns"]:
        needed(rows, "status")
    _settle_money(reader, order, rows, {said, first(rows, "payment_status")})

    meanings = {
        "on-hold": "pending",
        "refunded": "cancelled" if by_dates == "pending" else by_dates,
        "returned": "delivered",
        "partly refunded": "shipped" if by_dates == "pending" else by_dates,
    }
    order.status = meanings.get(said, said or by_dates)
    order.reports_delivery = reader.table.layout.key == "plain"
    if order.status == "shipped" and not order.reports_delivery:
        order.delivered_on = arrival(reader, shipped_on or order.placed_on)
        order.status = "delivered" if order.delivered_on else "shipped"


def _settle_money(reader: Reader, order: OrderRecord, rows: list[OrderRow], said: set[str]) -> None:
    total, refunded = agreed(rows, "order_total"), agreed(rows, "refunded_amount")
    if said & {*PAID_BACK} or ("partly refunded" in said and not refunded):
        order.fully_refunded = True
        reader.note(_("Orders that the file shows as refunded or returned, and that cannot be refunded here"))
    elif "on-hold" in said or first(rows, "payment_status") == "cancelled":
        order.net_paid = ZERO
        reader.note(_("Orders that are on hold or not paid, and so refund nothing"))
    elif total or refunded:
        total = total or sum((line.total for line in order.lines), order.shipping)
        order.net_paid = max(total - (refunded or ZERO), ZERO)


def _tracking(rows: list[OrderRow]) -> str | None:
    numbers = ", ".join(sorted({number for row in rows if (number := row.facts.get("tracking"))}))
    if len(numbers) > 200:
        message = _("the order's tracking numbers have more than %s characters.") % 200
        raise BadRow(Problem(message, rows[0].line, "tracking"))
    return numbers or first(rows, "tracking")


def _check_line_ids(rows: list[OrderRow]) -> None:
    lines: dict[str, int] = {}
    for row in rows:
        if (line_id := row.item.line_id) in lines:
            message = _("%(id)s is already used on line %(line)s, of the same order.")
            raise BadRow(
                Problem(message % {"id": quoted(line_id), "line": lines[line_id]}, row.line, "line_id")
            )
        if line_id:
            lines[line_id] = row.line
