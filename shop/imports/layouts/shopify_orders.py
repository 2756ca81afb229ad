"""Shopify's order export. It has a row for each item, and the order's sums on the first of them."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.catalogue import order_key
from shop.imports import limits
from shop.imports.amounts import shares
from shop.imports.columns import Column
from shop.imports.grouping import grouped
from shop.imports.layouts.layout import Layout
from shop.imports.layouts.order_rows import OrderRow, agreed, email, first, needed, order_number
from shop.imports.reading import Reading
from shop.imports.records import ZERO, LineRecord, OrderRecord
from shop.imports.row import Row

SUMS = ("Subtotal", "Shipping", "Taxes", "Total", "Discount Amount", "Refunded Amount", "Outstanding Balance")
DATES = ("Created at", "Fulfilled at", "Cancelled at")
ADDRESS = ("Company", "Address1", "Address2", "City", "Province", "Zip", "Country")
COLUMNS = (
    Column("Name", required=True),
    Column("Lineitem name", required=True),
    Column("Lineitem quantity", required=True, holds="count"),
    Column("Lineitem price", required=True, holds="money"),
    Column("Lineitem discount", holds="money"),
    Column("Created at", required=True, holds="date"),
    Column("Fulfilled at", holds="date"),
    Column("Cancelled at", "Canceled at", holds="date"),
    Column("email", required=True),
    Column("Fulfillment Status", required=True),
    *map(Column, ("Financial Status", "currency", "Lineitem sku", "Lineitem taxable")),
    *map(Column, ("Billing Name", "Shipping Name", "Shipping Street")),
    *(Column(f"Shipping {part}") for part in ADDRESS),
    *(Column(name, holds="money") for name in SUMS),
)
UNPAID = ("pending", "authorized", "expired", "unpaid", "due")
PAYMENTS = {
    status.replace("_", ""): status
    for status in ("paid", "partially_paid", "partially_refunded", "refunded", "voided", *UNPAID)
}
FULFILMENTS = {
    **dict.fromkeys(("unfulfilled", "pending", "onhold", "scheduled", "inprogress", "open"), "unfulfilled"),
    **dict.fromkeys(("partial", "partiallyfulfilled"), "partial"),
    "fulfilled": "fulfilled",
    "restocked": "restocked",
}


def read(reading: Reading) -> Iterator[OrderRecord]:
    return reading.each(grouped(reading.each(reading.rows(), _row)), partial(_order, reading))


def _row(row: Row) -> tuple[str, OrderRow]:
    number, currency = order_number(row, "Name"), row.currency("Lineitem price")
    facts = {
        "Name": number,
        "Email": email(row),
        "Currency": currency,
        "customer": row.text("Billing Name", 200) or row.text("Shipping Name", 200),
        "address": _address(row),
        "taxable": row.word("Lineitem taxable") != "false",
        **{field: row.day(field) for field in DATES if row.has(field)},
        **{
            field: row.money(field, currency, either_sign=field == SUMS[-1])
            for field in SUMS
            if row.has(field)
        },
    }
    for field, meanings in (("Financial Status", PAYMENTS), ("Fulfillment Status", FULFILMENTS)):
        facts[field] = row.choice(field, meanings) if row.has(field) else ""
    if not (name := row.text("Lineitem name")):
        raise row.bad("Lineitem name", "")
    item = LineRecord(
        line_id="",
        sku=row.identifier("Lineitem sku", 100),
        name=name,
        quantity=row.count("Lineitem quantity"),
        unit_price=row.money("Lineitem price", currency),
        discount=row.money_or_zero("Lineitem discount", currency),
    )
    return order_key(number), OrderRow(row.line, facts, item)


def _address(row: Row) -> str:
    parts = {part: row.text(f"Shipping {part}", limits.ADDRESS_CHARACTERS // 8) for part in ADDRESS}
    if not parts["Address1"]:
        parts |= {"Address1": row.text("Shipping Street"), "Address2": ""}
    return ", ".join(filter(None, parts.values()))


def _order(reading: Reading, rows: list[OrderRow]) -> OrderRecord:
    number = first(rows, "Name")
    status, delivered_on = _status(reading, rows)
    order = OrderRecord(
        key=order_key(number),
        number=number,
        email=agreed(rows, "Email"),
        name=first(rows, "customer"),
        status=status,
        placed_on=needed(rows, "Created at"),
        delivered_on=delivered_on,
        currency=agreed(rows, "Currency") or reading.currency,
        shipping=agreed(rows, "Shipping") or ZERO,
        address=first(rows, "address"),
        tracking=None,
        reports_delivery=False,
        lines=[row.item for row in rows if row.item.quantity],
    )
    _share_sums(order, rows)
    if status != "cancelled":
        _account_for_payments(reading, order, rows)
    if not order.email:
        reading.note(_("Orders with no email, which their customers cannot look up"))
    return order


def _status(reading: Reading, rows: list[OrderRow]) -> tuple[str, date | None]:
    payment, fulfilment = agreed(rows, "Financial Status"), agreed(rows, "Fulfillment Status")
    if first(rows, "Cancelled at") or payment == "voided" or fulfilment == "restocked":
        return "cancelled", None
    if fulfilment not in ("fulfilled", "partial"):
        return "cancelled" if payment == "refunded" else "pending", None
    # The export says when an order left, but never whether it arrived.
    if (days := reading.options.delivery_days) is None:
        reading.note(_("Shipped orders, which cannot be returned unless you give the delivery days"))
    elif fulfilment == "fulfilled":
        arrival = (first(rows, "Fulfilled at") or needed(rows, "Created at")) + timedelta(days=days)
        if arrival <= timezone.localdate():
            return "delivered", arrival
    return "shipped", None


def _share_sums(order: OrderRecord, rows: list[OrderRow]) -> None:
    """The export does not say whether prices include tax, or what a discount was for. `Total` tells."""
    subtotal, total = agreed(rows, "Subtotal"), agreed(rows, "Total")
    tax, discount = agreed(rows, "Taxes") or ZERO, agreed(rows, "Discount Amount") or ZERO
    list_price = sum(line.quantity * line.unit_price for line in order.lines)
    goods = sum((line.total for line in order.lines), ZERO)
    goods_paid = min(goods, max(list_price - discount, ZERO) if subtotal is None else subtotal)
    if total is not None:
        excess = goods_paid + order.shipping + tax - total
        discount_left = max(discount - (list_price - goods_paid), ZERO)
        if excess != discount_left and excess in (tax, tax + discount_left):
            excess, tax = excess - tax, ZERO
        if excess == order.shipping:
            order.shipping = ZERO
        elif excess > 0:
            goods_paid = max(goods_paid - excess, ZERO)

    discounts = shares(goods - goods_paid, [line.total for line in order.lines], order.currency)
    for line, share in zip(order.lines, discounts, strict=True):
        line.discount += share
    taxable = [row.item for row in rows if row.facts["taxable"] and row.item.quantity]
    for line, share in zip(
        taxable, shares(tax, [line.total for line in taxable], order.currency), strict=True
    ):
        line.tax = share


def _account_for_payments(reading: Reading, order: OrderRecord, rows: list[OrderRow]) -> None:
    payment, total = agreed(rows, "Financial Status"), agreed(rows, "Total")
    if total is None:
        total = sum((line.total for line in order.lines), order.shipping)
    refunded: Decimal = agreed(rows, "Refunded Amount") or ZERO
    if payment == "refunded" or refunded >= total > 0:
        order.fully_refunded = True
        return
    unpaid = max(agreed(rows, "Outstanding Balance") or ZERO, total if payment in UNPAID else ZERO)
    order.net_paid = max(total - refunded - unpaid, ZERO)
    if refunded or unpaid:
        reading.note(
            _("Orders that are partly refunded or not fully paid, and so refund less than their price")
        )


LAYOUT = Layout(gettext_lazy("Shopify's order export"), COLUMNS, read)
