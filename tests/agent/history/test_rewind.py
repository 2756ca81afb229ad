import pytest

from agent.history.steps import Gone
from tests.agent.history.past import applicant, rewind, steps, turns
from tests.agent.talk import Customer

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


def test_a_case_that_was_confirmed_by_then_asks_again_and_gives_up_its_claims(customer, operator):
    customer.requests_refund()
    operator.rejects()

    rewind(customer, to=2)

    assert (customer.case.asking, customer.ports.ledger.claims) == ("confirm", {})
    customer.says("yes")
    assert customer.case.status == "awaiting_approval"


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
    customer.says("apply", "Ann", "L-1", "S-1")

    rewind(customer, to=3)

    assert customer.case.current_step == "materials/ask_statement"
    assert customer.says("S-2") == "Ann: L-1, S-2"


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

    with pytest.raises(Gone):
        rewind(customer, to=7)
