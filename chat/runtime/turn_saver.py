"""The saver of one turn. Nobody else writes its threads meanwhile, so it can spare some round trips.

This is only for speed. With a plain EncryptedSaver in its place, every promise still holds.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from psycopg import Connection
from psycopg.rows import DictRow

from chat.models import sql
from chat.runtime.checkpoints import EncryptedSaver, Serializer

PLAIN = Serializer().serde


class TurnSaver(EncryptedSaver):
    """Remembers each thread's latest checkpoint, and saves a run's input together with its first step."""

    def __init__(self, conn: Connection[DictRow]) -> None:
        super().__init__(conn)
        self.lock = RLock()  # type: ignore[assignment]
        self.latest: dict[tuple[str, str], tuple[str, bytes]] = {}  # serialized, as readers change theirs
        self.with_writes: set[str] = set()
        self.unsent = sql.Batch()
        self.held: str | None = None  # the id of an input's checkpoint, on which no step has run

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if config["configurable"].get("checkpoint_id"):
            return super().get_tuple(config)
        with self.lock:
            if known := self.latest.get(_thread(config)):
                parts = PLAIN.loads_typed(known)
                return parts and CheckpointTuple(*parts)
            saved = super().get_tuple(config)
            if not (saved and saved.pending_writes):
                self.latest[_thread(config)] = PLAIN.dumps_typed(saved and [*saved])
            return saved

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        with self.lock:
            self.latest.pop(_thread(config), None)
            own = super().put(config, checkpoint, metadata, new_versions)
            if metadata.get("source") == "input":
                self.held = checkpoint["id"]
                return own
            self._send()
            # LangGraph saves from several threads, so a checkpoint's writes can come before it does.
            if metadata.get("source") == "loop" and checkpoint["id"] not in self.with_writes:
                parent = _address(config) if config["configurable"].get("checkpoint_id") else None
                self.latest[_thread(config)] = PLAIN.dumps_typed([own, checkpoint, metadata, parent, []])
            return own

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        with self.lock:
            self.latest.pop(_thread(config), None)
            self.with_writes.add(on := config["configurable"]["checkpoint_id"])
            super().put_writes(config, writes, task_id, task_path)
            if on != self.held:
                self._send()

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Any]:
        with self.lock:
            if pipeline:
                yield self.unsent
            else:
                self._send()
                with super()._cursor() as cursor:
                    yield cursor

    def _send(self) -> None:
        batch, self.unsent, self.held = self.unsent, sql.Batch(), None
        batch.run(cast(Connection[Any], self.conn))


def _thread(config: RunnableConfig) -> tuple[str, str]:
    return config["configurable"]["thread_id"], config["configurable"].get("checkpoint_ns", "")


def _address(config: RunnableConfig) -> RunnableConfig:
    names = ("thread_id", "checkpoint_ns", "checkpoint_id")
    return {"configurable": {name: config["configurable"][name] for name in names}}
