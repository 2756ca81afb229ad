from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from agent.ports import Policy
from agent.ports.shop import Shop
from agent.understanding.commands import Confirm, Give
from tests.agent.flows.orders.requests import ANN, answers, asks, now_at, offered
from tests.agent.talk import Customer, Operator
from tests.shop.records import days_ago


def complains(customer, words):
    return asks(customer, "order_problem", words)


@pytest.fixture
def late(shop):
    shop.orders["1043"] |= {"placed_on": days_ago(21), "shipping": Decimal("4.00")}


@pytest.mark.parametrize(
    "said",
    [
        ["I have a problem", "1044", ANN, "it's missing an item", "the lamp", "my money back"],
        ["我的订单有问题", "1044", ANN, "少发了一件", "第二个", "退钱吧"],
    ],
)
def test_it_asks_for_each_value_in_turn_and_pays_once_after_an_operator(customer, operator, shop, said):
    complains(customer, said[0])
    for asked, answer in zip(["order", "email", "problem", "items", "remedy"], said[1:], strict=True):
        assert customer.case.asking == asked
        answers(customer, answer)
    customer.commands(Confirm())
    assert (customer.case.status, shop.refunds) == ("awaiting_approval", [])

    operator.approves()
    customer.again()

    assert shop.refunds == [("1044", Decimal("45.00"))]


@pytest.mark.parametrize(
    ("words", "items"),
    [
        ("order 1044 came but the lamp is missing, please refund", ["2"]),
        ("order 1044: I got the mugs but not the lamp. I want my money back", ["2"]),
        ("order 1044 never arrived, refund it", ["1", "2"]),
    ],
)
def test_what_the_first_message_says_is_not_asked(customer, words, items):
    complains(customer, words)

    assert now_at(customer) == ("order_problem", "confirm")
    assert [units["id"] for units in customer.case.state["items"]] == items


def test_what_did_come_is_not_taken_for_what_is_missing(customer):
    complains(customer, "order 1044: only the lamp arrived")

    assert customer.case.asking == "items"


def test_what_is_missing_is_worked_out_from_how_many_came(customer):
    complains(customer, "order 1044: only got 2 mugs not 3")

    assert customer.case.state["items"] == [{"id": "1", "quantity": 1}]


@pytest.mark.parametrize("opening", ["refund 1046, it never arrived", "refund 1046"])
def test_a_small_refund_for_what_never_came_still_needs_an_operator(customer, shop, opening):
    asks(customer, "refund", opening)
    if customer.case.asking == "reason":
        answers(customer, "I never received it")
    customer.commands(Confirm())

    assert (now_at(customer), shop.refunds) == (("order_problem", "awaiting_approval"), [])


def test_a_lost_parcel_pays_back_its_shipping_and_an_operator_may_pay_less(customer, operator, shop, late):
    assert "$133.00" in complains(customer, "1043 still hasn't come, I want a refund")
    customer.commands(Confirm())

    assert "approved part" in operator.approves("100")
    assert shop.refunds == [("1043", Decimal(100))]


def test_a_replacement_is_sent_once(customer, operator, shop):
    assert "photo" in complains(customer, "the shirt in order 1046 is torn")
    answers(customer, "send me a new one")
    customer.commands(Confirm())
    assert not shop.sent

    operator.approves()
    customer.again()

    assert (len(shop.sent), shop.refunds) == (1, [])


def test_what_has_sold_out_is_not_offered_again(customer, shop):
    shop.orders["1046"]["lines"][0]["sku"] = "TS-YM"

    assert "sold out" in complains(customer, "order 1046 arrived damaged, send a replacement")
    assert offered(customer) == ["refund", "team"]


def test_faulty_goods_come_back_before_their_replacement_where_the_owner_says_so(shop):
    customer = Customer(shop, policy=Policy(return_instructions="Post it to 5 Dock Road."))
    complains(customer, "order 1046 arrived damaged, send a replacement")
    customer.commands(Confirm())

    assert ("5 Dock Road" in Operator(customer).approves(), len(shop.sent)) == (True, 0)
    Operator(customer).signals("parcel_received")
    assert len(shop.sent) == 1


