from typing import TypedDict

import pytest
from langgraph.graph import START

from agent.flows import Flows
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.prompts import in_words, one_of, yes_or_no
from agent.flows.state import CaseState, finish
from agent.understanding.commands import Confirm, Deny
from agent.wording import Reply
from tests.agent.talk import Customer

BOOK = Reply("Book a repair", zh="预约维修")


class Repair(CaseState, total=False):
    dropped: bool
    shop_branch: str
    remarks: str


def book(state):
    return finish("done", BOOK())


graph = CaseGraph(Repair).add_edge(START, "ask_dropped")
graph.add_steps(
    yes_or_no("dropped", "Has it been dropped?", why="A fall is not covered."),
    one_of(
        "shop_branch", "Which branch?", {"north": "North Street", "harbour": Reply("Harbour", zh="港口店")}
    ),
    in_words("remarks", "Anything {else}?"),
    book,
)
FLOW = Flow(name="repair", title=BOOK, about="Book a repair.", request=BOOK, examples=[], graph=graph)


@pytest.fixture
def customer(customer):
    customer = Customer(customer.shop, flows=Flows([*customer.flows, FLOW]))
    assert customer.says("Book a repair") == "Has it been dropped?"
    return customer


@pytest.mark.parametrize(
    ("words", "answer"),
    [(words, True) for words in ("Yes", "yep", "y", "it has", "yes, it fell off the table", "是的", "有")]
    + [(words, False) for words in ("No", "nope", "it hasn't", "never", "no, I was careful", "没有", "否")],
)
def test_a_yes_or_a_no_is_kept_as_true_or_false(customer, words, answer):
    customer.says(words)

    assert (customer.case.state["dropped"], customer.case.asking) == (answer, "shop_branch")


@pytest.mark.parametrize("words", ["I don't know", "maybe", "why do you ask?", "where is order 1043?"])
def test_other_words_are_no_answer(customer, words):
    customer.says(words)

    assert "dropped" not in customer.cases[0].state and customer.cases[0].is_open


@pytest.mark.parametrize(
    ("command", "words", "answer"),
    [(Confirm(), "afraid so", True), (Deny(), "not that I noticed", False), (Deny(), "I don't know", None)],
)
def test_a_models_yes_or_no_answers_it(customer, command, words, answer):
    customer.commands(command, text=words)

    assert customer.case.state.get("dropped") is answer


@pytest.mark.parametrize("words", ["Harbour", "the second one", "the harbour one please", "2", "港口店"])
def test_a_choice_is_kept_by_its_key(customer, words):
    customer.says("no")
    assert [option["label"] for option in customer.last["picker"]["options"]] == ["North Street", "Harbour"]

    assert "Anything {else}?" in customer.says(words)
    assert customer.case.state["shop_branch"] == "harbour"


def test_going_back_passes_over_a_no(customer):
    assert "A fall is not covered." in customer.says("why do you need that?")
    assert "Which branch?" in customer.says("no", "North Street", "go back")

    customer.says("Harbour", "the hinge is loose too")

    answers = [customer.case.state[name] for name in ("dropped", "shop_branch", "remarks")]
    assert (answers, customer.case.status) == ([False, "harbour", "the hinge is loose too"], "done")


def test_a_question_whose_answer_has_no_place_in_the_state_is_refused():
    with pytest.raises(ValueError, match="Add 'colour' to Bare"):
        CaseGraph(TypedDict("Bare", {"size": str})).add_steps(in_words("colour", "Which colour?"))
