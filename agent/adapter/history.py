"""What the graph's nodes did, for the trace. It reads LangGraph's public history."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from langchain_core.messages import convert_to_messages
from langchain_core.runnables import RunnableConfig
from langgraph.graph import START
from langgraph.types import PregelTask, StateSnapshot

from agent.adapter.reviews import as_json
from agent.adapter.thread import GraphThread
from agent.history.steps import Step

SHOWN_MESSAGES = 4  # of those that a node was given


def snapshots(thread: GraphThread, before: str, limit: int) -> list[StateSnapshot]:
    """The latest, oldest first."""
    until = RunnableConfig(configurable={"checkpoint_id": before}) if before else None
    return list(thread.graph.get_state_history(thread.config, before=until, limit=limit))[::-1]


def id_of(snapshot: StateSnapshot) -> str:
    return str(snapshot.config["configurable"]["checkpoint_id"])


def steps_of(thread: GraphThread, past: list[StateSnapshot], path: str = "") -> Iterator[Step]:
    for snapshot, following in zip(past, [*past[1:], None], strict=False):
        for task in snapshot.tasks:
            if isinstance(task.state, dict):  # a subgraph
                inner = list(thread.graph.get_state_history(task.state))[::-1]
                yield from steps_of(thread, inner, f"{path}{task.name}/")
            if task.name != START:
                yield from _steps_in(task, snapshot, following, path)


def _steps_in(
    task: PregelTask, at: StateSnapshot, following: StateSnapshot | None, path: str
) -> Iterator[Step]:
    before = _shown(at.values)
    here: dict[str, Any] = {"node": path + task.name, "origin": id_of(at), "checkpoint": id_of(at)}
    began, metadata = datetime.fromisoformat(at.created_at or ""), at.metadata or {}
    for pause in task.interrupts if task.state is None else ():
        asked = {"text": as_json(pause.value)}
        yield Step(
            kind="paused", before=before, after=before, at=began, metadata=metadata, asked=asked, **here
        )
    # A node that was resumed belongs to the input which resumed it.
    ended: Any = (following or at).metadata or {}
    if task.error:
        error = str(task.error)
        yield Step(kind="failed", before=before, after=before, at=began, metadata=ended, error=error, **here)
    elif task.result is not None or (following and not task.interrupts):
        written = _shown(task.result) if isinstance(task.result, dict) else {}
        if "messages" in written:
            written["messages"] = [*before.get("messages", []), *written["messages"]]
        end = datetime.fromisoformat((following or at).created_at or "")
        is_unbroken = following and all(metadata.get(key) == ended.get(key) for key in ("input", "attempt"))
        seconds = (end - began).total_seconds() if is_unbroken else None
        yield Step(
            kind="ran", before=before, after=before | written, at=end, seconds=seconds, metadata=ended, **here
        )


def _shown(state: Any) -> dict[str, Any]:
    shown = as_json({key: value for key, value in dict(state).items() if key != "messages"})
    if messages := dict(state).get("messages"):
        shown["messages"] = [
            _briefly(one)
            for one in (messages if isinstance(messages, list) else [messages])[-SHOWN_MESSAGES:]
        ]
    return dict(shown)


def _briefly(given: Any) -> Any:
    try:
        [message] = convert_to_messages([given])
    except (ValueError, NotImplementedError):
        return as_json(given)
    calls = [{call["name"]: call["args"]} for call in getattr(message, "tool_calls", [])]
    return as_json({message.type: message.text, **({"calls": calls} if calls else {})})
