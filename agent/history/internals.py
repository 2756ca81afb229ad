"""All that we read of how LangGraph lays a checkpoint out, which is not part of its public API.

The public way, `get_state_history`, needs the graph that wrote the checkpoint. A trace must also show
cases whose version has been removed, a thread's subgraphs in one query, and the nodes of a run that was
saved only at its end. tests/agent/history/test_internals.py holds each function to what the public API says.
"""

from typing import Any

from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.serde.types import ERROR, INTERRUPT, RESUME
from langgraph.graph import START
from langgraph.types import Interrupt

DUE = "branch:to:"  # there is such a channel for each node, which is filled when the node is due


def is_state(channel: str) -> bool:
    return ":" not in channel


def state_of(saved: CheckpointTuple) -> dict[str, Any]:
    return {key: value for key, value in saved.checkpoint["channel_values"].items() if is_state(key)}


def due_at(saved: CheckpointTuple) -> str:
    """The node that runs next, or several with commas."""
    channels = saved.checkpoint["channel_values"]
    due = [name.removeprefix(DUE) for name in channels if name.startswith(DUE)]
    return START if START in channels else ", ".join(due)


def namespace_of(saved: CheckpointTuple) -> str:
    return str(saved.config["configurable"].get("checkpoint_ns", ""))


def path_of(saved: CheckpointTuple) -> str:
    """What its steps' names begin with: "" or, in a subgraph, such as "materials/"."""
    return "".join(f"{part.partition(':')[0]}/" for part in namespace_of(saved).split("|") if part)


def nodes_run(saved: CheckpointTuple) -> list[str]:
    """Since the last input, in order. LangGraph notes the version that each last saw, and versions grow."""
    seen = {
        node: max(map(str, versions.values()))
        for node, versions in saved.checkpoint["versions_seen"].items()
        if versions and (node == START or not node.startswith("__"))
    }
    return sorted((node for node in seen if seen[node] >= seen[START]), key=seen.__getitem__)


def interrupt_at(saved: CheckpointTuple) -> Interrupt | None:
    return next(iter(_noted(saved, INTERRUPT) or []), None)


def answer_at(saved: CheckpointTuple) -> Any:
    paused = [task for task, _ in pauses_at(saved)]
    noted = saved.pending_writes or []
    return next((answers[0] for task, name, answers in noted if name == RESUME and task in paused), None)


def error_at(saved: CheckpointTuple) -> str:
    return str(_noted(saved, ERROR) or "")


def pauses_at(saved: CheckpointTuple) -> list[tuple[str, list[tuple[str, Any]]]]:
    """Each paused task, with the writes that pause a copy of this checkpoint too."""
    return [(task, [(name, value)]) for task, name, value in saved.pending_writes or [] if name == INTERRUPT]


def _noted(saved: CheckpointTuple, channel: str) -> Any:
    """An interrupt, its answer and an error are noted on the checkpoint that their node ran from."""
    return next((value for _, name, value in saved.pending_writes or [] if name == channel), None)
