"""These fail when LangGraph changes the layout of a checkpoint."""

from typing import TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from agent.history import internals

CONFIG = {"configurable": {"thread_id": "a thread"}}


class State(TypedDict):
    said: str


def chain(**nodes):
    return StateGraph(State).add_sequence(list(nodes.items())).add_edge(START, next(iter(nodes)))


def ask(state):
    return {"said": interrupt("Well?")}


def fail(state):
    raise ValueError("broken")


def test_each_checkpoint_reads_as_the_public_history_has_it():
    saver = InMemorySaver()
    graph = chain(greet=lambda state: {"said": "hello"}, ask=ask, fail=fail).compile(saver)
    graph.invoke({"said": ""}, CONFIG)
    with pytest.raises(ValueError):
        graph.invoke(Command(resume="yes"), CONFIG)

    snapshots = list(graph.get_state_history(CONFIG))

    assert [snapshot.tasks[0].name for snapshot in snapshots] == ["fail", "ask", "greet", START]
    for snapshot in snapshots:
        saved, [task] = saver.get_tuple(snapshot.config), snapshot.tasks
        assert internals.due_at(saved) == task.name
        assert {k: v for k, v in internals.state_of(saved).items() if k != START} == snapshot.values
        assert internals.interrupt_at(saved) == next(iter(task.interrupts), None)
        assert [paused for paused, _ in internals.pauses_at(saved)] == [task.id] * (task.name == "ask")
        assert internals.answer_at(saved) == ("yes" if task.name == "ask" else None)
        assert ("broken" in internals.error_at(saved)) == bool(task.error) == (task.name == "fail")


def test_a_subgraphs_checkpoint_names_the_nodes_that_it_is_in():
    saver = InMemorySaver()
    graph = chain(outer=chain(inner=chain(ask=ask).compile()).compile()).compile(saver)
    graph.invoke({"said": ""}, CONFIG)

    innermost = graph.get_state(CONFIG, subgraphs=True).tasks[0].state.tasks[0].state

    assert internals.path_of(saver.get_tuple(innermost.config)) == "outer/inner/"


def test_a_run_that_is_saved_only_at_its_end_still_tells_which_nodes_ran():
    saver = InMemorySaver()
    builder = StateGraph(State).add_sequence([("b", lambda state: {}), ("a", lambda state: {})])
    graph = builder.add_conditional_edges(START, lambda state: state["said"], ["a", "b"]).compile(saver)

    for first in "ba":
        updates = graph.stream({"said": first}, CONFIG, durability="exit", stream_mode="updates")
        ran = [node for update in updates for node in update]

        assert internals.nodes_run(saver.get_tuple(CONFIG)) == [START, *ran]
