import pytest

from tests.agent.flows.orders.requests import asks, now_at
from tests.agent.talk import Customer
from tests.shop.records import days_ago

EMAIL = "ann@example.com"


def test_a_shipped_order_comes_with_its_tracking_number_and_a_card(ann):
    ann.says("where is my order? | 我的订单到哪了？", "1043", EMAIL)

    assert ann.heard("has shipped | 已发货")
    assert ann.heard("ZX99")
    assert "card" in ann.last


def test_follow_ups_need_neither_number_nor_email_again(ann):
    ann.says("where is 1043? | 1043到哪了？", EMAIL)

    assert "ZX99" in ann.says("when will it arrive? | 那什么时候到？")
    ann.says("what about 1045? | 那1045呢？")
    assert ann.heard("still preparing | 正在备货")


@pytest.mark.parametrize("text", [f"where is 1042 {EMAIL}", "wheres my oder #1042, ANN@Example.com"])
def test_one_message_can_say_it_all(customer, text):
    assert "was delivered on" in customer.says(text)


def test_proving_one_order_opens_no_other_customers(customer):
    customer.says(f"where is 1043? {EMAIL}")

    assert "couldn't find" in customer.says("where is order 2001?")
    assert "Telescope" not in str(customer.turn.messages)


def test_a_signed_in_customer_picks_among_their_own_orders(shop):
    customer = Customer(shop, signed_email=EMAIL)

    customer.says("where is my order?")
    offered = {option["id"] for option in customer.last["picker"]["options"]}

    assert "1043" in offered
    assert "2001" not in offered
    assert "ZX99" in customer.says("the shipped one")


def test_who_asks_again_hears_something_new_and_is_offered_a_person(customer):
    first = asks(customer, "order_status", "where is 1043?")

    assert asks(customer, "order_status", "where is it?") != first
    assert "Talk to a person" in customer.last["choices"]


@pytest.mark.parametrize(("days", "outlook"), [(1, "should leave by"), (4, "should have left by")])
def test_an_unshipped_order_says_when_it_should_leave(customer, shop, days, outlook):
    shop.orders["1045"]["placed_on"] = days_ago(days)

    assert outlook in asks(customer, "order_status", "where is 1045?")


def test_a_late_parcel_is_called_late_and_asking_again_leads_to_the_claim(customer, shop):
    shop.orders["1043"]["placed_on"] = days_ago(20)

    assert "is late" in asks(customer, "order_status", "where is 1043?")
    assert "Order 1043 has not arrived" in customer.last["choices"]

    asks(customer, "order_status", "where is it?")
    assert now_at(customer) == ("order_problem", "remedy")


@pytest.mark.parametrize("words", ["i never got it", "可是我没收到啊"])
def test_delivered_but_not_here_leads_to_the_claim(customer, words):
    asks(customer, "order_status", "where is 1042?")
    asks(customer, "order_status", words)

    assert now_at(customer) == ("order_problem", "remedy")


def test_a_question_about_an_unshipped_order_is_no_complaint(customer):
    asks(customer, "order_status", "订单1045的茶叶还会照常发给我吗？")

    assert customer.statuses == [("order_status", "done")]
