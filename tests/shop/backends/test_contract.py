"""What the port promises, held against every implementation."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from decimal import Decimal as D
from random import Random
from threading import Barrier

import pytest
from django.db import connection

from agent.ports.shop import (
    Refused,
    Unsupported,
    is_item,
    line_total,
    order_total,
    paid_for,
    refund_for,
    refundable,
)
from shop.backends.builtin import BuiltinShop
from shop.backends.in_memory import InMemoryShop
from shop.backends.remote.server import ShopApplication
from shop.stores import catalogue
from tests.shop.random_orders import VARIANTS, a_random_order, do_something, refunded
from tests.shop.records import a_line, a_product, an_order, days_ago, store
from tests.shop.remote_shop import SECRET, remote_shop
from tests.shop.stores import STAND_INS
from tests.shop.stores.connecting import connect

PRODUCTS = [
    a_product("S", "Shirt", "20.00", category="Clothes", attributes={"size": "S", "cloth": "linen"}),
    a_product("M", "Shirt", "25.00", category="Clothes", attributes={"size": "M", "cloth": "linen"}),
    a_product("L", "Shirt", "32.00", category="Clothes", attributes={"size": "L", "cloth": "linen"}, stock=1),
    a_product("EURO", "Shirt", "25.00", currency="EUR", attributes={"cloth": "linen"}),
    a_product("MUG", "Mug", "25.00", category="Kitchen", stock=0),
    a_product("NB", "轻薄笔记本", "900", category="电脑", attributes={"用途": "游戏"}),
]


def shirts(id="1042", quantity=3, **fields):
    """Three cost 70.00, which does not divide, and 5.00 for shipping."""
    line = a_line("Shirt", "25.00", sku="M", quantity=quantity, discount="9.00", tax="4.00")
    return an_order(id, lines=[line], shipping="5.00", **fields)


def units(quantity, id="1"):
    return [{"id": id, "quantity": quantity}]


def swap(quantity, sku, id="1"):
    return [{"id": id, "quantity": quantity, "sku": sku}]


def stock(shop):
    return {product["sku"]: product["stock"] for product in shop.variants("M") if product["sku"] != "EURO"}


def refused(reason):
    return pytest.raises(Refused, match=reason)


OUR_RULES = ["in_memory", pytest.param("builtin", marks=pytest.mark.django_db), "remote"]
STORES = [pytest.param(name, marks=pytest.mark.django_db) for name in STAND_INS]
# A store has one currency and sums of its own, and lacks some operations. See tests/shop/stores.
not_on_stores = pytest.mark.parametrize("shop_with", OUR_RULES, indirect=True)


class Recounted:
    """A store's port, whose copy of the stock is fresh, as it is once a worker has done its chores."""

    def __init__(self, shop):
        self.shop = shop

    def __getattr__(self, name):
        if name == "variants":
            catalogue.copy_products(self.shop.platform)
        return getattr(self.shop, name)


@pytest.fixture(params=OUR_RULES + STORES)
def shop_with(request):
    def open_shop(*orders, products=PRODUCTS):
        if request.param in STAND_INS:
            settings = request.getfixturevalue("settings")
            in_dollars = [product for product in products if product["currency"] == "USD"]
            return Recounted(connect(servers, settings, request.param, orders, in_dollars)[1])
        if request.param == "builtin":
            store(orders, products)
            return BuiltinShop()
        shop = InMemoryShop(orders, products)
        if request.param == "remote":
            return servers.enter_context(remote_shop(ShopApplication(shop, SECRET)))
        return shop

    with ExitStack() as servers:
        yield open_shop


@not_on_stores
def test_an_order_comes_back_whole_however_its_number_is_spelt(shop_with):
    order = shirts("W42", tracking="T1", stale=True)
    shop = shop_with(order)
    order["lines"][0]["options"] = {"size": "M"}

    assert shop.order(" #w42") == order
    assert str(shop.order("W42")["shipping"]) == "5.00"


def test_a_credit_line_is_opened_once_for_its_key(shop_with):
    shop = shop_with()

    first, again, other = (shop.open_credit(key, "ann@example.com", D(600), "USD", 6) for key in "aab")

    assert first == again != other


def test_garbage_finds_nothing(shop_with):
    shop = shop_with(shirts(), shirts("1043", email=""))
    for garbage in ["", "#", "10\x0042", "\ud800", "1" * 8000, "%", "../1042", "' OR 1=1"]:
        assert shop.order(garbage) is None
        assert shop.orders_of(garbage) == shop.variants(garbage) == shop.products(words=[garbage]) == []
        with refused("unknown_order"):
            shop.cancel("k", garbage, D(1), "")


