"""Records in the plain columns, as an export writes them and a preview shows them."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django.conf import settings

from shop.backends.builtin.records import in_currency
from shop.imports.records import LineRecord, OrderRecord, ProductRecord
from shop.imports.values.texts import keyword
from shop.models import Line, Order, Product

PlainRow = dict[str, Any]

ORDER_COLUMNS = (
    "order_id", "email", "name", "status", "placed_on", "delivered_on", "sku", "item", "quantity",
    "unit_price", "currency", "line_id", "discount", "tax", "shipping", "address", "tracking",
)  # fmt: skip
PRODUCT_COLUMNS = (
    "sku",
    "name",
    "category",
    "price",
    "currency",
    "stock",
    "family",
    "url",
    "image",
    "listed",
)


def money(amount: Decimal, currency: str) -> str:
    """With the currency's own decimals. A fraction of a coin gets four, as 1.234 could be read two ways."""
    shown = in_currency(amount, currency)
    is_whole_coins = shown.as_tuple().exponent == in_currency(Decimal(0), currency).as_tuple().exponent
    return str(shown) if is_whole_coins else f"{amount:.4f}"


def order_row(order: Order | OrderRecord, line: Line | LineRecord) -> PlainRow:
    return {
        "order_id": order.number,
        "email": order.email,
        "name": order.name,
        "status": order.status,
        "placed_on": order.placed_on.isoformat(),
        "delivered_on": order.delivered_on.isoformat() if order.delivered_on else None,
        "sku": line.sku,
        "item": line.name,
        "quantity": line.quantity,
        "unit_price": money(line.unit_price, order.currency),
        "currency": order.currency,
        "line_id": line.line_id,
        "discount": money(line.discount, order.currency),
        "tax": money(line.tax, order.currency),
        "shipping": money(order.shipping, order.currency),
        "address": order.address,
        "tracking": order.tracking,
    }


def product_row(product: Product | ProductRecord) -> PlainRow:
    currency = product.currency or settings.STILLHERE_CURRENCY
    row: PlainRow = {
        "sku": product.sku,
        "name": product.name,
        "category": product.category,
        "price": None if product.price is None else money(product.price, currency),
        "currency": currency,
        "stock": product.stock,
        "family": product.family,
    }
    row |= {name: address for name, address in (("url", product.url), ("image", product.image)) if address}
    row |= {"listed": False} if product.listed is False else {}
    attributes = product.attributes | (product.hidden_attributes if isinstance(product, Product) else {})
    return row | {attribute_column(name): value for name, value in sorted(attributes.items())}


def attribute_column(name: str) -> str:
    return f"option {name}" if keyword(name) in PRODUCT_COLUMNS else name


def rows_of(record: OrderRecord | ProductRecord | PlainRow) -> Iterator[PlainRow]:
    if isinstance(record, OrderRecord):
        yield from (order_row(record, line) for line in record.lines)
    else:
        yield product_row(record) if isinstance(record, ProductRecord) else record
