import re
from dataclasses import replace
from pathlib import Path

import pytest
from langgraph.graph import START
from langgraph.types import interrupt

import stillhere
from agent.flows import effects, messages
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.state import CaseState, finish
from agent.wording import Reply
from stillhere.testing import Customer, Operator, StepFailed, talk_to  # noqa: F401
from tests.agent.adapter.graphs import line, say

REFERENCE = (Path(__file__).parents[2] / "docs/stillhere.md").read_text("utf-8")
GIFT, TERMS = Reply("Send me a gift", zh="送我礼物"), {"gift": "mug"}


def a_flow(send):
    def confirm(state):
        return interrupt(messages.confirmation(TERMS, GIFT()))

    def await_approval(state):
        return interrupt(messages.approval(TERMS, GIFT()))

    def give(state, runtime):
        effects.act(state, runtime.context, "gift", TERMS, send)
        return finish("done", GIFT())

    graph = CaseGraph(CaseState).add_edge(START, "confirm")
    graph.add_steps(confirm, await_approval, give)
    return Flow(name="gift", title=GIFT, about="A gift.", request=GIFT, examples=[], graph=graph)


def gets_a_gift(customer):
    customer.says("Send me a gift", "yes")
    Operator(customer).approves()


def test_kills_show_an_effect_that_ignores_its_key():
    calm, killed = [], []
    gets_a_gift(Customer(a_flow(calm.append)))
    gets_a_gift(customer := Customer(a_flow(killed.append), killed=True))

    assert (len(calm), len(killed), len(set(killed)), customer.case.status) == (1, 2, 1, "done")


def test_kills_show_a_step_that_acts_by_itself():
    sent = []
    graph = CaseGraph(CaseState).add_edge(START, "first")
    graph.add_node("first", lambda state: sent.append("first")).add_edge("first", "second")
    graph.add_node("second", lambda state: sent.append("second"))

    Customer(replace(a_flow(None), graph=graph), killed=True).says("Send me a gift")

    assert sent == ["first", "first", "second", "second"]


def test_kills_show_an_agents_effect_after_its_interrupt():
    paid = []
    customer = Customer(line(lambda state: say(interrupt("Pay?") and paid.append(1))), killed=True)
    customer.says("hi")

    Operator(customer).approves()

    assert len(paid) > 1


def test_an_agent_is_found_by_its_path(talk_to):  # noqa: F811
    customer = talk_to(f"{Path(__file__).parents[2]}/examples/trip_desk/agent.py:graph")

    assert "?" in customer.says("hi")


def test_a_step_that_raises_fails_the_test_with_its_traceback():
    with pytest.raises(StepFailed, match=r"(?s)in give.*ZeroDivisionError"):
        gets_a_gift(Customer(a_flow(lambda key: 1 / 0)))


def test_deciding_too_early_says_where_the_case_stands():
    customer = Customer(a_flow(print))
    customer.says("Send me a gift")

    with pytest.raises(AssertionError, match="'gift', 'asking'"):
        Operator(customer).approves()


def test_the_reference_pages_test_passes_as_printed(talk_to):  # noqa: F811
    [code] = re.findall(r"```python\n(.*?)```", REFERENCE, re.DOTALL)
    exec(code, printed := {})

    printed["test_a_refund_is_paid_once"](talk_to)


def test_the_reference_page_has_every_name():
    names = [*stillhere.__all__, *stillhere.orders.__all__]

    assert [name for name in names if not re.search(rf"`{name}\b", REFERENCE)] == []
