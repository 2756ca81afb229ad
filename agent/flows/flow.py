from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import Any

from langgraph.graph.state import CompiledStateGraph
from pydantic import BaseModel

from agent.flows.graph import CaseGraph
from agent.flows.state import Update
from agent.flows.value import Value
from agent.focus import Focus, Topic
from agent.ports import Ports
from agent.wording import Reply, Text


@dataclass(frozen=True)
class Errand:
    """A way for an operator to start the flow on a customer's order."""

    label: Reply
    statuses: Sequence[str]  # of the orders that it is offered for
    known: Callable[[str], Update]  # from the operator's reason, all else that the flow would ask for
    takes_items: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Flow:
    name: str  # the intent that starts it
    version: int = 1  # a case stays on the version that it began with
    title: Reply
    about: str  # tells a language model when to start it
    request: Reply  # a customer's way to ask for it, shown as a quick reply
    examples: Sequence[str]
    values: Sequence[Value] = ()  # in the order in which they are asked; the first says what a case is about
    graph: CaseGraph
    # The step tracker: the step at which each stage begins. By default, one stage for each step.
    stages: Mapping[str, Reply] | None = None
    # What to tell the customer when word comes after the case has finished, by the signal's name.
    notices: Mapping[str, Callable[[Any], Text | None]] = field(default_factory=dict)
    # From a case's state, what it puts in the conversation's focus after each turn in which it ran.
    focus: Callable[[Any], Mapping[str, Topic | None]] = lambda state: {}
    takes: Sequence[str] = ()  # the topics that a new case finds in `state["focus"]`
    offer: Callable[[Focus], Text | None] = lambda focus: None  # a quick reply that suits this focus
    # By the topic of a question about the terms (`commands.Term`). None leaves it to the articles.
    answers: Mapping[str, Callable[[Any, Ports], Text | None]] = field(default_factory=dict)
    # Asked of an open case when another has had its effect: words to end it with, if it has lost its point.
    is_moot: Callable[[Any, Ports], Text | None] = lambda state, ports: None
    # Whether a message names something that this flow deals in, such as goods that the shop sells.
    recognises: Callable[[str, Ports], bool] | None = None
    errands: Mapping[str, Errand] = field(default_factory=dict)
    single: bool = False  # asking for it again resumes the open case
    for_staff: bool = False  # no customer can start it
    acts: bool = True  # it has an effect, so it is never started on a guess
    follow_ups: bool = False  # a value given right after it finished runs it again
    patience: timedelta | None = None  # an unanswered question ends the case after this long
    remind_after: timedelta | None = None
    # What operators may change in the admin. Steps read it with `ports.tuned(name)`.
    rules: type[BaseModel] | None = None
    # By an earlier version's number: from a waiting case's state to what must change in it for this
    # version, or to None if that case should stay. It then starts from the top, as after a correction.
    migrations: Mapping[int, Callable[[Any], Update | None]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Steps that many flows share bring the values that they ask for.
        brought = [value for value in self.graph.values if value not in self.values]
        object.__setattr__(self, "values", [*self.values, *brought])

    @cached_property
    def compiled(self) -> CompiledStateGraph[Any, Any, Any, Any]:
        return self.graph.compile()

    @cached_property
    def graphs(self) -> dict[str, Any]:
        """Its own and its subgraphs, by what a step's name begins with there: "" or "materials/"."""
        inner = {
            f"{path.replace('|', '/')}/": graph for path, graph in self.compiled.get_subgraphs(recurse=True)
        }
        return {"": self.compiled, **inner}

    @property
    def steps(self) -> set[str]:
        return {path + node for path, graph in self.graphs.items() for node in graph.nodes}

    @property
    def state_fields(self) -> set[str]:
        return {name for graph in self.graphs.values() for name in graph.channels}

    def value(self, name: str | None) -> Value | None:
        return next((value for value in self.values if value.name == name), None)

    def consequences(self, changed: Iterable[str]) -> set[str]:
        """The state that no longer holds once these values have changed."""
        stale: set[str] = set()
        for name in changed:
            dependents = [value.name for value in self.values if name in value.depends_on]
            value = self.value(name)
            stale |= {*(value.yields if value else ()), *dependents, *self.consequences(dependents)}
        return stale
