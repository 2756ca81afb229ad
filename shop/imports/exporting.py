from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any

from django.utils.module_loading import import_string

from agent.ports.shop import smallest_coin
from shop.models import Line, Product


def money(amount: Decimal, currency: str) -> str:
    return str(amount.quantize(smallest_coin(currency)))


def orders() -> Iterator[dict[str, Any]]:
    for line in Line.objects.select_related("order").order_by("order_id", "id").iterator():
        order = line.order
        yield {
            "order_id": order.number,
            "email": order.email,
            "name": order.name,
            "status": order.status,
            "placed_on": order.placed_on,
            "delivered_on": order.delivered_on,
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


def products() -> Iterator[dict[str, Any]]:
    for p in Product.objects.order_by("id").iterator():
        yield p.attributes | {
            "sku": p.sku,
            "name": p.name,
            "category": p.category,
            "price": money(p.price, p.currency),
            "currency": p.currency,
            "stock": p.stock,
            "family": p.family,
        }


EXPORTS: dict[str, Callable[[], Iterable[dict[str, Any]]]] = {
    "orders": orders,
    "products": products,
    "articles": lambda: import_string("shop.knowledge.loading.export_articles")(),
    "refunds": lambda: import_string("shop.exports.export_refunds")(),
}
