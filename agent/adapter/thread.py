"""The graph's thread: where it stands, and the notes that are kept beside its checkpoints."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, empty_checkpoint
from langgraph.graph import END
from langgraph.store.base import BaseStore
from langgraph.types import StateSnapshot

from agent.adapter import messages
from agent.adapter.context import QUESTION
from agent.adapter.graphs import Graph, tools_of
from agent.adapter.reviews import Review, as_json, review_of

NOTES = "notes:stillhere"  # a namespace of the thread, so they are pruned, archived and erased with it


def thread_of(conversation: str) -> str:
    return f"graph-{conversation}"


class Wait(NamedTuple):
    """One thing that the graph is paused on: a question to the customer, or a review."""

    id: str
    node: str
    question: dict[str, Any] | None = None
    review: Review | None = None


class Standing(NamedTuple):
    state: dict[str, Any]
    consumed: str | None  # the input that wrote the latest checkpoint
    is_unfinished: bool
    waits: list[Wait]

    def wait(self, question: str | None) -> Wait | None:
        return next((wait for wait in self.waits if wait.id == question), None)


@dataclass
class Note:
    """What an input's turn has done that the graph's own checkpoints do not tell."""

    input: str
    answers: str = ""  # the id of an interrupt
    approvals: list[str] = field(default_factory=list)  # the others that were waiting then
    told_the_agent: bool = False  # the operator's note
    stopped: bool = False
    hand_offs: list[str] = field(default_factory=list)
    error: str = ""  # a traceback


class GraphThread:
    """Reads one conversation's graph."""

    def __init__(
        self, conversation: str, graph: Graph, checkpointer: BaseCheckpointSaver[Any], store: BaseStore | None
    ) -> None:
        self.original, self.checkpointer, self.id = graph, checkpointer, thread_of(conversation)
        self.graph = graph.copy({"checkpointer": checkpointer, "store": store or graph.store})
        self.config = RunnableConfig(configurable={"thread_id": self.id})
        self.notes = RunnableConfig(configurable={"thread_id": self.id, "checkpoint_ns": NOTES})

    def read(self) -> Standing:
        snapshot = self.graph.get_state(self.config)
        waits = [
            Wait(each.id, task.name, question=each.value)
            if isinstance(each.value, dict) and each.value.get("type") == QUESTION
            else Wait(
                each.id, task.name, review=review_of(each.value, each.response_schema, tools_of(self.graph))
            )
            for task in snapshot.tasks
            for each in task.interrupts
        ]
        consumed: Any = (snapshot.metadata or {}).get("consumed")
        return Standing(snapshot.values, consumed, bool(snapshot.tasks), waits or self._breakpoint(snapshot))

    def _breakpoint(self, snapshot: StateSnapshot) -> list[Wait]:
        """By the graph's shape, since a run that stopped at one and a run that was killed look the same."""
        if not snapshot.next:
            return []
        before, after = self.graph.interrupt_before_nodes, self.graph.interrupt_after_nodes
        last = self.graph.get_state(snapshot.parent_config).next if after and snapshot.parent_config else ()
        named = [
            node
            for nodes, marked in ((snapshot.next, before), (last, after))
            for node in nodes
            if not node.startswith("__") and ("*" in marked or node in marked)
        ]
        if not named:
            return []
        calls = [
            {"name": call["name"], "args": call["args"]} for call in messages.open_calls(snapshot.values)
        ]
        shown = {"next": ", ".join(snapshot.next), **({"tool_calls": as_json(calls)} if calls else {})}
        checkpoint = snapshot.config["configurable"]["checkpoint_id"]
        return [Wait(checkpoint, snapshot.next[0], review=Review(shape="breakpoint", calls=[], value=shown))]

    def end_run(self, metadata: Mapping[str, Any]) -> None:
        """Drops its unfinished steps, and keeps what the finished ones wrote."""
        self.graph.update_state({**self.config, "metadata": dict(metadata)}, None, as_node=END)

    def note_of(self, input_id: str) -> Note | None:
        saved = self.checkpointer.get(self.notes)
        note = Note(**saved["channel_values"]["note"]) if saved else None
        return note if note and note.input == input_id else None

    def keep(self, note: Note) -> None:
        checkpoint = empty_checkpoint()
        checkpoint["channel_values"] = {"note": asdict(note)}
        checkpoint["channel_versions"] = {"note": checkpoint["id"]}
        self.checkpointer.put(self.notes, checkpoint, {}, checkpoint["channel_versions"])
