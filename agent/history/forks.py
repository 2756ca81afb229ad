"""Copying a checkpoint, so that a thread goes on from there.

Resuming at the old checkpoint itself would silently reuse the answer that is noted on it. A copy has no
notes and a new id, so its question is asked afresh, and no earlier answer or approval fits it.
"""

from collections.abc import Sequence
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointMetadata, CheckpointTuple, copy_checkpoint, empty_checkpoint
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.pregel import Pregel

from agent.history.internals import namespace_of
from agent.history.steps import CheckpointGone, Saver, State, id_of

Graph = Pregel[Any, Any, Any, Any]
Stack = list[CheckpointTuple]  # a graph's checkpoint, then that of the subgraph which it is in, and so on


def scratch() -> InMemorySaver:
    return InMemorySaver(serde=JsonPlusSerializer(allowed_msgpack_modules=None))


def stack_at(checkpoints: Sequence[CheckpointTuple], checkpoint: str) -> Stack:
    by_id = {id_of(saved): saved for saved in checkpoints}
    try:
        hosts = by_id[checkpoint].metadata.get("parents", {})
        return [*(by_id[hosts[namespace]] for namespace in sorted(hosts, key=len)), by_id[checkpoint]]
    except KeyError:
        raise CheckpointGone(checkpoint) from None


def fork(graph: Graph, stack: Stack, changes: State, saver: Saver, config: RunnableConfig) -> None:
    """Make a copy of `stack`, with these changes to its state, the head of the thread in `config`."""
    draft, thread = scratch(), config["configurable"]["thread_id"]
    graph = graph.copy({"checkpointer": draft})
    copies: Stack = []
    namespace = ""
    for saved in stack:
        where = RunnableConfig(configurable={"thread_id": thread, "checkpoint_ns": namespace})
        metadata = {
            **config.get("metadata", {}),
            "source": "fork",
            "step": saved.metadata.get("step", 0),
            "parents": {namespace_of(host): id_of(host) for host in copies},
        }
        copy = _copied(saved, changes, draft)
        parent = None if copies else saved.config
        copies.append(CheckpointTuple(where, copy, cast(CheckpointMetadata, metadata), parent))
        put(draft, copies[-1])
        if saved is not stack[-1]:
            # A subgraph's namespace comes from its parent's id, so it has changed too.
            inner = cast(RunnableConfig, graph.get_state(where).tasks[0].state)
            namespace = inner["configurable"]["checkpoint_ns"]
    # Nothing reads a subgraph's copy before its parent's is there, so the last write makes the fork.
    for copy_of in reversed(copies):
        put(saver, copy_of)


def _copied(saved: CheckpointTuple, changes: State, saver: Saver) -> Any:
    copy, fresh = copy_checkpoint(saved.checkpoint), empty_checkpoint()
    copy["id"], copy["ts"] = fresh["id"], fresh["ts"]
    copy["channel_values"] |= changes
    for key in changes:
        # A value is stored under its version, and a stored one is never overwritten.
        copy["channel_versions"][key] = saver.get_next_version(copy["channel_versions"].get(key), None)
    return copy


def put(saver: Saver, saved: CheckpointTuple) -> RunnableConfig:
    parent = saved.parent_config["configurable"].get("checkpoint_id") if saved.parent_config else None
    config = RunnableConfig(configurable={**saved.config["configurable"], "checkpoint_id": parent})
    return saver.put(config, saved.checkpoint, saved.metadata, saved.checkpoint["channel_versions"])
