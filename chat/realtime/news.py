"""Telling web processes what has changed in a conversation. Whatever they miss, they read from PostgreSQL."""

from contextlib import suppress
from functools import cache
from typing import Any, TypedDict
from uuid import UUID

from redis import RedisError

from chat.encryption import seal, unseal
from chat.runtime.valkey import valkey


class Change(TypedDict):
    events: list[dict[str, Any]]
    seq: int  # the last, after them
    busy: bool


# Or a frame that is not kept, as its type and text. A worker of the first release sends a draft's text alone.
News = Change | list[str] | str


@cache
def channel() -> str:
    # Unlike keys, channels are shared by all of a server's databases.
    return f"stillhere:news:{valkey().get_connection_kwargs().get('db', 0)}"


def announce(conversation: UUID, news: News) -> None:
    # If this is lost, the web process's periodic check finds the change.
    with suppress(RedisError):
        valkey().publish(channel(), conversation.bytes + seal(news))


def sender(message: bytes) -> UUID:
    return UUID(bytes=message[:16])


def news_in(message: bytes) -> News:
    news: News = unseal(message[16:])
    return news
