"""Each `talk_to` test also runs with every turn killed at every step."""

# ruff: noqa: F811 (the fixture is imported)

from typing import TypedDict

import pytest
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt

import stillhere
from agent.adapter.decisions import BadDecision
from stillhere.testing import Customer, Operator, StepFailed, talk_to  # noqa: F401
from tests.agent.adapter.graphs import heard, line, returns_desk, say

MODES = [{}, {"interrupt_mode": "per_call"}]


def effects(paid):
    return sorted(effect[1:] for effect in set(paid))


@pytest.mark.parametrize("mode", MODES)
def test_a_tool_call_waits_for_its_approval_and_keeps_one_key(talk_to, mode):
    customer = talk_to(returns_desk(paid := [], **mode))

    assert "needs a decision from our team" in customer.says("refund 1042")
    assert paid == []
    assert Operator(customer).approves() == "Paid 10 for 1042"
    customer.says("refund 1042")
    Operator(customer).approves()

    assert effects(paid) == [("1042", 10)] * 2


@pytest.mark.parametrize("mode", MODES)
def test_a_call_can_be_edited_rejected_or_answered(mode):
    customer = Customer(returns_desk(paid := [], **mode))
    operator = Operator(customer)

    customer.says("1")
    assert "Paid 4 for 1" in operator.edits(amount=4)
    customer.says("2")
    assert "Too late" in operator.rejects("Too late")
    customer.says("3")
    assert "Paid by hand" in operator.responds("Paid by hand")

    assert effects(paid) == [("1", 4)]


def test_a_batch_takes_a_verdict_on_each_call_and_gives_each_its_own_key(talk_to):
    customer = talk_to(returns_desk(paid := []))
    customer.says("1 2 3")

    Operator(customer).approves(verdicts=[{"decision": verb} for verb in ("approve", "reject", "approve")])

    assert effects(paid) == [("1", 10), ("3", 10)]
    assert len({key for key, *_ in paid}) == 2


def test_calls_that_are_reviewed_apart_are_decided_apart(talk_to):
    customer = talk_to(returns_desk(paid := [], interrupt_mode="per_call"))
    customer.says("1 2")

    assert "still waiting for the rest" in Operator(customer).approves()
    assert "Paid 10" in Operator(customer).rejects()
    assert len(effects(paid)) == 1


@pytest.mark.parametrize(
    "answer, why",
    [
        ({"verdicts": [{"decision": "respond", "message": "Done"}]}, "allows only: approve, edit"),
        ({"verdicts": [{"decision": "approve"}] * 2}, "has 1 tool calls"),
        ({"verdicts": [{"decision": "edit"}]}, "needs its arguments"),
        ({"verdicts": [{"decision": "edit", "args": {"order": "1", "amount": "all"}}]}, "refund.amount"),
        ({"value": 5}, "takes no value"),
    ],
)
def test_a_decision_of_the_wrong_shape_is_refused_and_the_call_still_waits(answer, why):
    customer = Customer(returns_desk([], {"allowed_decisions": ["approve", "edit"]}))
    customer.says("1")

    with pytest.raises(BadDecision, match=why):
        Operator(customer).approves(**answer)
    assert Operator(customer).approves() == "Paid 10 for 1"


def test_messages_during_an_approval_are_kept_and_given_in_order(talk_to):
    customer = talk_to(returns_desk([]))
    customer.says("1")

    assert "kept your message" in customer.says("hello?", "and 2", "thanks")

    assert Operator(customer).approves().splitlines()[:2] == ["Paid 10 for 1", "You said hello?"]
    assert Operator(customer).approves() == "Paid 10 for 2\nYou said thanks"


def test_a_plain_interrupt_returns_true_false_or_the_value(talk_to):
    customer = talk_to(line(lambda state: say(interrupt(heard(state)))))
    operator, answers = Operator(customer), []
    for decide in (operator.approves, operator.rejects, lambda: operator.approves(value={"n": 1})):
        customer.says("may I?")
        answers.append(decide())

    assert answers == ["True", "False", "{'n': 1}"]


def test_agent_inboxs_shape_is_answered_in_its_own():
    asked = {"action_request": {"action": "mail", "args": {"to": "a"}}, "config": {"allow_edit": True}}
    customer = Customer(line(lambda state: say(interrupt([asked]))))
    customer.says("hi")

    answer = [{"type": "edit", "args": {"action": "mail", "args": {"to": "b"}}}]
    assert Operator(customer).edits(to="b") == str(answer)


def test_a_breakpoint_is_an_approval_and_a_no_ends_the_run():
    graph = line(lambda state: {}, lambda state: say("ran")).compile(interrupt_before=["step1"])
    customer = Customer(graph)

    customer.says("one")
    assert Operator(customer).approves() == "ran"
    customer.says("two")
    assert "decided not to" in Operator(customer).rejects()


def test_an_async_subgraph_asks_the_customer_and_then_an_operator(talk_to):
    keys = []

    async def ask(state):
        return say(stillhere.ask_customer("Which size?", ["S", "M"]))

    async def order(state):
        allowed = interrupt("Order it?")
        keys.append(stillhere.effect_key())
        return say(f"{heard(state)} {allowed}")

    customer = talk_to(line(line(ask, order).compile()))

    assert (customer.says("a shirt"), customer.last["choices"]) == ("Which size?", ["S", "M"])
    customer.says("M")
    assert Operator(customer).approves() == "M True"
    assert len(set(keys)) == 1


def test_a_graph_knows_its_customer_and_can_call_the_team(talk_to):
    def escalate(state):
        stillhere.hand_off("Wants a manager")
        return say(stillhere.customer()["email"])

    customer = talk_to(line(escalate), signed_email="ann@example.com")

    assert customer.says("manager!").startswith("ann@example.com")
    assert customer.turn.handover["summary"][0]["en"] == "Wants a manager"


def test_a_node_that_raises_gets_an_apology_and_the_next_message_works(talk_to):
    graph = line(lambda state: say(1 / int(heard(state))))
    customer = talk_to(graph, may_fail=True)

    assert "something went wrong" in customer.says("0")
    assert customer.says("4") == "0.25"
    with pytest.raises(StepFailed, match="ZeroDivisionError"):
        talk_to(graph).says("0")


def test_messages_with_no_reducer_keep_their_history():
    class Plain(TypedDict):
        messages: list

    def count(state):
        return {"messages": [*state["messages"], ("ai", str(len(state["messages"])))]}

    assert Customer(line(count, state=Plain)).says("a", "b") == "3"


def test_words_and_tools_are_shown_as_they_come_and_tokens_are_counted():
    drafts, progress = [], []
    customer = Customer(returns_desk([], False), stream=drafts.append, progress=progress.append)

    assert customer.says("1042") == "Paid 10 for 1042"

    assert progress == ["Working on it: refund"]
    assert drafts and all("Paid 10 for 1042".startswith(draft) for draft in drafts)
    assert (customer.turn.usage.input_tokens, customer.turn.usage.output_tokens) == (14, 6)


def test_a_function_may_make_the_graph():
    async def make(config):
        return StateGraph(MessagesState).add_node("a", lambda state: say("made")).add_edge(START, "a")

    assert Customer(make).says("hi") == "made"
