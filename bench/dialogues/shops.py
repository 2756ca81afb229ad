"""Small shops of unlike goods, each with one customer's orders in every state."""

import random
from datetime import date, timedelta
from decimal import Decimal
from itertools import product
from pathlib import Path

from agent.ports.knowledge import Passage
from agent.ports.shop import Line, Order, Product
from agent.wording import Language
from shop.backends.in_memory import InMemoryShop

EMAIL = "pat@example.com"
# With its age in days.
STATES = [("pending", 1), ("pending", 2), ("shipped", 3), ("shipped", 30), *[("delivered", 8)] * 3]


class AnyArticle:
    """Has an answer to two questions in three."""

    def search(self, question: str, language: Language) -> list[Passage]:
        return [Passage(title="Help", text=f"Article {len(question)}.", url="/")] if len(question) % 3 else []


def a_shop(chance: random.Random, language: Language) -> tuple[InMemoryShop, list[Order], list[Product]]:
    shops = Path(__file__).with_name("catalogues.txt").read_text("utf-8").partition("\n")[2].split("\n\n")
    rows = (
        chance.choice([shop for shop in shops if shop.isascii() == (language == "en")]).strip().splitlines()
    )
    families = [_variants(row) for row in rows]
    first, prefix = chance.randrange(1000, 900_000), chance.choice(["", "", "W", "SO-"])
    orders = [
        _order(
            f"{prefix}{first + n}",
            status,
            age,
            [chance.choice(f) for f in chance.sample(families, chance.choice([1, 2, 3, 3]))],
        )
        for n, (status, age) in enumerate(chance.sample(STATES, len(STATES)))
    ]
    products = [variant for family in families for variant in family]
    return InMemoryShop(orders, products), orders, products


def _variants(row: str) -> list[Product]:
    name, category, price, *attributes = (cell.strip() for cell in row.split("|"))
    values = {key: listed.split(", ") for key, listed in (cell.split(": ") for cell in attributes)}
    return [
        Product(
            sku=f"{name}-{n}",
            name=name,
            family=name,
            category=category,
            price=Decimal(price) + n % 3,
            currency="USD",
            stock=0 if n == 3 else 9,
            attributes=dict(zip(values, chosen, strict=True)),
        )
        for n, chosen in enumerate(product(*values.values()))
    ]


def _order(number: str, status: str, age: int, goods: list[Product]) -> Order:
    placed, none = date.today() - timedelta(days=age), Decimal(0)
    lines = [
        Line(
            id=str(n),
            sku=one["sku"],
            name=one["name"],
            options=one["attributes"],
            quantity=3 if n == 1 else 1,
            unit_price=one["price"],
            discount=none,
            tax=none,
            refunded=0,
            exchanged=0,
        )
        for n, one in enumerate(goods)
    ]
    return Order(
        id=number,
        email=EMAIL,
        name="Pat",
        status=status,  # type: ignore[typeddict-item]
        placed_on=placed,
        delivered_on=placed + timedelta(days=3) if status == "delivered" else None,
        currency="USD",
        shipping=none,
        address="4 Example Road, Springfield 12345",
        tracking="",
        lines=lines,
        refunds=[],
        stale=False,
        demo=True,  # so that its codes are shown in the chat
    )
