"""How long the built-in shop takes to search 100,000 invented products."""

import random
import statistics
import time
from collections.abc import Callable
from decimal import Decimal

from django.db import connection

from bench.scratch import scratch_database

PRODUCTS = 100_000
KINDS = ["laptop", "kettle", "jacket", "monitor", "笔记本", "耳机", "水壶", "外套"]
USES = ["gaming", "office", "travel", "游戏", "办公", "轻薄"]


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def main() -> None:
    from shop.backends.builtin import BuiltinShop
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
    Product.objects.bulk_create(map(product, range(PRODUCTS)), batch_size=2000)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE shop_product")
    for name, call in calls.items():
        print(f"{name}: {statistics.median(milliseconds(call) for _ in range(9)):.0f} ms, median of 9")


if __name__ == "__main__":
    with scratch_database():
        main()
