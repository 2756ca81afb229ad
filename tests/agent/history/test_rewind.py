import pytest

from agent.flows import Flows
from agent.flows.credit import v1, v2
from agent.history.steps import CheckpointGone
from agent.history.turns import version_at
from agent.ports import Policy
from tests.agent.flows.test_credit import attaches
from tests.agent.history.past import applicant, rewind, steps, turns
from tests.agent.talk import Customer, Operator

REFUND = ["I want a refund for order 1044. ann@example.com", "the lamp", "it arrived broken"]


def test_the_question_of_that_turn_is_open_again_and_takes_another_answer(customer, shop):
    customer.says(*REFUND)
    before = steps(customer)

    assert rewind(customer, to=1).fates == {customer.case.id: "restored"}

    assert customer.last["question"]["name"] == "items"
    assert steps(customer)[: len(before)] == before
    customer.says("one mug", "it is chipped", "yes")
    assert [refund["amount"] for refund in shop.order("1044")["refunds"]] == [12]


def test_a_yes_to_the_abandoned_question_confirms_nothing(customer):
    customer.says(*REFUND)
    abandoned = customer.case.question
    customer.says("no")

    rewind(customer, to=3)
    customer.says("yes", answers=abandoned)

    assert customer.case.asking == "confirm"


def test_a_confirmation_that_has_lapsed_is_asked_for_anew(customer, operator):
    customer.requests_refund()
    operator.rejects()

    rewind(customer, to=2)

    assert (customer.case.asking, customer.ports.ledger.claims) == ("confirm", {})
    customer.says("yes")
    assert customer.case.status == "awaiting_approval"


def test_an_approval_that_has_led_to_no_effect_yet_is_asked_for_anew_with_its_claims(shop):
    customer = Customer(shop, policy=Policy(return_instructions="Post it to us."))
    customer.requests_refund()
    first, claims = customer.case.question, dict(customer.ports.ledger.claims)
    Operator(customer).approves()

    rewind(customer, to=2)

    assert (customer.case.status, customer.ports.ledger.claims) == ("awaiting_approval", claims)
    assert customer.case.question != first


def test_an_effect_stands_and_the_customer_is_told(customer, shop):
    customer.says(*REFUND, "yes")

    rewound = rewind(customer, to=3)
    customer.says("yes")

    assert rewound.fates == {customer.case.id: "acted"}
    assert "not affected" in rewound.notice["en"] and "1044" in rewound.notice["en"]
    assert len(shop.order("1044")["refunds"]) == 1
    assert customer.ports.ledger.claims


def test_a_later_case_is_closed_and_a_second_rewind_brings_it_back(customer):
    customer.says("hello", *REFUND)

    assert rewind(customer, to=1).fates == {customer.case.id: "closed"}
    assert customer.statuses == [("refund", "cancelled")]

    rewind(customer, to=3)
    assert customer.case.asking == "reason"


def test_a_case_that_has_not_moved_keeps_its_approval(shop):
    withdrawn = []
    customer = Customer(shop, withdraw=withdrawn.append)
    customer.requests_refund()
    customer.says("hello")

    assert (rewind(customer, to=2).fates, withdrawn) == ({}, [])


def test_a_mailed_code_does_not_pin_its_case(shop):
    customer = Customer(shop, mail=lambda *mail: None)
    customer.says("I want to change my delivery address", "1045", "ann@example.com")
    assert customer.ports.ledger.effects

    rewind(customer, to=1)

    assert customer.case.asking == "order"


def test_it_goes_back_into_a_subgraph(shop):
    customer = applicant(shop)
    attaches(customer, "right.png")
    then = customer.case
    attaches(customer, "wrong.png")

    rewind(customer, to=13)

    assert (customer.case.current_step, customer.case.waits_for) == ("materials/ask_document", then.waits_for)
    assert customer.case.question != then.question
    attaches(customer, "better.png")
    files = [file["name"] for each in customer.case.state["documents"].values() for file in each["files"]]
    assert files == ["right.png", "better.png"]


def test_a_case_is_not_taken_back_to_an_older_version(shop):
    customer = applicant(shop, v1.FLOW)
    customer.flows = Flows([v1.FLOW, v2.FLOW])
    old, checkpoint = customer.case.ref, steps(customer)[-1].origin
    customer.offer(kind="migration", case=old, to=2)

    assert rewind(customer, to=12).fates == {customer.case.id: "migrated"}
    assert turns(customer)[-1].state["cases"] == [{**old, "version": 2}]
    assert version_at(customer.saver, customer.conversation, customer.case.ref, checkpoint) == 1


def test_the_conversations_own_offer_is_made_again(customer):
    customer.says("what is your warranty policy?", "no")

    rewind(customer, to=1)
    customer.says("yes", answers=customer.last["question"]["id"])

    assert customer.turn.wants_person


def test_what_the_customer_had_forgotten_stays_forgotten(customer):
    customer.says("my name is Annabel", "forget everything about me")

    rewind(customer, to=1)

    assert "Annabel" not in str(turns(customer)[-1].state)


def test_a_turn_that_is_not_on_record_is_refused(customer):
    customer.says("hello")

    with pytest.raises(CheckpointGone):
        rewind(customer, to=7)