def test_a_customer_gets_their_twenty_newest_orders(shop_with):
    theirs = [an_order(str(age), placed_on=days_ago(age)) for age in [*range(10, 22), *range(10)]]
    shop = shop_with(*theirs, an_order("bob", email="bob@example.com", placed_on=days_ago(0)))

    assert [int(order["id"].lstrip("#")) for order in shop.orders_of("Ann@Example.com")] == list(range(20))


def test_searches_offer_only_what_is_in_stock(shop_with):
    shop = shop_with()

    def found(**query):
        return [product["sku"] for product in shop.products(**query)]

    assert shop.categories() == ["Clothes", "电脑"]
    [mug] = shop.variants("MUG")
    assert {name: mug[name] for name in PRODUCTS[4]} | {"attributes": {}} == PRODUCTS[4]
    assert found(words=["mug"]) == []
    assert found(category="clothes", max_price=D(25)) == ["S", "M"]
    assert found(words=["LINEN"]) == ["S", "M", "L", *["EURO"] * (not isinstance(shop, Recounted))]
    assert found(words=["shirt", "笔记本", "游戏"])[:2] == ["NB", "S"]
    assert found(words=["电脑"]) == ["NB"]


def test_a_search_gives_at_most_200(shop_with):
    shop = shop_with(products=[a_product(str(n), "Sock", "1") for n in range(201)])
    assert len(shop.products()) == 200


def test_listings_hold_what_is_sold_out_and_come_in_pages(shop_with):
    socks = [a_product(str(n), "Sock", str(300 - n), stock=n % 2) for n in range(201)]
    shop = shop_with(products=socks)

    first, second = (shop.listings(words=["sock"], cheapest_first=True, offset=at) for at in (0, 200))

    assert [product["sku"] for product in first + second] == [sock["sku"] for sock in reversed(socks)]
    assert [product["sku"] for product in shop.listings(max_price=D(100))] == ["200"]
    assert shop.listings(category="Hats") == []


def test_refunds_of_single_units_add_up_to_what_was_paid(shop_with):
    shop = shop_with(shirts())
    for key, amount in enumerate(["23.33", "23.33", "23.34"]):
        refund = shop.refund(str(key), "1042", units(1), D(amount), "")
        assert (str(refund["amount"]), refund["status"]) == (
            amount,
            "paid" if isinstance(shop, Recounted) else "issued",
        )

    assert len(shop.order("1042")["refunds"]) == 3
    with refused("already_returned"):
        shop.refund("4", "1042", units(1), D("0.01"), "")


def test_what_is_refused_changes_nothing(shop_with):
    earlier = {"id": "R", "amount": D(60), "currency": "USD", "status": "paid", "issued_on": days_ago(1)}
    shop = shop_with(shirts(), shirts("P", status="pending"), shirts("R", refunds=[earlier]))
    before = shop.orders_of("ann@example.com"), stock(shop)

    for reason, effect, *arguments in [
        ("wrong_status", shop.refund, "P", units(1), D(1), ""),
        ("already_returned", shop.refund, "1042", units(4), D(1), ""),
        ("already_returned", shop.refund, "1042", units(2) + units(2), D(1), ""),
        ("already_returned", shop.refund, "1042", units(-1), D(1), ""),
        ("already_returned", shop.refund, "1042", units(1, "9"), D(1), ""),
        ("already_returned", shop.refund, "1042", [], D(1), ""),
        ("amount_changed", shop.refund, "1042", units(1), D("23.35"), ""),
        ("amount_changed", shop.refund, "1042", units(1), D("-1"), ""),
        ("amount_changed", shop.refund, "1042", units(1), D("1.005"), ""),
        ("amount_changed", shop.refund, "R", units(1), D("15.01"), ""),
        ("wrong_status", shop.cancel, "1042", D(75), ""),
        ("amount_changed", shop.cancel, "P", D(70), ""),
        ("amount_changed", shop.cancel, "P", D("75.01"), ""),
        ("wrong_status", shop.change_items, "1042", swap(1, "S"), D(-5)),
        ("amount_changed", shop.change_items, "P", swap(1, "L"), D(6)),
        ("out_of_stock", shop.change_items, "P", swap(2, "L"), D(14)),
        ("out_of_stock", shop.change_items, "P", swap(1, "NB"), D(875)),
        ("out_of_stock", shop.change_items, "P", swap(1, "EURO"), D(0)),
        ("wrong_status", shop.exchange, "P", swap(1, "S"), D(-5)),
        ("out_of_stock", shop.exchange, "1042", swap(1, "L") + swap(1, "L"), D(14)),
        ("amount_changed", shop.exchange, "1042", swap(1, "S"), D(-6)),
        ("wrong_status", shop.change_address, "1042", "Elsewhere"),
        ("wrong_status", shop.remove_items, "1042", units(1), D("23.33")),
        ("already_returned", shop.remove_items, "P", units(4), D(75)),
        ("amount_changed", shop.remove_items, "P", units(1), D(20)),
        ("amount_changed", shop.remove_items, "P", units(1), D(25)),
        ("amount_changed", shop.remove_items, "P", units(3), D(70)),
        ("wrong_status", shop.compensate, "P", units(1), D(1), ""),
        ("amount_changed", shop.compensate, "1042", units(1), D(25), ""),
        ("amount_changed", shop.compensate, "1042", [], D("75.01"), ""),
        ("amount_changed", shop.compensate, "1042", [], D(0), ""),
        ("amount_changed", shop.compensate, "R", units(3), D(16), ""),
        ("wrong_status", shop.replace, "P", units(1), ""),
        ("already_returned", shop.replace, "1042", units(4), ""),
    ]:
        with refused(reason):
            effect("k", *arguments)

    assert (shop.orders_of("ann@example.com"), stock(shop)) == before
    assert shop.refund("k", "1042", units(1), D(20), "")["amount"] == 20


