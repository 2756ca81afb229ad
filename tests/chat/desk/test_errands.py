"""An operator refunds, cancels or replaces from beside the transcript."""

from uuid import uuid4

import pytest

from chat.console import search
from chat.desk import states
from chat.models import Approval, Case, Claim, Conversation
from chat.runtime import publication
from shop.models import Exchange, Order
from tests.chat.in_process import refunds
from tests.shop.records import a_line, an_order, days_ago, store

ONE = {"line-1": "1"}


def talk_of(customer, number):
    customer.says(f"Where is order {number}? My email is ann@example.com")


def prepare(operator, customer, number, errand, **fields):
    answer = operator.does(
        customer, "errand", **{"order": number, "errand": errand, "client_id": uuid4().hex, **fields}
    )
    customer.waits()
    return answer


def approve(operator, customer):
    answer = operator.does(customer, "approve", approval=Approval.objects.get(status="pending").pk)
    customer.waits()
    return answer


def test_a_refund_is_silent_until_it_is_approved_and_then_happens_once(customer, agent):
    talk_of(customer, "1044")
    said = customer.bubbles()
    assert "1 × Mug" in agent.reads(f"chat/conversation/{customer.id}/orders")

    for _ in range(2):
        prepare(agent, customer, "1044", "refund.refund", client_id="once", text="It never came", **ONE)
    assert (refunds(), customer.bubbles()) == ([], said)
    assert "Approve $30.00" in agent.reads(f"chat/conversation/{customer.id}/change/")
    approve(agent, customer)

    assert refunds() == [("1044", "30.00")] and "$30.00" in customer.bubbles()[-1][1]


def test_a_crash_before_it_is_published_prepares_it_once(customer, agent, monkeypatch):
    talk_of(customer, "1044")
    with monkeypatch.context() as crashing:
        crashing.setattr(publication, "publish", lambda *arguments: 1 / 0)
        prepare(agent, customer, "1044", "refund.refund", **ONE)

    customer.waits_out_the_timers()

    assert (Approval.objects.count(), Case.objects.filter(flow="refund").count(), Claim.objects.count()) == (
        1,
        1,
        1,
    )


def test_a_cancellation_and_a_replacement(customer, agent):
    store([an_order("1050", status="pending")])
    for number, errand in [("1050", "cancel_order.cancel"), ("1044", "order_problem.replace")]:
        talk_of(customer, number)
        prepare(agent, customer, number, errand, **ONE)
        approve(agent, customer)

    assert (Order.objects.get(number="1050").status, Exchange.objects.get().order.number) == (
        "cancelled",
        "1044",
    )


def test_the_operators_own_limit_holds(customer, agent):
    store([an_order("1051", lines=[a_line("Sofa", "900.00")])])
    talk_of(customer, "1051")
    prepare(agent, customer, "1051", "refund.refund", **ONE)

    assert (approve(agent, customer).status_code, refunds()) == (403, [])


def test_what_the_rules_decline_is_told_to_the_team_alone(customer, agent):
    store([an_order("1052", placed_on=days_ago(90), delivered_on=days_ago(80))])
    talk_of(customer, "1052")
    events = customer.events()

    prepare(agent, customer, "1052", "refund.refund", **ONE)

    assert (
        "returns close 30 days" in Conversation.objects.get().notes.get().text and customer.events() == events
    )


@pytest.mark.parametrize(
    ("number", "errand", "fields"),
    [
        ("1042", "refund.refund", ONE),
        ("1044", "cancel_order.cancel", {}),
        ("1044", "refund.refund", {"line-1": "2"}),
    ],
)
def test_only_a_proven_order_and_what_is_left_of_it(customer, agent, viewer, number, errand, fields):
    talk_of(customer, "1044")

    assert prepare(agent, customer, number, errand, **fields).status_code == 422
    assert prepare(viewer, customer, "1044", "refund.refund", **ONE).status_code == 403
    assert not Approval.objects.exists()


def test_an_order_is_one_with_its_hash_sign_or_without(customer, agent):
    store([an_order("#1050")])
    talk_of(customer, "1050")
    prepare(agent, customer, "#1050", "refund.refund", **ONE)

    assert agent.reads(f"chat/conversation/{customer.id}/orders").count("<b>#1050</b>") == 1
    assert search.cases_matching("1050").count() == search.cases_matching("#1050").count() == 2


def test_a_refund_of_everything_ends_the_customers_own_report(customer, agent):
    store([an_order("1050", lines=[a_line("Bowl", "28.00")])])
    assert "What would you like" in customer.says("The bowl in order 1050 is cracked. ann@example.com")
    prepare(agent, customer, "1050", "refund.refund", **ONE)

    approve(agent, customer)

    assert Case.objects.get(flow="order_problem").status == "cancelled"


def test_after_resolving_the_assistant_does_not_ask_its_question_again(customer, agent):
    customer.says("I want a refund")
    agent.does(customer, "reply", text="It is on its way")

    states.set_status(customer.key, agent.user, "resolved")
    customer.waits()

    assert customer.bubbles()[-1] == ("operator", "It is on its way")
