import pytest

from chat.models import Enquiry
from shop.knowledge.models import Article
from tests.chat.console.client import approval_of

ANSWERS = [
    "No, it was sealed",
    "the left earcup is cracked and the box was crushed",
    "It arrived on Tuesday",
    "I only used it once for gaming",
    "which box do you mean?",
    "I don't know",
    "yes it was, I just want my money back",
    "12 High Street, Leeds",
    "Thanks, it was closed when it came",
    "包装是完好的，但是耳机坏了",
    "没有",
]
OTHERS = [
    "where is order 1043?",
    "one moment",
    "let me check",
    "hello",
    "Do you offer gift wrapping?",
    "any news on my refund?",
    "I'm looking for a laptop",
    "Can I talk to a person?",
    "稍等，我看一下",
    "订单1043到哪了",
]


@pytest.fixture
def asked(customer, agent):
    customer.requests_refund()
    agent.does(customer, "ask", text="Was the box open?", approval=approval_of(customer).pk, client_id="1")
    return customer


def answer():
    return Enquiry.objects.get().answer


def test_a_question_that_is_sent_again_is_asked_once(asked, agent):
    again = agent.does(asked, "ask", text="Was the box open?", approval=approval_of(asked).pk, client_id="1")

    assert again.status_code == 204
    assert asked.bubbles().count(("operator", "Was the box open?")) == Enquiry.objects.count() == 1


def test_an_answer_may_take_many_messages_and_read_like_a_complaint(asked):
    asked.says(*ANSWERS)

    assert answer().splitlines() == ANSWERS
    assert [case["status"] for case in asked.standing()["cases"]] == ["awaiting_approval"]


@pytest.mark.parametrize("text", OTHERS)
def test_what_is_no_answer_goes_to_the_assistant(asked, text):
    Article.objects.create(title="Gift wrapping", body="We offer gift wrapping for every item.")

    assert asked.says(text)
    assert answer() == ""


def test_the_question_outlasts_a_digression_but_takes_no_answer_from_the_assistant(asked):
    asked.says("I want to track another order", "1043", "It was sealed")

    assert answer() == "It was sealed"


def test_a_message_written_before_the_question_was_seen_is_no_answer(asked):
    asked.sends("yes", reply_to=asked.events()[-1]["seq"] - 1)
    asked.waits()

    assert answer() == ""


def test_the_customer_can_still_drop_the_request(asked):
    asked.says("never mind, cancel my refund request")

    assert approval_of(asked).status == "withdrawn"


def test_after_the_decision_nothing_is_an_answer(asked, agent):
    asked.sends("It was sealed")
    agent.decides(asked, "approve")
    asked.waits()

    assert (answer(), asked.standing()["cases"][0]["status"]) == ("", "done")
