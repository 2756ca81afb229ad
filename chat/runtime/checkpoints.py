"""LangGraph's PostgreSQL saver and store, encrypted, and the connections that they run on."""

from collections.abc import Iterator, Sequence
from functools import cache
from threading import Lock
from typing import Any, cast

from django.conf import settings
from django.db import connection
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.serde.encrypted import EncryptedSerializer
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.store.postgres import PostgresStore
from psycopg import Connection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool

from chat.encryption import Unreadable, key_ring
from chat.runtime.locks import APPLICATION_NAME

WHOLE = "whole"  # the one channel that is stored

_opening = Lock()


class Cipher:
    """The key ring, in the shape that LangGraph's serializer takes."""

    def encrypt(self, plaintext: bytes) -> tuple[str, bytes]:
        return "ring", key_ring().seal(plaintext)

    def decrypt(self, ciphername: str, ciphertext: bytes) -> bytes:
        return key_ring().open(ciphertext)


class Serializer(EncryptedSerializer):
    """Encrypts what it stores, and loads only what it has encrypted."""

    def __init__(self, inner: JsonPlusSerializer | None = None) -> None:
        # Strict by default: loading a checkpoint builds plain data and never imports anything.
        super().__init__(Cipher(), inner or JsonPlusSerializer(allowed_msgpack_modules=None))

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        # Its parent would load what is not encrypted, which anyone with the database could have written.
        if data[0] not in ("msgpack+ring", "null+ring"):
            raise Unreadable("it is not encrypted as Stillhere encrypts")
        return super().loads_typed(data)


class EncryptedSaver(PostgresSaver):
    """Hands PostgresSaver each checkpoint as one value, and takes it apart again.

    Left alone, PostgresSaver keeps a state's top-level strings past the serializer, and reads a channel
    whose row is missing as empty. As one value a checkpoint is encrypted whole, is there whole or not at
    all, compresses better, and takes two rows. That suits a state that is bounded, as ours are.
    """

    def __init__(self, conn: Connection[DictRow]) -> None:
        super().__init__(conn, serde=Serializer())

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        versions: ChannelVersions = {WHOLE: checkpoint["id"]}
        envelope = {"v": checkpoint["v"], "ts": checkpoint["ts"], "channel_versions": versions}
        envelope |= {"id": checkpoint["id"], "channel_values": {WHOLE: checkpoint}}
        return super().put(config, cast(Checkpoint, envelope), metadata, versions)

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        # An interrupt, its answer and an error keep rows of their own, since each is replaced by itself.
        notes = [write for write in dict(writes).items() if write[0] in WRITES_IDX_MAP]
        updates = [list(write) for write in writes if write[0] not in WRITES_IDX_MAP]
        super().put_writes(config, [(WHOLE, updates), *notes] if updates else notes, task_id, task_path)

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        try:
            saved = super().get_tuple(config)
            return saved and _unpacked(saved)
        except Unreadable as error:
            raise _named(config, error) from None

    def list(self, config: RunnableConfig | None, **which: Any) -> Iterator[CheckpointTuple]:
        try:
            yield from map(_unpacked, super().list(config, **which))
        except Unreadable as error:
            raise _named(config, error) from None

    def get_next_version(self, current: Any, channel: None) -> Any:
        """A version names no row here, so it needs none of the random digits that would not compress."""
        return f"{int(str(current or 0).partition('.')[0]) + 1:032}"


def _unpacked(saved: CheckpointTuple) -> CheckpointTuple:
    checkpoint = saved.checkpoint["channel_values"].get(WHOLE)
    if not isinstance(checkpoint, dict) or checkpoint["id"] != saved.config["configurable"]["checkpoint_id"]:
        raise Unreadable("its contents are missing, or are another's")
    writes: list[Any] = [
        (task, *write)
        for task, channel, value in saved.pending_writes or []
        for write in (value if channel == WHOLE else [(channel, value)])
    ]
    return saved._replace(checkpoint=cast(Checkpoint, checkpoint), pending_writes=writes)


def _named(config: RunnableConfig | None, error: Unreadable) -> Unreadable:
    thread = config["configurable"]["thread_id"] if config else "any"
    return type(error)(f"Cannot read a checkpoint of the thread {thread}: {error}.")


def connection_options() -> dict[str, Any]:
    """Django's database but not its connection, since LangGraph writes from other threads."""
    options = connection.get_connection_params()
    for djangos_own in ("cursor_factory", "context"):
        options.pop(djangos_own)
    return options | {
        "autocommit": True,
        "row_factory": dict_row,
        "prepare_threshold": 0,
        "application_name": APPLICATION_NAME,
    }


def pool() -> ConnectionPool[Connection[DictRow]]:
    with _opening:  # or a worker's first turns would open one each
        return _pool()


@cache
def _pool() -> ConnectionPool[Connection[DictRow]]:
    return ConnectionPool(
        kwargs=connection_options(),
        min_size=1,
        max_size=settings.STILLHERE_WORKER_THREADS,
        check=ConnectionPool.check_connection,
        timeout=5,
        max_idle=60,
        reconnect_timeout=5,  # or its back-off would outlast the outage
        open=True,
    )


def setup() -> None:
    with Connection[DictRow].connect(**connection_options()) as conn:
        EncryptedSaver(conn).setup()
        PostgresStore(conn).setup()
