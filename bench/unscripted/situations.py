"""A customer's situation, the shop that it is set in, and the model-written ones in data/."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

import yaml

from bench.retail.states import OrderState
from bench.retail.tasks import Record
from bench.unscripted import outcomes

DATA = Path(__file__).parent / "data"
ROUNDS = (1, 2, 3)
DAYS_ON_THE_WAY = 3
LANGUAGES = {"en": "English", "zh": "Chinese", "es": "Spanish", "ja": "Japanese", "de": "German"}
PERSONAS = {
    "terse": "You write a few words at a time, with no greeting or punctuation.",
    "rambling": "You write long messages, with background that does not matter.",
    "typos": "You type fast on a phone, with slips and shorthand, and correct nothing.",
    "angry": "You are angry, and it shows.",
    "polite": "You are polite, and write whole sentences.",
    "vague": "You open vaguely, and give one fact at a time.",
}
HOME = {"zh": "上海市徐汇区漕溪北路45号1602室", "en": "18 Maple Road, Apt 3, Springfield 40211"}


@dataclass(frozen=True)
class Shop:
    name: str
    currency: str
    products: list[Record]
    articles: list[Record]


@dataclass(frozen=True)
class Situation:
    id: str  # it says nothing of the topic, since the player sees it
    source: str
    shop: Shop
    topic: str
    language: str
    goal: str
    email: str
    signed_in: bool
    rows: list[Record]  # of the customer's orders, to import
    acceptable: list[outcomes.Outcome]
    has_mails: bool = True

    @property
    def brief(self) -> str:
        """All that the player is told."""
        signed = "You are signed in to the shop's site." if self.signed_in else ""
        lines = [
            f"You write in {LANGUAGES[self.language]}. {self.goal}",
            f"Your email: {self.email} {signed}",
        ]
        if not self.has_mails:
            return "\n".join([*lines, "You have no confirmation mail, and do not know any order number."])
        return "\n".join(lines + [self._mail(number) for number in states_of(self.rows)])

    def _mail(self, number: str) -> str:
        rows = [row for row in self.rows if row["order_id"] == number]
        options = {product["sku"]: product for product in self.shop.products}
        items = "; ".join(
            f"{row['quantity']} x {row['item']}{self._options(options[row['sku']])} at {row['unit_price']}"
            for row in rows
        )
        days = (date.today() - date.fromisoformat(rows[0]["placed_on"])).days
        return f"Confirmation mail, {days} days old: order {number}, to {rows[0]['address']}: {items}"

    def _options(self, product: Record) -> str:
        """Those in which it differs from other variants."""
        family = [other for other in self.shop.products if other["family"] == product["family"]]
        names = [name for name in product if name not in ("sku", "price", "stock")]
        own = [f"{n} {product[n]}" for n in names if any(other.get(n) != product[n] for other in family)]
        return f" ({', '.join(own)})" if own else ""


def states_of(rows: list[Record]) -> dict[str, OrderState]:
    orders: dict[str, OrderState] = {}
    for row in rows:
        order = orders.setdefault(row["order_id"], OrderState(row["status"], row["address"], Counter()))
        order.kept[row["sku"]] += row["quantity"]
    return orders


def in_rounds(situations: list[Situation]) -> dict[int, list[Situation]]:
    """Each goes to the round that has the fewest like it, so that the rounds are alike in make-up."""
    rounds: dict[int, list[Situation]] = {number: [] for number in ROUNDS}
    for one in situations:
        likeness = [
            (
                sum(other.topic == one.topic for other in members),
                sum((other.source, other.language) == (one.source, one.language) for other in members),
                sum(other.shop is one.shop for other in members),
                number,
            )
            for number, members in rounds.items()
        ]
        rounds[min(likeness)[-1]].append(one)
    return rounds


def written() -> list[Situation]:
    topics = yaml.safe_load((DATA / "situations.yaml").read_text())
    entries = [(topic, *entry) for topic, some in topics.items() for entry in some]
    shops = {name: _shop(name) for name in {entry[1] for entry in entries}}
    return [
        _situation(number, shops[shop], topic, *rest)
        for number, (topic, shop, *rest) in enumerate(entries, 1)
    ]


def _shop(name: str) -> Shop:
    data = yaml.safe_load((DATA / f"{name}.yaml").read_text())
    products = [
        {"sku": sku, "name": title, "family": title, "category": category, "price": price, "stock": stock}
        | {"currency": data["currency"], **shared, **own}
        for title, category, shared, variants in data["products"]
        for sku, (price, stock, own) in variants.items()
    ]
    articles = [{"title": title, "body": body} for title, body in data["articles"].items()]
    return Shop(name, data["currency"], products, articles)


def _situation(
    number: int,
    shop: Shop,
    topic: str,
    language: str,
    persona: str,
    orders: list[str],
    goal: str,
    ends: list[str],
) -> Situation:
    email = f"customer{number}@example.com"
    customer = {"email": email, "address": HOME.get(language, HOME["en"])}
    rows = [
        customer | row
        for place, order in enumerate(orders)
        for row in _order_rows(str(52000 + 37 * number + place), order, shop)
    ]
    prices = {product["sku"]: Decimal(product["price"]) for product in shop.products}
    return Situation(
        id=f"s{number}",
        source="model-written",
        shop=shop,
        topic=topic,
        language=language,
        goal=f"{PERSONAS[persona]} {goal}",
        email=email,
        signed_in=number % 4 == 0,
        rows=rows,
        acceptable=[outcomes.parse(end, states_of(rows), prices) for end in ends],
        has_mails=topic != "no order number",
    )


def _order_rows(number: str, order: str, shop: Shop) -> list[Record]:
    facts, _, address = order.partition(" @ ")
    status, days, *skus = facts.split()
    placed = date.today() - timedelta(int(days))
    shared = {
        "order_id": number,
        "status": status,
        "placed_on": str(placed),
        "delivered_on": str(placed + timedelta(DAYS_ON_THE_WAY)) if status == "delivered" else None,
        "tracking": f"ZX{number[::-1]}804" if status in ("shipped", "delivered") else "",
        "currency": shop.currency,
    } | ({"address": address} if address else {})
    products = {product["sku"]: product for product in shop.products}
    return [
        shared
        | {"sku": sku, "item": products[sku]["name"], "quantity": count, "unit_price": products[sku]["price"]}
        for sku, count in outcomes.units(skus).items()
    ]
