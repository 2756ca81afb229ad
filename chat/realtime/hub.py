"""The hub: one for each web process, which tells open sockets when their conversation has changed."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar
from uuid import UUID

from channels.db import DatabaseSyncToAsync
from django import db
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from chat.realtime import news
from chat.runtime import transcript

logger = logging.getLogger(__name__)
T = TypeVar("T")

CHECK_SECONDS = 2
RECONNECT_SECONDS = 0.5


def in_thread(query: Callable[..., T], *args: Any) -> Awaitable[T]:
    """Channels' default would put the queries of all sockets through one thread."""
    return DatabaseSyncToAsync(query, thread_sensitive=False)(*args)


class Watcher(Protocol):
    """An open socket, as the hub sees it."""

    seq: int
    busy: bool | None

    def hear(self, heard: news.News) -> None: ...

    def fall_behind(self) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.watchers: defaultdict[UUID, set[Watcher]] = defaultdict(set)
        self.tasks: list[asyncio.Task[None]] = []

    def watch(self, conversation: UUID, watcher: Watcher) -> None:
        self.watchers[conversation].add(watcher)
        if not self.tasks:
            self.tasks = [asyncio.create_task(self.listen()), asyncio.create_task(self.check())]

    def leave(self, conversation: UUID, watcher: Watcher) -> None:
        self.watchers[conversation].discard(watcher)
        if not self.watchers[conversation]:
            del self.watchers[conversation]

    async def listen(self) -> None:
        while True:
            try:
                client = Redis.from_url(settings.REDIS_URL, socket_timeout=None, socket_keepalive=True)
                async with client, client.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(news.channel())
                    async for message in subscription.listen():
                        for watcher in self.watchers.get(news.sender(message["data"]), ()):
                            watcher.hear(news.news_in(message["data"]))
            except (RedisError, OSError):
                pass
            except Exception:
                logger.exception("Could not read the news")
            await asyncio.sleep(RECONNECT_SECONDS)

    async def check(self) -> None:
        """A last notification that is dropped leaves no gap to notice. One query covers every socket."""
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                latest = await in_thread(transcript.standing, list(self.watchers)) if self.watchers else []
            except db.Error:
                continue
            for conversation, seq, busy in latest:
                for watcher in self.watchers.get(conversation, ()):
                    if watcher.seq < seq or watcher.busy != busy:
                        watcher.fall_behind()


hub = Hub()
