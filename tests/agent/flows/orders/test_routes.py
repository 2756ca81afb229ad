import pytest

from agent.understanding.commands import Ask, Confirm
from tests.agent.flows.orders.requests import answers, asks, now_at
from tests.agent.talk import Operator
from tests.shop.records import days_ago


@pytest.mark.parametrize(
    ("flow", "status", "then"),
    [
        ("refund", "pending", ("cancel_order", "confirm")),
        ("refund", "shipped", ("order_problem", "remedy")),
        ("cancel_order", "shipped", ("order_problem", "remedy")),
        ("cancel_order", "delivered", ("refund", "reason")),
        ("exchange", "pending", ("change_order", "variant")),
        ("exchange", "shipped", ("order_problem", "remedy")),
        ("change_order", "shipped", ("order_problem", "remedy")),
        ("change_order", "delivered", ("exchange", "variant")),
    ],
)
def test_a_request_goes_to_what_the_orders_state_allows(customer, shop, flow, status, then):
    shop.orders["1046"]["status"] = status

    asks(customer, flow, "it's order 1046")

    assert now_at(customer) == then


@pytest.mark.parametrize("flow", ["refund", "cancel_order", "exchange", "change_order", "change_address"])
def test_a_cancelled_order_is_refused_with_a_next_step(customer, shop, flow):
    shop.orders["1046"]["status"] = "cancelled"

    asks(customer, flow, "it's order 1046")

    assert customer.last["choices"] == ["Where is my refund for order 1046?", "Talk to a person"]


@pytest.mark.parametrize(
    ("words", "flow"),
    [
        ("cancel the mug in order 1045", "change_order"),
        ("cancel 1045, the order with the mug", "cancel_order"),
        ("cancel everything in order 1045", "cancel_order"),
    ],
)
def test_cancelling_some_items_is_removing_them(customer, words, flow):
    asks(customer, "cancel_order", words)

    assert customer.case.flow.name == flow


def test_items_and_reason_are_carried_over(customer):
    reply = asks(customer, "cancel_order", "cancel the lamp from order 1044, it's broken")

    assert (now_at(customer), "$45.00" in reply) == (("refund", "confirm"), True)


def test_money_back_for_a_late_parcel_is_a_claim(customer, shop):
    shop.orders["1043"]["placed_on"] = days_ago(21)
    asks(customer, "order_status", "where is 1043?")

    asks(customer, "refund", "it's been three weeks, just refund it")

    assert now_at(customer) == ("order_problem", "confirm")


def test_who_insists_on_what_cannot_be_done_gets_a_person(customer):
    assert "refuse it at the door" in asks(customer, "cancel_order", "cancel 1043")

    answers(customer, "no, I want my money back now")

    assert customer.turn.wants_person


def test_an_exchange_that_waited_for_the_parcel_begins_when_it_has_come(customer, shop):
    shop.orders["1046"]["status"] = "shipped"
    asks(customer, "exchange", "exchange order 1046")
    answers(customer, "remind me")
    shop.orders["1046"]["status"] = "delivered"

    Operator(customer).signals("due")

    assert now_at(customer) == ("exchange", "variant")


def test_a_case_about_an_order_that_has_since_been_cancelled_ends(customer):
    asks(customer, "change_order", "change order 1045")
    asks(customer, "cancel_order", "no, cancel it")

    assert "closed your other request" in customer.commands(Confirm())
    assert customer.statuses == [("change_order", "cancelled"), ("cancel_order", "done")]


@pytest.mark.parametrize(
    ("term", "answer"), [("amount", "with any shipping"), ("sending_back", "nothing to send")]
)
def test_a_question_about_the_terms_leaves_the_question_open(customer, term, answer):
    asks(customer, "cancel_order", "cancel 1045")

    assert answer in customer.commands(Ask(question="?", term=term))
    assert now_at(customer) == ("cancel_order", "confirm")
