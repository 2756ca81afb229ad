from decimal import Decimal as D

import pytest
from django.core.management import call_command
from django.test import Client

from agent.flows.orders.deadlines import Deadlines
from agent.ports.shop import line_total, order_total
from shop import models
from shop.backends.builtin import BuiltinShop
from shop.demo.orders import SAMPLES
from tests.shop.records import a_product, an_order, days_ago, store

pytestmark = pytest.mark.django_db
shop = BuiltinShop()


@pytest.fixture(autouse=True)
def demo(settings):
    settings.STILLHERE_DEMO = settings.STILLHERE_RATE_LIMITS = True


def ask(client, **body):
    return client.post("/demo/orders", body, content_type="application/json")


def test_loading_again_changes_nothing_but_a_new_currency(settings):
    call_command("load_demo")
    first = list(models.Product.objects.values())
    call_command("load_demo")
    assert list(models.Product.objects.values()) == first

    settings.STILLHERE_CURRENCY = "JPY"
    call_command("load_demo")
    assert str(shop.variants("DEMO-LT01")[0]["price"]) == "44850"


def test_the_demo_gives_way_to_the_shops_own_products():
    call_command("load_demo")
    assert "Laptops" in shop.categories()

    store(products=[a_product("MUG", "Fennick Mug", "9", category="Ours")])

    assert shop.categories() == ["Ours"]
    assert [product["sku"] for product in shop.products(words=["mug"]) + shop.variants("MUG")] == ["MUG"] * 2


@pytest.mark.parametrize(("currency", "limit"), [("USD", 50), ("USD", 200), ("CNY", 50), ("JPY", 50)])
def test_the_orders_are_what_their_hints_say(client, settings, currency, limit):
    settings.STILLHERE_CURRENCY, settings.STILLHERE_REFUND_AUTO_LIMIT = currency, D(limit)

    answer = ask(client).json()

    large, small, shipped, pending, jacket, late, _ = (shop.order(order["id"]) for order in answer["orders"])
    assert late["placed_on"] < days_ago(Deadlines().late_after_days) < shipped["placed_on"]
    assert len(large["lines"]) > 1 and all(line_total(line) > limit for line in large["lines"])
    assert 0 < line_total(small["lines"][0]) <= limit
    assert (shipped["status"], pending["status"]) == ("shipped", "pending")
    assert jacket["lines"][0]["options"] == {"colour": "blue", "size": "M"}
    for order in answer["orders"]:
        assert all(order["id"] in text and answer["email"] in text for text in order["message"].values())


def test_a_visitor_keeps_their_orders_until_they_ask_for_fresh_ones(client):
    first = ask(client).json()

    assert ask(client).json() == first
    assert ask(Client()).json()["email"] != first["email"]
    assert ask(client, fresh=True).json()["email"] != first["email"]


def test_old_demo_orders_are_cleared_away_unless_something_was_done_to_them(client):
    pending = shop.order(ask(client).json()["orders"][3]["id"])
    shelves = shop.products()
    shop.cancel("k", pending["id"], order_total(pending), "")
    store([an_order("1042")])
    models.Order.objects.update(placed_on=days_ago(30))

    ask(Client())

    old = models.Order.objects.filter(placed_on=days_ago(30))
    assert {order.number for order in old} == {"1042", pending["id"]}
    assert shop.products() == shelves
    assert shop.order(ask(client).json()["orders"][0]["id"])


def test_there_is_a_limit_for_each_visitor_and_for_all(client, monkeypatch):
    monkeypatch.setattr("shop.demo.views.MOST_SETS_A_DAY", 2)
    monkeypatch.setattr("shop.demo.visitors.MOST_ORDERS", 3 * len(SAMPLES))

    assert [ask(client, fresh=True).status_code for _ in range(3)] == [200, 200, 429]
    assert [ask(Client()).status_code for _ in range(2)] == [200, 429]
    assert ask(client).status_code == 200


def test_bad_requests_place_no_orders(client):
    assert ask(Client(enforce_csrf_checks=True)).status_code == 403
    assert client.get("/demo/orders").status_code == 405
    for body in ["{", "[]", '{"fresh": "no"}', b"\xff"]:
        assert client.post("/demo/orders", body, content_type="application/json").status_code == 400
    assert not models.Order.objects.exists()


def test_with_the_demo_off_nothing_of_it_is_found(client, settings):
    answer = ask(client).json()
    settings.STILLHERE_DEMO = False

    assert ask(client).status_code == 404
    assert shop.order(answer["orders"][0]["id"]) is None
    assert shop.orders_of(answer["email"]) == shop.products() == []
