import operator
from typing import Annotated, TypedDict

import pytest
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from chat.runtime import checkpoints
from chat.runtime.checkpoints import EncryptedSaver
from chat.runtime.turn_saver import TurnSaver

CONFIG = {"configurable": {"thread_id": "a thread", "checkpoint_ns": ""}}


class State(TypedDict):
    heard: Annotated[list[str], operator.add]


@pytest.fixture
def savers(database):
    """A turn's, and one that knows only what is in PostgreSQL."""
    with checkpoints.pool().connection() as own, checkpoints.pool().connection() as other:
        yield TurnSaver(own), EncryptedSaver(other)
        EncryptedSaver(other).delete_thread("a thread")


def graph_of(step, saver):
    return StateGraph(State).add_node("step", step).add_edge(START, "step").compile(saver)


def test_the_input_is_in_postgresql_before_the_first_step_runs(savers):
    own, other = savers
    graph = graph_of(lambda state: {"heard": other.get(CONFIG)["channel_values"]["heard"]}, own)

    assert graph.invoke({"heard": ["hello"]}, CONFIG, durability="sync") == {"heard": ["hello", "hello"]}
    assert [saved.metadata["source"] for saved in other.list(CONFIG)] == ["loop", "loop", "input"]


@pytest.mark.parametrize("durability", ["sync", "exit"])
def test_what_it_remembers_is_what_is_stored(savers, durability):
    own, other = (graph_of(lambda state: {"heard": [interrupt("Well?")]}, saver) for saver in savers)

    for given in ({"heard": ["one"]}, Command(resume="two"), {"heard": ["three"]}, {"heard": ["four"]}):
        own.invoke(given, CONFIG, durability=durability)
        remembered, stored = own.get_state(CONFIG), other.get_state(CONFIG)

        assert remembered._replace(metadata=None) == stored._replace(metadata=None)
        remembered.values["heard"].append("a reader's scribble")
        assert own.get_state(CONFIG).values == stored.values


def test_writes_that_overtake_their_checkpoint_are_not_forgotten(savers):
    own, checkpoint = savers[0], empty_checkpoint()
    at = {"configurable": {**CONFIG["configurable"], "checkpoint_id": checkpoint["id"]}}

    own.put_writes(at, [("heard", ["early"])], "a task")
    own.put(CONFIG, checkpoint, {"source": "loop", "step": 0}, {})

    assert own.get_tuple(CONFIG).pending_writes == [("a task", "heard", ["early"])]
