from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import isfunction
from itertools import pairwise
from typing import Any, Self

from langgraph.graph import END, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Overwrite

from agent.flows.prompts import Prompt
from agent.flows.state import CaseState, Update
from agent.flows.value import Value
from agent.ports import Ports

CLOSE = "close"


class CaseGraph(StateGraph[Any, Ports, Any, Any]):
    """An ordinary StateGraph, whose steps note themselves in `completed_steps`."""

    def __init__(self, state: type[Any]) -> None:
        super().__init__(state, context_schema=Ports)
        self.values: list[Value] = []  # that shared steps ask for, whether or not the flow lists them
        # No edge leads here. Cancelling a case writes as this node, which nothing follows.
        super().add_node(CLOSE, lambda state: {})

    def add_node(self, node: Any, action: Any = None, **options: Any) -> Self:
        if isinstance(node, Prompt):
            if node.name not in self.channels:
                raise ValueError(f"Add {node.name!r} to {self.state_schema.__name__}, to keep its answer.")
            self.values.append(node)
            node = node.step
        name, step = (node.__name__, node) if action is None else (node, action)
        if isinstance(step, CompiledStateGraph):
            return super().add_node(name, nested(name, step), **options)
        return super().add_node(name, noted(name, step) if isfunction(step) else step, **options)

    def add_steps(self, *steps: Callable[..., Update] | Prompt) -> None:
        """Like `add_sequence`, but a step that sets an outcome ends the case."""
        earlier = len(self.nodes)
        for step in steps:
            self.add_node(step)
        for name, following in pairwise(list(self.nodes)[earlier:]):
            self.add_edge_unless_finished(name, following)

    def add_edge_unless_finished(self, step: str, following: str) -> None:
        self.add_conditional_edges(step, is_finished, {True: END, False: following})


def is_finished(state: CaseState) -> bool:
    return "outcome" in state


def noted(name: str, step: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(step)
    def run(*args: Any, **kwargs: Any) -> Any:
        result = step(*args, **kwargs)
        if isinstance(result, Command):
            return replace(result, update={**(result.update or {}), "completed_steps": [name]})
        return {**(result or {}), "completed_steps": [name]}

    return run


def nested(name: str, subgraph: CompiledStateGraph[Any, Any, Any, Any]) -> Callable[[Any], Update]:
    def run(state: Any) -> Update:
        result = subgraph.invoke(state)
        # Its lists began as copies of the parent's. Added to them, they would repeat what was said.
        return {
            **result,
            "said": Overwrite(result.get("said", [])),
            "completed_steps": Overwrite([*result.get("completed_steps", []), name]),
        }

    return run
