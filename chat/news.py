"""Telling web processes that a conversation has changed. They read what changed from PostgreSQL."""

from contextlib import suppress
from functools import cache
from uuid import UUID

from redis import RedisError

from chat.encryption import seal, unseal
from chat.valkey import valkey


@cache
def channel() -> str:
    # Unlike keys, channels are shared by all of a server's databases.
    return f"stillhere:news:{valkey().get_connection_kwargs().get('db', 0)}"


def announce(conversation: UUID, draft: str | None = None) -> None:
    """`draft` is a reply that is still being written."""
    # If this is lost, the web process's periodic check finds the change.
    with suppress(RedisError):
        valkey().publish(channel(), conversation.bytes + (b"" if draft is None else seal(draft)))


def sender(news: bytes) -> UUID:
    return UUID(bytes=news[:16])


def draft_in(news: bytes) -> str | None:
    return unseal(news[16:]) if news[16:] else None
