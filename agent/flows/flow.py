from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph

from agent.flows.value import Value
from agent.wording import Reply


@dataclass(frozen=True, kw_only=True, eq=False)
class Flow:
    name: str  # the intent that starts it
    version: int = 1
    title: Reply
    about: str  # tells a language model when to start it
    request: Reply  # a customer's way to ask for it, shown as a quick reply
    examples: Sequence[str]
    values: Sequence[Value]  # in the order in which they are asked
    graph: StateGraph[Any, Any, Any, Any]
    # State that steps work out, and what from. It is cleared when any of that is corrected.
    derived: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The step tracker: the step at which each stage begins.
    stages: Mapping[str, Reply] = field(default_factory=dict)
    acts: bool = True  # it has an effect, so it is never started on a guess
    follow_ups: bool = False  # a value given right after it finished runs it again

    @cached_property
    def compiled(self) -> CompiledStateGraph[Any, Any, Any, Any]:
        return self.graph.compile()

    def value(self, name: str | None) -> Value | None:
        return next((value for value in self.values if value.name == name), None)