def test_money_back_for_broken_goods_is_an_ordinary_refund(customer, shop):
    complains(customer, "order 1044, the lamp came smashed")
    answers(customer, "money back")
    customer.commands(Confirm())

    assert (now_at(customer), shop.refunds) == (("refund", "done"), [("1044", Decimal("45.00"))])


def test_changing_the_reason_to_never_came_makes_it_a_claim_again(customer):
    complains(customer, "order 1046 came torn, I want my money back")
    customer.commands(Give(name="reason", text="in fact it never arrived"))

    assert now_at(customer) == ("order_problem", "confirm")


def test_two_conversations_cannot_both_claim_the_same_parcel(customer, shop):
    both = [customer, customer.elsewhere()]
    for tab in both:
        complains(tab, "1042 never arrived, I want a refund")
    for tab in both:
        tab.commands(Confirm())

    assert [tab.case.status for tab in both] == ["awaiting_approval", "declined"]


@pytest.mark.parametrize("flow", ["order_problem", "refund", "order_status"])
def test_a_double_charge_goes_to_the_team(customer, shop, flow):
    assert "$81.00" in asks(customer, flow, "I was charged twice for 1044")
    assert (customer.turn.wants_person, shop.refunds) == (True, [])
    assert "already has" in asks(customer, flow, "hello?? you charged me twice")


def test_an_order_that_is_only_partly_sent_goes_to_the_team(customer, shop):
    shop.orders["1044"]["lines"][1]["unsent"] = True

    assert "not been sent yet" in complains(customer, "the lamp is missing from order 1044")
    assert customer.turn.wants_person


def test_a_fault_after_the_return_window_goes_to_the_team(customer, shop):
    shop.orders["1042"]["delivered_on"] = days_ago(90)

    complains(customer, "the headphones from 1042 stopped working")

    assert customer.turn.wants_person


def test_a_problem_that_cannot_be_read_is_asked_in_other_words_and_then_passed_on(customer):
    first = complains(customer, "a problem with order 1042")
    assert answers(customer, "hard to say really") != first

    answers(customer, "you know how it is")
    assert customer.turn.wants_person


def test_a_shop_that_cannot_replace_hands_the_case_over(customer, operator, shop, monkeypatch):
    monkeypatch.setattr(shop, "replace", lambda *args: Shop.replace(shop, *args))
    complains(customer, "1042 never arrived, send it again")
    customer.commands(Confirm())

    operator.approves()

    assert customer.turn.wants_person


@pytest.mark.parametrize(
    ("days", "remedies"), [(9, ["wait", "team"]), (8, ["refund", "replacement", "wait", "team"])]
)
def test_the_owner_sets_when_a_parcel_is_late(shop, days, remedies):
    customer = Customer(shop, tuned=lambda flow: {"late_after_days": days})

    complains(customer, "1043 hasn't arrived")

    assert offered(customer) == remedies


@pytest.mark.parametrize(
    ("status", "then"), [("shipped", "remedy"), ("delivered", "done"), ("cancelled", "declined")]
)
def test_a_timer_looks_at_the_order_again_when_it_is_due(customer, shop, status, then):
    complains(customer, "1043 hasn't arrived")
    answers(customer, "I'll wait")
    case, wait = customer.case, customer.turn.cases[-1].timers["expire"]
    assert timedelta(days=1) < wait <= timedelta(days=2)

    shop.orders["1043"]["status"] = status
    customer.ports = replace(customer.ports, now=lambda: datetime.now(UTC) + wait)
    customer.offer(kind="timer", case=case.ref, question=case.question, name="expire")

    assert now_at(customer) == ("order_problem", then)
    assert then != "remedy" or "refund" in offered(customer)
