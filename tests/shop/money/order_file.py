"""An owner's file for one order, with awkward sums, which changes from one import to the next."""

from dataclasses import replace
from decimal import Decimal
from itertools import count

from agent.ports.shop import smallest_coin, whole_coins
from shop.imports.records import LineRecord, OrderRecord
from shop.imports.storage.orders import save_orders
from tests.shop.records import a_line, a_product, an_order, days_ago

CURRENCIES = ["JPY", "USD", "KWD"]
COLOURS = {"red": 99, "blue": 999, "green": 1001, "gold": 3333}  # in coins
ANCHOR = "Anvil"  # nobody ever asks about it, so what was paid for it must always be left


def shirts():
    return [
        a_product(
            f"{colour}-{currency}",
            "Shirt",
            coins * smallest_coin(currency),
            family=currency,
            currency=currency,
            stock=1000,
            attributes={"colour": colour},
        )
        for currency in CURRENCIES
        for colour, coins in COLOURS.items()
    ]


class OrderFile:
    def __init__(self, chance, number, currency):
        self.chance, self.number, self.currency, self.coin = chance, number, currency, smallest_coin(currency)
        self.status, self.shipping = chance.choice(["pending", "delivered"]), self.coins(500)
        self.names, self.is_numbered = (f"Thing {letter * n}" for n in count(1) for letter in "XYZ"), False
        self.anchor = LineRecord("", "", ANCHOR, 1, 50_000 * self.coin)
        self.lines = [self.a_shirt(), self.a_shirt(), replace(self.a_shirt(), sku="", name="Tray")]

    def coins(self, most):
        return self.chance.randint(0, most) * self.coin

    def a_shirt(self):
        colour, quantity = self.chance.choice(list(COLOURS)), self.chance.randint(1, 5)
        price = COLOURS[colour] * self.coin
        return LineRecord(
            "", f"{colour}-{self.currency}", "Shirt", quantity, price, self.coins(90), self.coins(300)
        )

    @property
    def total(self):
        return sum(line.total for line in self.lines) + self.anchor.total + self.shipping

    @property
    def delivered_on(self):
        return days_ago(1) if self.status == "delivered" else None

    def save(self):
        lines = self.chance.sample([*self.lines, self.anchor], len(self.lines) + 1)
        lines = [replace(line, line_id=str(n) if self.is_numbered else "") for n, line in enumerate(lines, 1)]
        facts = ["ann@example.com", "Ann", self.status, days_ago(30), self.delivered_on, self.currency]
        save_orders([OrderRecord(self.number, self.number, *facts, self.shipping, "", "", lines)])

    def as_order(self):
        fields = ("sku", "quantity", "discount", "tax")
        lines = [
            a_line(line.name, line.unit_price, **{name: getattr(line, name) for name in fields})
            for line in [*self.lines, self.anchor]
        ]
        return an_order(
            self.number, lines=lines, status=self.status, shipping=self.shipping, currency=self.currency
        )

    def change(self):
        """Gives how much more the file now says was paid."""
        before, line = self.total, self.chance.choice(self.lines)
        self.chance.choice([self.rename, self.split, self.merge, self.reprice, self.drop, self.renumber])(
            line
        )
        return max(self.total - before, Decimal(0))

    def rename(self, line):
        line.name = self.chance.choice([line.name.upper(), next(self.names)])
        line.sku = self.chance.choice([line.sku, line.sku, "", next(self.names)])

    def split(self, line):
        if line.quantity > 1:
            part = replace(line, quantity=1, discount=Decimal(0))
            part.tax = whole_coins(line.tax / line.quantity, self.currency)
            line.quantity, line.tax = line.quantity - 1, line.tax - part.tax
            self.lines.append(part)

    def merge(self, line):
        if others := [other for other in self.lines if other is not line]:
            other = self.chance.choice(others)
            self.lines = [kept for kept in self.lines if kept is not other]
            if other.unit_price == line.unit_price:
                line.quantity += other.quantity
                line.discount, line.tax = line.discount + other.discount, line.tax + other.tax
            else:  # into a bundle
                line.unit_price, line.quantity = line.total + other.total, 1
                line.discount = line.tax = Decimal(0)

    def reprice(self, line):
        line.unit_price = max(line.unit_price + self.coins(400) - 200 * self.coin, 99 * self.coin)

    def drop(self, line):
        self.lines = [kept for kept in self.lines if kept is not line] or self.lines

    def renumber(self, line):
        self.is_numbered = not self.is_numbered
