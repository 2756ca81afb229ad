"""Shopify's order export. It has a row for each item, and the order's sums on the first of them."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.catalogue import order_key
from shop.imports import limits
from shop.imports.columns import Column
from shop.imports.groups import grouped
from shop.imports.layout import Layout
from shop.imports.layouts.order_rows import OrderRow, agreed, arrival, email, first, needed, order_number
from shop.imports.layouts.shopify_sums import UNPAID, account_for_sums
from shop.imports.reader import Reader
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
    *map(Column, ("Lineitem requires shipping", "Lineitem fulfillment status", "Payment Method")),
    *map(Column, ("Billing Name", "Shipping Name", "Shipping Street")),
    *(Column(f"Shipping {part}") for part in ADDRESS),
    *(Column(name, holds="money") for name in SUMS),
)
GIFT_CARD = re.compile(
    r"(?i)gift[ _-]?(?:card|voucher|certificate)|gutschein|geschenkkarte"
    r"|carte[ -]cadeau|tarjeta de regalo|礼品卡"
)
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


def read(reader: Reader) -> Iterator[OrderRecord]:
    return reader.each(grouped(reader.each(reader.rows(), _row)), partial(_order, reader))


def _row(row: Row) -> tuple[str, OrderRow]:
    number, currency = order_number(row, "Name"), row.currency("Lineitem price")
    facts = {
        "Name": number,
        "Email": email(row),
        "Currency": currency,
        "customer": row.text("Billing Name", 200) or row.text("Shipping Name", 200),
        "address": _address(row),
        "taxable": row.flag("Lineitem taxable") is not False,
        "ships": row.flag("Lineitem requires shipping"),
        "line": (line := FULFILMENTS.get(row.word("Lineitem fulfillment status"), "")),
        "unsent": line in ("unfulfilled", "restocked"),
        "paid by gift card": bool(GIFT_CARD.search(row.text("Payment Method"))),
        **{field: row.day(field) for field in DATES if row.has(field)},
        **{
            field: row.money(field, currency, either_sign=field == SUMS[-1])
            for field in SUMS
            if row.has_amount(field)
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
        # "Gift card holder" is goods, and is both taxed and sent.
        gift_card=bool(GIFT_CARD.search(name)) and not (facts["taxable"] and facts["ships"]),
    )
    return order_key(number), OrderRow(row.line, facts, item)


def _address(row: Row) -> str:
    parts = {part: row.text(f"Shipping {part}", limits.ADDRESS_CHARACTERS // 8) for part in ADDRESS}
    if not parts["Address1"]:
        parts |= {"Address1": row.text("Shipping Street"), "Address2": ""}
    return ", ".join(filter(None, parts.values()))


def _order(reader: Reader, rows: list[OrderRow]) -> OrderRecord:
    number = first(rows, "Name")
    status, delivered_on = _status(reader, rows)
    order = OrderRecord(
        key=order_key(number),
        number=number,
        email=agreed(rows, "Email"),
        name=first(rows, "customer"),
        status=status,
        placed_on=needed(rows, "Created at"),
        delivered_on=delivered_on,
        currency=agreed(rows, "Currency") or reader.currency,
        shipping=agreed(rows, "Shipping") or ZERO,
        address=first(rows, "address"),
        tracking=None,
        reports_delivery=False,
        paid_by_gift_card=first(rows, "paid by gift card"),
        absent=frozenset(() if "Payment Method" in reader.table.header.positions else ["paid_by_gift_card"]),
    )
    if agreed(rows, "Fulfillment Status") == "partial" and status != "cancelled":
        for row in rows:
            row.item.unsent = row.facts["unsent"]
    account_for_sums(reader, order, rows)
    if not order.email:
        reader.note(_("Orders with no email, which their customers cannot look up"))
    return order


def _status(reader: Reader, rows: list[OrderRow]) -> tuple[str, date | None]:
    payment, fulfilment = agreed(rows, "Financial Status"), agreed(rows, "Fulfillment Status")
    if first(rows, "Cancelled at") or payment == "voided" or fulfilment == "restocked":
        return "cancelled", None
    if fulfilment not in ("fulfilled", "partial"):
        return "cancelled" if payment == "refunded" else "pending", None
    day = arrival(reader, first(rows, "Fulfilled at") or needed(rows, "Created at"))
    # Nothing can be returned while it is not known which units have left.
    is_clear = fulfilment == "fulfilled" or all(row.facts["line"] not in ("", "partial") for row in rows)
    return ("delivered", day) if day and is_clear else ("shipped", None)


LAYOUT = Layout("shopify", gettext_lazy("Shopify's order export"), COLUMNS, read)
