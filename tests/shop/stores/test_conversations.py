"""Customers of a connected store, through the real API and runner."""

import time

import jwt
import pytest

from tests.chat.in_process import Customer
from tests.shop.records import a_line, an_order, days_ago
from tests.shop.stores.stand_in import Answer

pytestmark = pytest.mark.usefixtures("database")


def test_a_new_store_needs_an_operator_and_no_turn_calls_it_more_than_twice(open_store, settings, operator):
    store, _ = open_store(an_order(lines=[a_line("Mug", "12.00")]))
    settings.STILLHERE_REVIEW_ALL, customer, calls = True, Customer(), []

    for words in [
        "Where is order 1042? My email is ann@example.com",
        "I want a refund, it arrived broken",
        "yes",
        None,
    ]:
        store.calls.clear()
        customer.says(words) if words else (operator.approves(customer), customer.waits())
        calls.append(len(store.calls))
        assert store.effects() == ([] if words else ["refund 12.00"])

    assert "has been paid" in customer.bubbles()[-1][1]
    assert 0 < min(calls) <= max(calls) <= 2


def test_in_an_outage_the_customer_is_not_told_that_there_is_no_such_order(open_store):
    store, _ = open_store(an_order(status="shipped", tracking="T1"))
    store.faults[store.READ] += [Answer(503, "Down")] * 4
    customer = Customer()

    customer.says("Where is order 1042? My email is ann@example.com")
    customer.waits_out_the_timers()

    said = " ".join(text for _, text in customer.bubbles())
    assert "https://carrier.example.com/T1" in said and "couldn't find" not in said


@pytest.mark.parametrize("platform", ["shopify"])
def test_an_order_that_is_too_old_to_see_is_not_denied(open_store):
    store, _ = open_store(an_order(placed_on=days_ago(70)))
    store.scopes.remove("read_all_orders")

    assert "last 60 days" in Customer().says("Where is order 1042? My email is ann@example.com")


def test_an_address_is_asked_for_and_confirmed_in_its_parts(open_store, settings):
    store, shop = open_store(an_order(status="pending"))
    identity = jwt.encode(
        {"email": "ann@example.com", "exp": time.time() + 600}, settings.STILLHERE_IDENTITY_SECRET
    )
    customer = Customer(identity=identity)

    assert "Postcode" in customer.says("Change the address of order 1042", "9 Elm Road, Austin, TX")
    customer.says("73301")
    assert ["State or province", "TX"] in [e for e in customer.events() if "card" in e["data"]][-1]["data"][
        "card"
    ]["rows"]
    customer.says("yes")

    assert shop.order("1042")["address"] == "9 Elm Road, Austin, TX 73301" and store.effects() == ["moved"]


@pytest.mark.parametrize("platform", ["woocommerce"])
def test_what_the_store_cannot_do_is_told_truthfully_and_listed_for_staff(open_store, supervisor):
    store, _ = open_store(an_order(lines=[a_line("Shirt", "25.00", sku="M")]))
    customer = Customer()

    reply = customer.says("Exchange the shirt in order 1042 for size L. My email is ann@example.com", "yes")

    assert "passed it to our team" in reply and customer.standing()["with_team"]
    assert f"{store.url}/wp-admin/post.php?post=1042" in supervisor.reads("stores/task/")
    assert "<b>1</b> Refunds and other tasks" in supervisor.reads("")
