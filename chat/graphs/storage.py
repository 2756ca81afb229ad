"""The turn's saver and the store, as any graph expects them: async too, encrypted, and erasable."""

import asyncio
import json
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Iterable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.store.base import BaseStore, GetOp, Item, Op, PutOp, Result, SearchOp
from langgraph.store.memory import InMemoryStore
from langgraph.store.postgres import PostgresStore

from chat.encryption import seal, unseal
from chat.models import digest
from chat.runtime.checkpoints import EncryptedSaver, Serializer

ROOT = "graph"
MAX_SEARCHED = 10_000  # items, the latest of a namespace


class GraphSaver(EncryptedSaver):
    """On the turn's own connection, so that a worker which has lost the lock cannot write."""

    def __init__(self, saver: EncryptedSaver) -> None:
        super().__init__(saver.conn)  # type: ignore[arg-type]
        self.lock = saver.lock
        # Its state may hold its own classes. They can be trusted, since only what we encrypted is loaded.
        self.serde = Serializer(JsonPlusSerializer(allowed_msgpack_modules=True))

    # PostgresSaver's own reads each channel's row, and here a checkpoint has only one.
    get_delta_channel_history = BaseCheckpointSaver.get_delta_channel_history

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await asyncio.to_thread(self.get_tuple, config)

    async def alist(self, config: RunnableConfig | None, **which: Any) -> AsyncIterator[CheckpointTuple]:
        for saved in await asyncio.to_thread(lambda: list(self.list(config, **which))):
            yield saved

    async def aput(self, *args: Any, **kwargs: Any) -> RunnableConfig:
        return await asyncio.to_thread(self.put, *args, **kwargs)

    async def aput_writes(self, *args: Any, **kwargs: Any) -> None:
        await asyncio.to_thread(self.put_writes, *args, **kwargs)


class SealedStore(BaseStore):
    """Namespaces and keys may name a person, so only their digests are in the clear.

    An item is marked with the customer in whose turn it was last written, and is erased with them.
    """

    def __init__(self, saver: EncryptedSaver, whose: str) -> None:
        self.rows, self.whose = PostgresStore(saver.conn), whose
        self.rows.lock = saver.lock

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return [self._do(op) for op in ops]

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, ops)

    def written_for_the_customer(self) -> list[Item]:
        return [
            _opened(row) for row in self.rows.search((ROOT,), filter={"for": self.whose}, limit=MAX_SEARCHED)
        ]

    def _do(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            row = self.rows.get(_hidden(op.namespace), _hide(op.key))
            return row and _opened(row)
        if isinstance(op, PutOp):
            whole = json.dumps([op.namespace, op.key, op.value])
            value = op.value is not None and {"sealed": b64encode(seal(whole)).decode(), "for": self.whose}
            self.rows.batch([PutOp(_hidden(op.namespace), _hide(op.key), value or None)])
            return None
        # PostgreSQL cannot filter what it cannot read.
        prefix, readable = op.namespace_prefix if isinstance(op, SearchOp) else (), InMemoryStore()
        items = [_opened(row) for row in self.rows.search(_hidden(prefix), limit=MAX_SEARCHED)]
        readable.batch([PutOp(item.namespace, item.key, item.value) for item in items])
        [found] = readable.batch([op])
        stored = {(item.namespace, item.key): item for item in items}
        for item in found if isinstance(op, SearchOp) else ():  # type: ignore[union-attr]
            original = stored[item.namespace, item.key]  # type: ignore[union-attr]
            item.created_at, item.updated_at = original.created_at, original.updated_at  # type: ignore[union-attr]
        return found


def _hide(label: str) -> str:
    return digest(label.encode(errors="replace").hex())  # `digest` alone would ignore its case


def _hidden(namespace: tuple[str, ...]) -> tuple[str, ...]:
    return ROOT, *map(_hide, namespace)


def _opened(row: Item) -> Item:
    namespace, key, value = json.loads(unseal(b64decode(row.value["sealed"])))
    return Item(
        value=value, key=key, namespace=namespace, created_at=row.created_at, updated_at=row.updated_at
    )
