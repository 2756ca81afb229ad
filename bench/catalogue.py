"""How long the built-in shop takes to search 100,000 invented products. They are rolled back afterwards."""

import os
import random
import statistics
import time
from collections.abc import Callable
from decimal import Decimal

import django

PRODUCTS = 100_000
KINDS = ["laptop", "kettle", "jacket", "monitor", "笔记本", "耳机", "水壶", "外套"]
USES = ["gaming", "office", "travel", "游戏", "办公", "轻薄"]


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from django.db import connection, transaction

    from shop.builtin import BuiltinShop
    from shop.models import Product

    chance, shop = random.Random(0), BuiltinShop()

    def product(n: int) -> Product:
        kind = chance.choice(KINDS)
        return Product(
            sku=f"BENCH-{n}",
            name=f"Model {n} {kind}",
            family=f"Bench {n // 4}",
            category=kind,
            price=chance.randint(5, 3000),
            currency="USD",
            stock=chance.randint(0, 9),
            attributes={"use": chance.choice(USES), "weight": f"{chance.randint(1, 3000)} g"},
        )

    calls: dict[str, Callable[[], object]] = {
        "three Chinese words": lambda: shop.products(words=["笔记本", "游戏", "轻薄"]),
        "category, word and budget": lambda: shop.products(
            category="laptop", words=["gaming"], max_price=Decimal(1500)
        ),
        "categories": shop.categories,
        "variants": lambda: shop.variants("BENCH-500"),
    }
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        Product.objects.bulk_create(map(product, range(PRODUCTS)), batch_size=2000)
        cursor.execute("ANALYZE shop_product")
        for name, call in calls.items():
            print(f"{name}: {statistics.median(milliseconds(call) for _ in range(9)):.0f} ms, median of 9")
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
