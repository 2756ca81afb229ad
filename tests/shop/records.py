"""Builders of the shop port's records. Money may be given as a string."""

from datetime import date, timedelta
from decimal import Decimal

from django.conf import settings
from django.utils import timezone

MONEY = {"unit_price", "discount", "tax", "shipping", "price"}


def _with_decimals(record):
    return {name: Decimal(str(value)) if name in MONEY else value for name, value in record.items()}


def days_ago(days):
    return date.today() - timedelta(days=days)


def a_line(name, price, **fields):
    """Without an `id`, it gets its position in the order: "1", "2" and so on."""
    line = {"id": "", "sku": name.upper().replace(" ", "-"), "name": name, "options": {}, "quantity": 1}
    line |= {"unit_price": price, "discount": 0, "tax": 0, "refunded": 0, "exchanged": 0}
    return _with_decimals(line | fields)


def an_order(id="1042", *, lines=None, **fields):
    lines = [a_line("Headphones", "129.00")] if lines is None else lines
    order = {
        "id": id,
        "email": "ann@example.com",
        "name": "Ann Lee",
        "status": "delivered",
        "placed_on": days_ago(9),
        "delivered_on": days_ago(5) if fields.get("status", "delivered") == "delivered" else None,
        "currency": "USD",
        "shipping": 0,
        "address": "1 Example Street, Springfield",
        "tracking": "",
        "lines": [line | {"id": line["id"] or str(n)} for n, line in enumerate(lines, 1)],
        "refunds": [],
        "stale": False,
        "demo": False,
    }
    return _with_decimals(order | fields)


def a_product(sku, name, price, **fields):
    product = {"sku": sku, "name": name, "family": name, "category": "", "price": price}
    return _with_decimals(product | {"currency": "USD", "stock": 10, "attributes": {}} | fields)


def store(orders=(), products=()):
    """Write records into the built-in shop's tables."""
    from shop import models  # late, so that the builders also serve where Django is not set up

    models.Product.objects.bulk_create(models.Product(**product) for product in products)
    for order in orders:
        age = timedelta(hours=settings.STILLHERE_STALE_HOURS + 1)
        row = models.Order.objects.create(
            **_without(order, "id", "email", "lines", "refunds", "stale"),
            number=order["id"],
            key=models.order_key(order["id"]),
            email=order["email"].lower(),
            imported_at=timezone.now() - age if order["stale"] else None,
        )
        for line in order["lines"]:
            row.lines.create(line_id=line["id"], **_without(line, "id", "options"))
        for refund in order["refunds"]:
            row.refunds.create(
                key=f"stored:{order['id']}:{refund['id']}",
                amount=refund["amount"],
                currency=refund["currency"],
                paid_at=timezone.now() if refund["status"] == "paid" else None,
            )


def _without(record, *names):
    return {name: value for name, value in record.items() if name not in names}
