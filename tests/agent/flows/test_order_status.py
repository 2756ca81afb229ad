import pytest

from tests.agent.talk import Customer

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


def test_who_asks_again_is_offered_a_person(customer):
    assert "our team" not in customer.says(f"where is 1042? {EMAIL}")

    assert "our team" in customer.says("i never got it")
    assert customer.last["choices"] == ["Talk to a person"]
