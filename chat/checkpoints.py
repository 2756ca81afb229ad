"""LangGraph's PostgreSQL saver and store, encrypted, and the connections that they run on."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.db import connection
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.serde.encrypted import EncryptedSerializer
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.store.postgres import PostgresStore
from psycopg import Connection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool

from chat.encryption import key_ring
from chat.locks import APPLICATION_NAME
from chat.models.secrets import digest_key


class Cipher:
    def encrypt(self, plaintext: bytes) -> tuple[str, bytes]:
        return "ring", key_ring().seal(plaintext)

    def decrypt(self, ciphername: str, ciphertext: bytes) -> bytes:
        return key_ring().open(ciphertext)


@dataclass(frozen=True)
class Boxed:
    value: str | int | float


class Serializer(EncryptedSerializer):
    def __init__(self) -> None:
        # Strict: loading a checkpoint builds plain data and never imports anything.
        super().__init__(Cipher(), JsonPlusSerializer(allowed_msgpack_modules=None))

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return super().dumps_typed(obj.value if isinstance(obj, Boxed) else obj)


class EncryptedSaver(PostgresSaver):
    """PostgresSaver keeps a state's top-level strings and numbers as readable JSON, past the serializer.

    In a box they take the same way as every other value, and come back unboxed.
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
        values = {
            name: Boxed(value) if isinstance(value, str | int | float) else value
            for name, value in checkpoint["channel_values"].items()
        }
        return super().put(config, {**checkpoint, "channel_values": values}, metadata, new_versions)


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


@cache
def pool() -> ConnectionPool[Connection[DictRow]]:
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
    digest_key()
    with Connection[DictRow].connect(**connection_options()) as conn:
        EncryptedSaver(conn).setup()
        PostgresStore(conn).setup()
