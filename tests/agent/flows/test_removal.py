from decimal import Decimal

import pytest

from agent.ports.shop import Unsupported
from tests.agent.flows.wardrobe import Chooser
from tests.agent.talk import Operator


@pytest.fixture
def customer():
    return Chooser.of("change_order", "3 Mug, Shirt, Leather belt")


@pytest.mark.parametrize(
    ("messages", "proposed"),
    [
        (["remove the belt from order 5001"], "-1 Leather belt"),
        (["take the belt and two mugs off"], "-1 Leather belt, -2 Mug"),
        (["I only need one of the mugs"], "-2 Mug"),
        (["change the quantity to 2"], "-1 Mug"),
        (["keep only the shirt"], "-3 Mug, -1 Leather belt"),
        (["cancel just the belt, I still want the shirt and mugs"], "-1 Leather belt"),
        (["皮带不要了"], "-1 Leather belt"),
        (["杯子只要一个"], "-2 Mug"),
        (["I'd like to remove an item", "the shirt"], "-1 Shirt"),
        (["remove the belt", "the shirt too"], "-1 Leather belt, -1 Shirt"),
        (["remove the belt and the shirt", "keep the shirt"], "-1 Leather belt"),
        (["change the shirt", "just remove it"], "-1 Shirt"),
        (["I don't want the blue shirt, make it red"], "Shirt:red:S"),
        (["drop the belt and make the shirt red"], "Shirt:red:S, -1 Leather belt"),
    ],
)
def test_what_is_taken_off(customer, messages, proposed):
    customer.says(*messages)

    assert customer.proposed == proposed


def test_it_pays_back_once_and_only_after_the_yes(customer):
    assert "get $40.00 back" in customer.says("I only need one mug")
    assert customer.shop.refunds == []

    assert "taken 2 × Mug" in customer.says("yes")
    customer.again()
    assert customer.shop.refunds == [("5001", Decimal(40))]


def test_a_removal_and_a_swap_are_one_confirmation(customer):
    assert "get $17.00 back" in customer.says("remove the belt and make the shirt red")

    assert "$3.00 more to pay" in customer.says("yes")
    assert customer.shop.refunds == [("5001", Decimal(20))]


def test_it_says_which_half_was_done(customer):
    customer.says("remove the belt and make the shirt red")
    customer.shop.catalogue["Shirt:red:S"]["stock"] = 0

    reply = customer.says("yes")

    assert "taken Leather belt off" in reply and "could not swap" in reply


def test_removing_everything_goes_on_as_a_cancellation(customer):
    assert "cancel the whole" in customer.says("remove the mugs and the belt", "and the shirt too")

    customer.says("yes")
    assert customer.shop.orders["5001"]["status"] == "cancelled"


def test_a_stale_order_waits_for_an_operator(customer):
    customer.shop.orders["5001"]["stale"] = True
    customer.says("remove the belt", "yes")
    assert customer.shop.refunds == []

    Operator(customer).approves()
    assert customer.shop.refunds == [("5001", Decimal(20))]


def test_a_shop_that_cannot_remove_items_leaves_it_to_the_team(customer):
    def remove_items(*arguments):
        raise Unsupported

    customer.shop.remove_items = remove_items

    assert "our team can" in customer.says("remove the belt", "yes")
    assert "take Leather belt off order 5001" in str(customer.case.state["said"][-1]["handover"])


@pytest.mark.parametrize("words", ["can I add another mug", "再加一个杯子"])
def test_adding_an_item_is_declined_with_a_next_step(customer, words):
    customer.says(words)

    assert customer.case.status == "declined" and "5001" in customer.last["choices"][0]


def test_a_price_difference_is_not_offered_as_an_item():
    customer = Chooser.of("change_order", "Shirt:red:L, Mug")
    customer.says("the shirt to blue", "yes")
    customer.reports = {}

    customer.says("change something")

    assert customer.offered == ["Shirt (blue, L)", "Mug (white)"]