def test_a_known_key_repeats_its_first_answer(shop_with):
    shop = shop_with(shirts(), shirts("P", status="pending"))

    def answer(effect, *arguments):
        try:
            return effect(*arguments)
        except Unsupported:
            assert isinstance(shop, Recounted)
            return "left to staff"

    def do_everything():
        answers = [
            answer(shop.refund, "a", "1042", units(1), D(20), ""),
            answer(shop.exchange, "b", "1042", swap(1, "L"), D(7)),
            answer(shop.change_address, "c", "P", "2 Other Road, Austin, TX 73301"),
            answer(shop.change_items, "d", "P", swap(1, "S"), D(-5)),
            answer(shop.remove_items, "f", "P", units(1), D("23.33")),
        ]
        left.append(refundable(shop.order("P")))
        return [
            *answers,
            answer(shop.cancel, "e", "P", left[0], ""),
            answer(shop.compensate, "g", "1042", [], D(2), ""),
            answer(shop.replace, "h", "1042", units(1), ""),
        ], (shop.orders_of("ann@example.com"), stock(shop))

    left = []
    assert do_everything() == do_everything()
    assert shop.order("P")["address"] == "2 Other Road, Austin, TX 73301"


def test_cancelling_refunds_shipping_too_and_restocks(shop_with):
    shop = shop_with(shirts(status="pending"))

    assert shop.cancel("k", "1042", D(75), "")["refund"]["amount"] == 75
    assert shop.order("1042")["status"] == "cancelled"
    assert stock(shop) == {"S": 10, "M": 13, "L": 1}


@not_on_stores
def test_a_change_to_a_cheaper_variant_splits_the_line_and_refunds_the_difference(shop_with):
    shop = shop_with(shirts(status="pending"))

    settlement = shop.change_items("k", "1042", swap(1, "S"), D(-5))

    order = shop.order("1042")
    assert (settlement["refund"]["amount"], settlement["due"]) == (5, 0)
    assert [
        (line["sku"], line["quantity"], line["refunded"], line_total(line)) for line in order["lines"]
    ] == [
        ("M", 2, 0, D("46.67")),
        ("S", 1, 0, D("18.33")),
        ("", 1, 1, D(5)),
    ]
    assert stock(shop) == {"S": 9, "M": 11, "L": 1}
    assert shop.cancel("c", "1042", order_total(order) - 5, "")["refund"]["amount"] == 70
    assert stock(shop) == {"S": 10, "M": 13, "L": 1}


@not_on_stores
def test_a_difference_that_was_never_collected_is_never_refunded(shop_with):
    shop = shop_with(shirts(status="pending"))

    assert shop.change_items("a", "1042", swap(1, "L"), D(7)) == {"refund": None, "due": 7}
    large = shop.order("1042")["lines"][1]
    assert paid_for(large, 1, "USD") == D("23.33")
    assert shop.change_items("b", "1042", swap(1, "M", large["id"]), D(-7)) == {"refund": None, "due": 0}
    assert shop.cancel("c", "1042", D(75), "")["refund"]["amount"] == 75


@not_on_stores
def test_exchanged_units_take_stock_and_cannot_be_refunded(shop_with):
    shop = shop_with(shirts())

    settlement = shop.exchange("k", "1042", swap(2, "S") + swap(1, "L"), D(-3))

    assert settlement["refund"]["amount"] == 3
    assert stock(shop) == {"S": 8, "M": 10, "L": 0}
    with refused("already_returned"):
        shop.refund("r", "1042", units(1), D(1), "")


