"""Whatever happens to an order, it never pays back more than it took, and it pays what was agreed."""

from collections import Counter
from functools import partial
from itertools import cycle
from random import Random

import pytest

from agent.ports.shop import refundable
from shop import models
from shop.backends.builtin import BuiltinShop
from shop.backends.builtin.marks import mark_collected
from shop.backends.in_memory import InMemoryShop
from shop.backends.remote.server import ShopApplication
from tests.shop.money.order_file import CURRENCIES, OrderFile, shirts
from tests.shop.money.requests import POSSIBLE, AtThePort, InTheChat, choose
from tests.shop.random_orders import refunded
from tests.shop.records import store
from tests.shop.remote_shop import SECRET, remote_shop

EVERY_KIND = {kind for kinds in POSSIBLE.values() for kind in kinds}


class History:
    """One order's life, with books of its own that owe nothing to the shop's arithmetic."""

    def __init__(self, file, shop, customer, done):
        self.chance, self.file, self.shop, self.customer, self.done = file.chance, file, shop, customer, done
        self.paid, self.paid_back, self.waiting = file.total, 0, []

    @property
    def order(self):
        return self.shop.order(self.file.number)

    def live(self, steps, *events):
        for _ in range(steps):
            self.chance.choice([self.ask, self.ask, self.carry_out, self.carry_out, *events])()
            self.check()
        while self.waiting:
            self.carry_out()
            self.check()

    def ask(self):
        if request := choose(self.chance, self.order):
            self.waiting.append((request[0], self.customer.ask(self.order, *request)))

    def carry_out(self):
        if not self.waiting:
            return
        kind, carry_out = self.waiting.pop(self.chance.randrange(len(self.waiting)))
        before, agreed = refunded(self.order), carry_out()
        paid_back = refunded(self.order) - before
        if agreed is None:
            assert paid_back == 0
        else:
            # Only a refund that another has robbed of a line's odd coin may be short of it.
            assert 0 <= max(agreed, 0) - paid_back <= (self.file.coin if kind == "refund" else 0)
            self.done[kind] += 1
        self.paid_back += paid_back

    def import_again(self):
        self.paid += self.file.change()
        self.file.save()
        self.done["import"] += 1

    def move_on(self):
        """Files can be out of date, so an order may also seem to go back."""
        self.file.status = self.chance.choice(["pending", "shipped", "delivered", "delivered"])
        self.file.save()

    def collect(self, operator):
        for charge in models.Charge.objects.filter(order__number=self.file.number):
            if mark_collected(charge, operator):
                self.paid += charge.amount
                self.done["collect"] += 1

    def check(self):
        order = self.order
        assert refunded(order) == self.paid_back <= self.paid
        assert self.paid_back + refundable(order) <= self.paid
        if order["status"] != "cancelled":
            # The cap alone would let one item be refunded twice, at the cost of another.
            assert (
                self.paid_back <= self.paid - self.file.anchor.total + len(order["refunds"]) * self.file.coin
            )


def live_with_imports(customer_class, operator, orders):
    """Takes orders in each currency from pending to delivered. Gives what was carried out, by kind."""
    shop, done = BuiltinShop(), Counter()
    store(products=shirts())
    for number, currency in zip(range(5001, 5001 + orders), cycle(CURRENCIES)):
        file = OrderFile(Random(number), str(number), currency)
        history = History(file, shop, customer_class(file.chance, shop), done)
        collect = partial(history.collect, operator)
        for file.status, steps in [("pending", 8), ("shipped", 3), ("delivered", 12)]:
            file.save()
            history.live(steps, history.import_again, collect)
        history.live(6, history.import_again, history.move_on)
    return done


def test_the_built_in_shop_through_imports(admin_user):
    done = live_with_imports(AtThePort, admin_user, orders=12)

    assert set(done) == EVERY_KIND | {"import", "collect"}


@pytest.mark.django_db(transaction=True)  # LangGraph may run a step in another thread
def test_the_flows_through_imports(admin_user):
    done = live_with_imports(InTheChat, admin_user, orders=9)

    assert set(done) >= {"import", "refund", "change", "remove", "exchange", "claim", "replace"}, done


@pytest.mark.parametrize("currency", CURRENCIES)
def test_the_in_memory_shop_through_the_remote_protocol(currency):
    chance, done = Random(currency), Counter()
    files = [OrderFile(chance, str(number), currency) for number in range(8)]
    with remote_shop(ShopApplication(InMemoryShop([f.as_order() for f in files], shirts()), SECRET)) as shop:
        for file in files:
            history = History(file, shop, AtThePort(chance, shop), done)
            history.live(14)
            if history.order["status"] == "cancelled":
                assert history.paid_back == history.paid

    assert set(done) >= {"refund", "change", "remove", "exchange"}
