"""What each node of a case did, worked out from the checkpoints on either side of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.graph import START

from agent.flows.graph import CLOSE
from agent.history.internals import answer_at, due_at, error_at, interrupt_at, namespace_of, path_of, state_of

Saver = BaseCheckpointSaver[Any]
State = dict[str, Any]

MAX_CHECKPOINTS = 500  # of one thread, read at once


class CheckpointGone(LookupError):
    """A checkpoint that has been pruned, lies too far back, or never was."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """One run of one node."""

    kind: Literal["ran", "paused", "failed", "restored"]
    node: str  # inside a subgraph, "node/step"
    case: str = ""  # empty on the conversation's thread
    namespace: str = ""  # one for each run of a subgraph
    origin: str  # the checkpoint that it ran from, which is where a replay of it starts
    checkpoint: str  # the one that it left
    before: State
    after: State
    at: datetime
    seconds: float | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    question: str = ""  # the id of the interrupt that it paused on
    asked: State | None = None  # that interrupt's value, also on the step that took the answer
    answer: State | None = None
    error: str = ""

    @property
    def changes(self) -> State:
        keys = [key for key in {**self.before, **self.after} if key != START]
        return {key: self.after.get(key) for key in keys if self.after.get(key) != self.before.get(key)}


def history(
    saver: Saver, thread: str, before: str = "", limit: int = MAX_CHECKPOINTS
) -> list[CheckpointTuple]:
    """The latest checkpoints, subgraphs' too, oldest first. Their ids sort by time."""
    found = saver.list(
        {"configurable": {"thread_id": thread}},
        before={"configurable": {"checkpoint_id": before}} if before else None,
        limit=limit,
    )
    return sorted(found, key=id_of)


def id_of(saved: CheckpointTuple) -> str:
    return saved.checkpoint["id"]


def parent_of(saved: CheckpointTuple) -> str:
    return saved.parent_config["configurable"]["checkpoint_id"] if saved.parent_config else ""


def time_of(saved: CheckpointTuple) -> datetime:
    return datetime.fromisoformat(saved.checkpoint["ts"])


def steps_of(case: str, checkpoints: Sequence[CheckpointTuple]) -> list[Step]:
    by_id = {id_of(saved): saved for saved in checkpoints}
    # A subgraph's pause or error is noted on its parent too. Once is enough.
    hosts = {host for saved in checkpoints for host in saved.metadata.get("parents", {}).values()}
    return [
        step
        for saved in checkpoints
        for step in _steps_at(case, saved, by_id.get(parent_of(saved)))
        if step.kind in ("ran", "restored") or step.origin not in hosts
    ]


def _steps_at(case: str, saved: CheckpointTuple, parent: CheckpointTuple | None) -> Iterator[Step]:
    """The step that led to this checkpoint, then the one that got stuck at it."""
    source, state = saved.metadata.get("source"), state_of(saved)
    here = Step(
        kind="restored",
        node=path_of(saved) + due_at(saved),
        case=case,
        namespace=namespace_of(saved),
        origin=id_of(saved),
        checkpoint=id_of(saved),
        before=state,
        after=state,
        at=time_of(saved),
        metadata=saved.metadata,
    )
    if source == "fork":
        yield here
    elif parent and source == "update":
        yield replace(here, kind="ran", node=CLOSE, origin=id_of(parent), before=state_of(parent))
    elif parent and source == "loop":
        pause, answer = interrupt_at(parent), answer_at(parent)
        # Otherwise the time between the two was spent waiting.
        unbroken = not (pause or error_at(parent)) and _run(parent) == _run(saved)
        yield replace(
            here,
            kind="ran",
            node=path_of(saved) + due_at(parent),
            origin=id_of(parent),
            before=state_of(parent),
            seconds=(here.at - time_of(parent)).total_seconds() if unbroken else None,
            asked=pause.value if pause and answer is not None else None,
            answer=answer if pause else None,
        )
    if pause := interrupt_at(saved):
        yield replace(here, kind="paused", question=pause.id, asked=pause.value)
    if error := error_at(saved):
        yield replace(here, kind="failed", error=error)


def _run(saved: CheckpointTuple) -> tuple[object, object]:
    return saved.metadata.get("input"), saved.metadata.get("attempt")
