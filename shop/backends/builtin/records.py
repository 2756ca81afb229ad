"""Rows of the built-in shop as the plain records of the port."""

from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from typing import Any, cast

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from agent.ports.shop import Line, Order, Product, Refund, smallest_coin
from shop import models
from shop.backends.draft import set_owed


def in_currency(amount: Decimal, currency: str) -> Decimal:
    """129.000 as 129.00 dollars or 129 yen. A fraction of a coin is kept, never rounded away."""
    whole = amount.quantize(smallest_coin(currency))
    return whole if whole == amount else amount


def as_order(row: models.Order, lines: list[Line]) -> Order:
    fresh_since = timezone.now() - timedelta(hours=settings.STILLHERE_STALE_HOURS)
    order = Order(
        id=row.number,
        email=row.email,
        name=row.name,
        status=cast(Any, row.status),
        placed_on=row.placed_on,
        delivered_on=row.delivered_on,
        currency=row.currency,
        shipping=in_currency(row.shipping, row.currency),
        address=row.address,
        tracking=row.tracking,
        lines=lines,
        refunds=[as_refund(refund) for refund in row.refunds.all()],
        stale=row.imported_at is not None and row.imported_at < fresh_since,
        demo=row.demo,
    )
    if row.gift_card:
        order["gift_card"] = True
    return order


def as_line(row: models.Line, currency: str, telling: Mapping[str, str]) -> Line:
    line = Line(
        id=row.line_id,
        sku=row.sku,
        name=row.name,
        options=dict(telling),
        quantity=row.quantity,
        unit_price=in_currency(row.unit_price, currency),
        discount=in_currency(row.discount, currency),
        tax=in_currency(row.tax, currency),
        refunded=row.refunded,
        exchanged=row.exchanged,
    )
    set_owed(line, in_currency(row.owed, currency))
    if row.unsent:
        line["unsent"] = True
    return line


def as_refund(row: models.Refund) -> Refund:
    return Refund(
        id=str(row),
        amount=in_currency(row.amount, row.currency),
        currency=row.currency,
        status="paid" if row.paid_at else "issued",
        issued_on=timezone.localdate(row.issued_at),
    )


def as_products(found: QuerySet[models.Product]) -> list[Product]:
    # A family can have thousands, and a model instance costs several times its row.
    return [as_product(row) for row in found.values_list(*Product.__annotations__, named=True)]


def as_product(row: Any) -> Product:
    product = Product(
        sku=row.sku,
        name=row.name,
        family=row.family,
        category=row.category,
        price=in_currency(row.price, row.currency),
        currency=row.currency,
        stock=row.stock,
        attributes={name: str(value) for name, value in row.attributes.items()},
    )
    if row.url:
        product["url"] = row.url
    if row.image:
        product["image"] = row.image
    return product
