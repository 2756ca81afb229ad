from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from agent.flows.orders.lookup import TRIES_PER_CONVERSATION, TRIES_PER_ORDER_OR_EMAIL
from agent.ports import Policy
from shop.backends.in_memory import InMemoryShop
from tests.agent.talk import Customer, Operator
from tests.shop.records import a_line, an_order, days_ago

EMAIL = "ann@example.com"


def buyer_of(*lines, **order):
    return Customer(InMemoryShop([an_order("1042", lines=lines or None, **order)]))


def refund(customer, items, order="1044"):
    customer.says(f"refund {items} from order {order}, it is broken. {EMAIL}")
    assert customer.case.asking == "confirm"
    return customer.says("yes")


def test_a_refund_asks_for_each_value_in_turn_and_is_issued_once(ann, shop):
    for answer, next_question in [
        ("I want a refund | 我要退款", "order"),
        ("1044", "email"),
        (EMAIL, "items"),
        ("the second one | 第二个", "reason"),
        ("it arrived broken | 东西坏了", "confirm"),
    ]:
        ann.says(answer)
        assert (ann.asked, shop.refunds) == (next_question, [])

    ann.says("yes | 确认")
    ann.again()

    assert ann.heard("still has to send the money | 等待商家打款")
    assert shop.refunds == [("1044", Decimal("45.00"))]


def test_an_item_named_early_is_not_asked_for(ann):
    ann.says("refund the lamp from order 1044 | 订单1044的台灯退款", EMAIL, "it arrived broken | 东西坏了")

    assert (ann.asked, ann.heard("$45.00")) == ("confirm", True)


def test_a_mug_is_one_of_three(customer, shop):
    refund(customer, "a mug")

    assert shop.refunds == [("1044", Decimal("12.00"))]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ({"status": "cancelled"}, "been cancelled"),
        ({"delivered_on": days_ago(32)}, "30 days"),
        ({"lines": [a_line("Mug", "12.00", refunded=1)]}, "already been refunded"),
    ],
)
def test_policy_declines_and_says_why(order, why):
    customer = Customer(InMemoryShop([an_order("1042", **order)]))

    assert why in customer.says(f"refund 1042, {EMAIL}")
    assert customer.case.status == "declined"


@pytest.mark.parametrize(("days", "status"), [(30, "done"), (31, "declined")])
def test_the_window_is_checked_again_when_the_customer_confirms(days, status):
    today = datetime.now(UTC)
    customer = buyer_of(a_line("Mug", "12.00"), delivered_on=today.date())
    customer.says(f"refund 1042, it is broken. {EMAIL}")

    customer.ports = replace(customer.ports, now=lambda: today + timedelta(days=days))
    customer.says("yes")

    assert customer.case.status == status


@pytest.mark.parametrize(("price", "status"), [("50.00", "done"), ("50.01", "awaiting_approval")])
def test_above_the_limit_a_person_decides(price, status):
    customer = buyer_of(a_line("Lamp", price))

    customer.requests_refund()

    assert customer.case.status == status


def test_splitting_a_refund_over_conversations_does_not_get_round_the_limit(customer, shop):
    refund(customer, "the lamp")
    later = customer.elsewhere()

    refund(later, "1 mug")

    assert later.case.status == "awaiting_approval"
    assert shop.refunds == [("1044", Decimal("45.00"))]


def test_the_parts_add_up_to_what_was_paid_with_discount_and_tax():
    customer = buyer_of(a_line("Mug", "12.00", quantity=3, discount="5.00", tax="2.48"), shipping="4.00")

    refund(customer, "1 mug", "1042")
    refund(customer, "2 mugs", "1042")

    assert [amount for _, amount in customer.ports.shop.refunds] == [Decimal("11.16"), Decimal("22.32")]
    assert "already been refunded" in customer.says("refund 1042")


def test_two_conversations_that_confirm_the_same_item_get_one_refund(customer, shop):
    both = [customer, customer.elsewhere()]
    for tab in both:
        tab.says(f"refund 1046, it is torn. {EMAIL}")

    for tab in both:
        tab.says("yes")

    assert [tab.case.status for tab in both] == ["done", "declined"]
    assert shop.refunds == [("1046", Decimal("20.00"))]


@pytest.mark.parametrize(("approved", "paid"), [("100", "100"), ("500", "129")])
def test_an_operator_can_lower_the_amount_and_not_raise_it(customer, operator, shop, approved, paid):
    customer.requests_refund()

    assert "The box is missing" in operator.approves(approved, note="The box is missing")
    assert shop.refunds == [("1042", Decimal(paid))]


def test_a_rejection_shows_its_note(customer, operator, shop):
    customer.requests_refund()

    assert "They were dropped" in operator.rejects("They were dropped")
    assert (customer.case.status, shop.refunds) == ("rejected", [])


def test_a_yes_sent_before_the_question_was_seen_confirms_nothing(ann):
    ann.says("refund 1042 | 订单1042退款", EMAIL)
    earlier = ann.case.question
    ann.says("it arrived broken | 东西坏了")

    ann.says("yes | 确认", answers=earlier)

    assert ann.heard("before you saw this question | 看到这个问题之前")
    assert ann.case.asking == "confirm"


def test_where_goods_come_back_first_the_money_waits_for_the_parcel(shop):
    customer = Customer(shop, policy=Policy(return_instructions="Post it to 5 Dock Road."))

    assert "5 Dock Road" in customer.requests_refund("1046")
    assert "5 Dock Road" in customer.says("any news?")
    assert shop.refunds == []

    Operator(customer).signals("parcel_received")
    assert shop.refunds == [("1046", Decimal("20.00"))]


def test_a_wrong_email_and_an_unknown_order_get_the_same_answer(customer):
    strangers = [customer.elsewhere(), customer.elsewhere()]

    replies = {
        who.says(f"refund {order}, {EMAIL}") for who, order in zip(strangers, ["2001", "9999"], strict=True)
    }

    assert len(replies) == 1
    assert "couldn't find" in replies.pop()


def test_after_a_miss_only_the_wrong_half_is_typed_again(ann):
    ann.says("refund 1042 | 订单1042退款", "anne@example.com", EMAIL)

    assert ann.asked == "reason"


def test_guessing_is_limited_in_a_conversation(customer):
    customer.says("refund", *(f"{9000 + n} {EMAIL}" for n in range(TRIES_PER_CONVERSATION)))

    assert "too many tries" in customer.says(f"1042 {EMAIL}")


def test_guessing_at_one_order_is_limited_across_conversations(customer):
    for n in range(TRIES_PER_ORDER_OR_EMAIL):
        customer.elsewhere().says(f"refund 2001, guess{n}@example.com")

    assert "too many tries" in customer.says("refund 2001, bob@example.com")
