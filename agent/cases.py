"""A case's thread: reading where it stands, and giving it an input exactly once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NotRequired, TypedDict
from uuid import UUID, uuid5

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateSnapshot

from agent.flows.flow import Flow
from agent.flows.graph import CLOSE
from agent.flows.state import Update
from agent.inputs import CaseRef
from agent.ports import Ports

MAX_STEPS_PER_INPUT = 100
INHERITED = ("customer", "request", "focus", "early")


class Delivery(TypedDict):
    """What one input does to one case."""

    case: CaseRef
    how: Literal["start", "answer", "restart", "close", "retry", "migrate"]
    update: Update
    question: NotRequired[str]  # the id of the interrupt that it answers
    withdraws: NotRequired[str]  # the id of an approval that must be taken back first


@dataclass(frozen=True)
class Case:
    """A case as its latest checkpoint has it."""

    id: str
    flow: Flow
    state: dict[str, Any]
    current_step: str | None = None  # inside a subgraph, "node/step"
    question: str | None = None  # the id of the interrupt that it is paused on
    waits_for: dict[str, Any] | None = None  # that interrupt's Question, Approval or Signal

    @property
    def ref(self) -> CaseRef:
        return CaseRef(id=self.id, flow=self.flow.name, version=self.flow.version)

    @property
    def status(self) -> str:
        if self.waits_for:
            return {"approval": "awaiting_approval", "signal": "waiting"}.get(
                self.waits_for["kind"], "asking"
            )
        return "running" if self.current_step else str(self.state.get("outcome", "done"))

    @property
    def is_open(self) -> bool:
        return self.current_step is not None

    @property
    def asking(self) -> str | None:
        return self.waits_for["name"] if self.waits_for and self.status == "asking" else None

    @property
    def successor(self) -> Delivery | None:
        """The start of the case that this one went on as. Its id follows from this one's."""
        if not (successor := self.state.get("successor")):
            return None
        ref = CaseRef(
            id=successor_of(self.id, self.state), flow=successor["flow"], version=successor["version"]
        )
        inherited = {key: self.state[key] for key in INHERITED if key in self.state}
        return Delivery(case=ref, how="start", update={**inherited, **successor["state"], "case": ref["id"]})

    def overridden(self, how: Literal["restart", "close"], update: Update) -> Delivery:
        """A delivery that does not answer what the case waits for, so takes back any approval."""
        delivery = Delivery(case=self.ref, how=how, update=update)
        if self.status == "awaiting_approval" and self.question:
            delivery["withdraws"] = self.question
        return delivery


def successor_of(case_id: str, state: Mapping[str, Any]) -> str:
    return str(uuid5(UUID(case_id), f"successor{state.get('rewound', '')}"))


class AlreadyDecided(Exception):
    """An operator's decision got to the approval before its withdrawal did."""


def thread_of(case_id: str) -> str:
    return f"wf-{case_id}"


class CaseThread:
    """Reads and runs one case."""

    def __init__(
        self,
        case_id: str,
        flow: Flow,
        checkpointer: BaseCheckpointSaver[Any],
        ports: Ports,
        metadata: Mapping[str, Any] | None = None,
    ):
        self.id, self.flow, self.checkpointer, self.ports = case_id, flow, checkpointer, ports
        self.config = RunnableConfig(
            configurable={"thread_id": thread_of(case_id)},
            recursion_limit=MAX_STEPS_PER_INPUT,
            metadata=dict(metadata or {}),
            callbacks=list(ports.callbacks),
        )

    @cached_property
    def graph(self) -> CompiledStateGraph[Any, Any, Any, Any]:
        return self.flow.compiled.copy({"checkpointer": self.checkpointer})

    def read(self) -> Case:
        return self._as_case(self.graph.get_state(self.config, subgraphs=True))

    def _as_case(self, snapshot: StateSnapshot) -> Case:
        # `snapshot.next` can be empty on an unfinished run. `tasks` cannot.
        if not snapshot.tasks:
            return Case(self.id, self.flow, snapshot.values)
        task = snapshot.tasks[0]
        if isinstance(task.state, StateSnapshot):
            # The parent's task keeps its last interrupt until it ends, so only the subgraph knows.
            inner = self._as_case(task.state)
            step = f"{task.name}/{inner.current_step}" if inner.current_step else task.name
            return replace(inner, state=snapshot.values | inner.state, current_step=step)
        if task.error or task.result is not None or not task.interrupts:
            return Case(self.id, self.flow, snapshot.values, task.name)
        return Case(
            self.id, self.flow, snapshot.values, task.name, task.interrupts[0].id, task.interrupts[0].value
        )

    def deliver(self, delivery: Delivery, input_id: str) -> Case:
        """Safe to repeat after a crash at any point: it does only what is left to do."""
        case = self.read()
        # Until a migration is consumed the checkpoint is another version's, which this graph must not run.
        is_foreign = delivery["how"] == "migrate" and case.state.get("consumed") != input_id
        if case.status == "running" and delivery["how"] != "close" and not is_foreign:
            case = self._run(None)
        # The checkpoint, not the inbox, says whether this input was used: we may have died between the two.
        if case.state.get("consumed") != input_id and delivery["how"] != "retry":
            # A paused subgraph's progress has not reached its parent, and a restart would drop it.
            inner = case.state if delivery["how"] == "restart" and "/" in (case.current_step or "") else {}
            case = self._apply(delivery, {**inner, **delivery["update"], "consumed": input_id, "said": None})
        if not case.is_open and case.status != "done" and case.state.get("confirm"):
            self.ports.ledger.release(self.id)
        return case

    def _apply(self, delivery: Delivery, update: Update) -> Case:
        if "withdraws" in delivery and not self.ports.withdraw(delivery["withdraws"]):
            raise AlreadyDecided
        match delivery["how"]:
            case "answer":
                # By id: a bare value, if it were repeated, would answer the next question.
                return self._run(Command(resume={delivery["question"]: update}))
            case "close":
                self.graph.update_state(self.config, update, as_node=CLOSE)
                return self.read()
            case "restart" | "migrate":
                self.ports.ledger.release(self.id)
        # Fresh input drops the pause and starts from the top, where steps pass over what is known.
        return self._run(update)

    def _run(self, graph_input: Update | Command[Any] | None) -> Case:
        self.graph.invoke(graph_input, self.config, context=self.ports, durability="sync")
        return self.read()