@not_on_stores
def test_removed_items_are_paid_back_and_restocked_and_the_last_of_them_cancels(shop_with):
    shop = shop_with(shirts(status="pending"))

    assert shop.remove_items("a", "1042", units(1), D("23.33"))["refund"]["amount"] == D("23.33")
    assert (shop.order("1042")["status"], stock(shop)["M"]) == ("pending", 11)

    shop.change_items("b", "1042", swap(2, "S"), D(-10))
    order = shop.order("1042")
    assert [is_item(line) for line in order["lines"]] == [True, True, False]
    rest = units(2, order["lines"][1]["id"])
    shop.remove_items("c", "1042", rest, refund_for(order, rest, shipping=True))

    assert (shop.order("1042")["status"], refunded(shop.order("1042"))) == ("cancelled", 75)
    assert stock(shop) == {"S": 10, "M": 13, "L": 1}


def test_removing_the_last_item_cancels_and_pays_back_the_shipping(shop_with):
    shop = shop_with(shirts(status="pending"))

    assert shop.remove_items("a", "1042", units(1), D("23.33"))["refund"]["amount"] == D("23.33")
    assert (shop.order("1042")["status"], stock(shop)["M"]) == ("pending", 11)
    assert shop.remove_items("b", "1042", units(2), D("51.67"))["refund"]["amount"] == D("51.67")
    assert (shop.order("1042")["status"], refunded(shop.order("1042")), stock(shop)["M"]) == (
        "cancelled",
        75,
        13,
    )


def test_a_lost_parcel_is_paid_back_with_its_shipping_and_only_once(shop_with):
    shop = shop_with(shirts(status="shipped"))

    assert shop.compensate("a", "1042", units(3), D(75), "lost")["amount"] == 75
    assert stock(shop)["M"] == 10
    with refused("already_returned"):
        shop.replace("b", "1042", units(1), "lost")
    with refused("amount_changed"):
        shop.compensate("c", "1042", [], D("0.01"), "charged twice")


def test_a_wrong_charge_leaves_that_much_less_to_pay_back(shop_with):
    shop = shop_with(shirts())

    shop.compensate("a", "1042", [], D(30), "charged too much")

    assert refund_for(shop.order("1042"), units(3)) == 45
    with refused("amount_changed"):
        shop.refund("b", "1042", units(3), D(70), "")


@pytest.mark.parametrize("status", ["shipped", "delivered"])
@not_on_stores
def test_a_replacement_takes_stock_and_moves_no_money(shop_with, status):
    lines = [a_line("Shirt", "9", sku="M"), a_line("Mug", "9", sku="MUG"), a_line("Card", "1", sku="")]
    shop = shop_with(an_order(lines=lines, status=status))

    shop.replace("a", "1042", units(1) + units(1, "3"), "broken")

    assert (shop.order("1042")["refunds"], stock(shop)["M"]) == ([], 9)
    with refused("already_returned"):
        shop.compensate("b", "1042", units(1), D(9), "broken")
    with refused("out_of_stock"):
        shop.replace("c", "1042", units(1, "2"), "broken")


def at_once(effect, times=6):
    """What each of several simultaneous calls gave: its answer, or the reason for its refusal."""
    start = Barrier(times)

    def attempt(n):
        start.wait()
        try:
            return effect(str(n))
        except Refused as refusal:
            return refusal.reason
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(attempt, range(times)))


@pytest.mark.parametrize(
    "shop_with",
    ["in_memory", pytest.param("builtin", marks=pytest.mark.django_db(transaction=True)), "remote"],
    indirect=True,
)
def test_racing_effects_act_once(shop_with):
    shop = shop_with(shirts("same"), shirts("rival"), *[shirts(str(n)) for n in range(6)])

    retries = at_once(lambda n: shop.refund("one key", "same", units(1), D(20), ""))
    rivals = at_once(lambda n: shop.refund(f"rival {n}", "rival", units(3), D(70), ""))
    last_one = at_once(lambda n: shop.exchange(f"last {n}", n, swap(1, "L"), D(7)))

    assert retries == shop.order("same")["refunds"] * 6
    assert (rivals.count("already_returned"), len(shop.order("rival")["refunds"])) == (5, 1)
    assert (last_one.count("out_of_stock"), stock(shop)["L"]) == (5, 0)


@pytest.mark.parametrize("status", ["pending", "delivered"])
def test_refunds_never_exceed_what_was_paid(shop_with, status):
    chance = Random(status)
    orders = [a_random_order(chance, str(n), status) for n in range(10)]
    shop = shop_with(*orders, products=VARIANTS)

    for order in orders:
        for step in range(6):
            with suppress(Refused):
                do_something(chance, shop, f"{order['id']}:{step}", shop.order(order["id"]))
        now = shop.order(order["id"])
        assert refunded(now) <= order_total(now) == order_total(order)
        if status == "pending":
            shop.cancel(order["id"], order["id"], order_total(now) - refunded(now), "")
            assert refunded(shop.order(order["id"])) == order_total(order)
    assert sum(len(shop.order(order["id"])["refunds"]) for order in orders) >= len(orders)
