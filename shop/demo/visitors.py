"""Demo records in the built-in shop: one catalogue, and a set of orders for each visitor."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from shop.demo.orders import OLDEST_DAYS, SAMPLES, Sample, demo_order
from shop.demo.products import demo_products
from shop.models import Order, Product

MOST_ORDERS = 50_000
KEPT_DAYS = 7


class DemoFull(Exception):
    pass


def load_catalogue() -> int:
    """Add the demo products that are missing, outdated or in another currency, and say how many."""
    currency = settings.STILLHERE_CURRENCY
    products = demo_products(currency)
    ours = Product.objects.filter(sku__in=[product["sku"] for product in products])
    ours.filter(demo=True).exclude(currency=currency, attributes__has_key="name_zh").delete()
    present = set(ours.values_list("sku", flat=True))
    missing = [Product(**product, demo=True) for product in products if product["sku"] not in present]
    Product.objects.bulk_create(missing, ignore_conflicts=True)
    return len(missing)


@transaction.atomic
def place_orders() -> tuple[str, list[str]]:
    """A new email, and the numbers of its orders: one for each of `SAMPLES`."""
    _clear_away(
        Order.objects.filter(placed_on__lt=timezone.localdate() - timedelta(days=OLDEST_DAYS + KEPT_DAYS))
    )
    if Order.objects.filter(demo=True).count() + len(SAMPLES) > MOST_ORDERS:
        raise DemoFull
    email = "demo-" + "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(8))
    email += "@example.com"
    return email, [_place(sample, email) for sample in SAMPLES]


def _clear_away(orders: QuerySet[Order]) -> None:
    """An order with an effect stays, since a refund or an exchange refers to it."""
    untouched = orders.filter(demo=True, effects=None, refunds=None)
    locked = untouched.select_for_update(of=["self"], skip_locked=True).values_list("pk", flat=True)
    Order.objects.filter(pk__in=list(locked[:500])).delete()


def _place(sample: Sample, email: str) -> str:
    currency, limit = settings.STILLHERE_CURRENCY, settings.STILLHERE_REFUND_AUTO_LIMIT
    order = demo_order(sample, _free_number(), email, currency, limit, timezone.localdate())
    fields = {name: value for name, value in order.items() if name not in ("id", "lines", "refunds", "stale")}
    try:
        with transaction.atomic():
            row = Order.objects.create(number=order["id"], key=order["id"], **fields)
    except IntegrityError:  # another visitor drew the same number just now
        return _place(sample, email)
    for line in order["lines"]:
        values = {name: value for name, value in line.items() if name not in ("id", "options")}
        row.lines.create(line_id=line["id"], **values)
    return row.number


def _free_number() -> str:
    """With a letter, so that it cannot meet the plain numbers of orders imported later."""
    while True:
        number = f"D{1_000_000 + secrets.randbelow(9_000_000)}"
        if not Order.objects.filter(key=number).exists():
            return number
