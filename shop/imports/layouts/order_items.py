"""One row of a table of orders whose fields have the plain names."""

import re
from decimal import ROUND_HALF_UP, ROUND_UP, Decimal
from typing import Any

from django.utils.translation import gettext as _

from agent.ports.shop import smallest_coin
from shop.imports import limits
from shop.imports.layouts.order_rows import email, order_number
from shop.imports.layouts.order_statuses import STATUSES
from shop.imports.records import LineRecord
from shop.imports.row import Row
from shop.imports.values.numbers import unit_of
from shop.imports.values.texts import keyword

ADDRESS_PARTS = ("address_1", "address_2", "city", "state", "postcode", "country")
DATES = ("placed_on", "shipped_on", "delivered_on")
SUMS = ("shipping", "shipping_discount", "order_discount", "order_tax", "order_total", "refunded_amount")
AMAZON_ORDER = re.compile(r"\w{3}-\d{7}-\d{7}")


def order_facts(row: Row) -> dict[str, Any]:
    """What the row says about its whole order."""
    currency = row.currency("unit_price" if row.has_column("unit_price") else "line_total")
    facts = {
        "order_id": order_number(row, "order_id"),
        "email": email(row),
        "status": row.choice("status", STATUSES) if row.has("status") else "",
        "payment_status": STATUSES.get(row.word("payment_status"), ""),
        "currency": currency,
        "columns": frozenset(row.header.positions),
        **{field: row.day(field) for field in DATES if row.has(field)},
        **{
            field: abs(row.money(field, currency, either_sign=field != "shipping"))
            for field in SUMS
            if row.has_amount(field)
        },
    }
    for field, limit in (("name", 200), ("address", limits.ADDRESS_CHARACTERS), ("tracking", 200)):
        if row.has_column(field):
            facts[field] = row.identifier(field, limit) if field == "tracking" else row.text(field, limit)
    if row.has_column("address_1") and not facts.get("address"):
        parts = (row.text(part, limits.ADDRESS_CHARACTERS // 8) for part in ADDRESS_PARTS)
        facts["address"] = ", ".join(filter(None, parts))
    return facts


def item(row: Row, currency: str) -> LineRecord:
    sku = row.identifier("sku", 100)
    if not (name := row.text("item") or sku):
        raise row.bad("item", "")
    quantity, coin = row.count("quantity", least=1), smallest_coin(currency or row.context.currency)
    total = row.money("line_total", currency) if row.has_amount("line_total") else None
    if total is not None and not row.has("unit_price"):
        price = (total / quantity).quantize(coin, ROUND_UP)
        discount = price * quantity - total + _discount(row, total, currency)
    else:
        _check_is_unit_price(row, quantity)
        price = row.money("unit_price" if row.has_column("unit_price") else "line_total", currency)
        discount = _discount(row, price * quantity, currency)
        if total is not None and total < price * quantity - discount - coin * quantity:
            row.context.note(_("Rows whose total is below quantity × price, so that the gap is a discount"))
            discount = price * quantity - total
    tax = row.money_or_zero("tax", currency)
    return LineRecord(row.identifier("line_id", 160), sku, name, quantity, price, discount, tax)


def _discount(row: Row, list_price: Decimal, currency: str) -> Decimal:
    """An amount wins over a percentage beside it."""
    in_percent = "discount" if unit_of(row.cell("discount")) == "%" else "discount_percent"
    if in_percent != "discount" and (amount := row.money_or_zero("discount", currency, either_sign=True)):
        return abs(amount)
    if not row.has_amount(in_percent):
        return Decimal(0)
    coin = smallest_coin(currency or row.context.currency)
    return (list_price * row.percent(in_percent) / 100).quantize(coin, ROUND_HALF_UP)


def _check_is_unit_price(row: Row, quantity: int) -> None:
    is_from_amazon = quantity > 1 and AMAZON_ORDER.fullmatch(row.text("order_id"))
    if is_from_amazon and keyword(row.heading("unit_price")) == "itemprice" and not row.header.was_chosen:
        message = _("may be the row's total, as at Amazon. Say whether it is unit_price or line_total.")
        raise row.bad("unit_price", message, "columns")
