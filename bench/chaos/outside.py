"""What stands outside the product: a remote shop that keeps its own books, and a slow model."""

import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bench.chaos.scripts import Say, orders_of
from shop.backends.in_memory import InMemoryShop
from shop.backends.remote.server import ShopApplication
from tests.model_server import ModelServer, Reply, calls, word_for_word
from tests.shop.records import a_product
from tests.shop.remote_shop import SECRET
from tests.shop.stores import STAND_INS

SHIRTS = {"TS-BM": "M", "TS-BL": "L"}


class Shop(InMemoryShop):
    bookings: Path | None = None  # the books that the trip desk keeps

    def __init__(self) -> None:
        shirts = [
            a_product(
                sku,
                "T-shirt",
                "20.00",
                stock=10**6,
                category="T-shirts",
                attributes={"colour": "blue", "size": size},
            )
            for sku, size in SHIRTS.items()
        ]
        super().__init__([], shirts)
        self.application = ShopApplication(self, SECRET)

    def take_orders(self, first: int, email: str) -> list[str]:
        orders = {order["id"]: order for order in orders_of(first, email)}
        with self._lock:
            self.orders = self.orders | orders
        return list(orders)

    def order(self, order_id: str):
        return self._copy(self.orders[order_id]) if order_id in self.orders else None

    def effects_for(self, numbers: list[str], email: str) -> list[str]:
        effects = [f"refund {amount}" for order, amount in self.refunds if order in numbers]
        effects += [f"credit {amount}" for whose, amount, *_ in self.credit_lines.values() if whose == email]
        for was in orders_of(int(numbers[0]), email):
            now = self.orders[was["id"]]
            effects += ["cancelled"] * (now["status"] != was["status"]) + ["moved"] * (
                now["address"] != was["address"]
            )
            effects += ["changed"] * (now["lines"][0]["sku"] != was["lines"][0]["sku"])
            effects += ["exchanged"] * now["lines"][0]["exchanged"]
        if self.bookings and self.bookings.exists():
            with closing(sqlite3.connect(self.bookings)) as books:
                booked = books.execute("SELECT what FROM bookings WHERE city = ?", numbers[:1])
                effects += [what for (what,) in booked]
        return effects


class Store:
    """A stand-in for Shopify or WooCommerce in the shop's place."""

    def __init__(self, platform: str) -> None:
        self.stand_in = STAND_INS[platform]([], Shop().products())

    def take_orders(self, first: int, email: str) -> list[str]:
        with self.stand_in.lock:
            for order in (orders := orders_of(first, email)):
                self.stand_in.add_order(order)
        return [order["id"] for order in orders]

    def effects_for(self, numbers: list[str], email: str) -> list[str]:
        return self.stand_in.effects(*numbers)

    def lose_answers(self, chance: random.Random) -> None:
        """To one refund in five, after the money has moved."""
        self.stand_in.faults[self.stand_in.REFUND] += chance.choices(
            [None, "lost", "500 after"], [8, 1, 1], k=10**5
        )

    def can_play(self, script: str) -> bool:
        """A credit line is in no store's books, and WooCommerce has no exchanges."""
        return "credit" not in script and (script, self.stand_in.name) != ("exchange", "woocommerce")


class Model(ModelServer):
    def __init__(self, seed: int, slowest: float) -> None:
        super().__init__()
        self.chance, self.slowest = random.Random(seed), slowest
        self.readings: dict[str, tuple] = {}

    def expect(self, say: Say) -> None:
        name, *arguments = say.call.split() or ["unclear"]
        given = {key: value.replace("*", say.text) for key, value in (pair.split("=") for pair in arguments)}
        if say.call:
            self.readings[say.text] = ((name, given),)

    def reply_to(self, request) -> Reply:
        time.sleep(self.chance.uniform(0, self.slowest))
        if request.state.get("parts"):
            return word_for_word(request)
        if "brief" in request.tools:
            return calls(brief={"summary": "About an order.", "reply": "How can I help?"})
        if request.streams or not request.tools:
            return Reply("NO_ANSWER" if request.streams else "The customer has asked about an order.")
        return Reply(calls=self.readings.get(request.text, (("unclear", {}),)))
