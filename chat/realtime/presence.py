"""Which operators who may answer customers have the console open, and in which conversation."""

import time
from contextlib import suppress
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.models import User
from redis import RedisError

from chat.runtime.valkey import valkey

KEY = "stillhere:operators"
FRESH_SECONDS = 90  # a browser lets a tab in the background report only once a minute
LOOKING_SECONDS = 12


def arrive(user: User) -> None:
    with suppress(RedisError):
        valkey().zadd(KEY, {str(user.pk): time.time()})


def leave(user: User | None, **kwargs: Any) -> None:
    if user:
        with suppress(RedisError):
            valkey().zrem(KEY, user.pk)


def online() -> set[int]:
    return _seen_in(KEY, FRESH_SECONDS)


def team_is_online() -> bool:
    return bool(online())


def look_at(conversation: UUID, user: User) -> None:
    with suppress(RedisError):
        key = f"{KEY}:{conversation}"
        valkey().zadd(key, {str(user.pk): time.time()})
        valkey().expire(key, LOOKING_SECONDS)


def looking_at(conversation: UUID) -> set[int]:
    return _seen_in(f"{KEY}:{conversation}", LOOKING_SECONDS)


def _seen_in(key: str, seconds: float) -> set[int]:
    with suppress(RedisError):
        return set(map(int, cast(list[bytes], valkey().zrangebyscore(key, time.time() - seconds, "+inf"))))
    return set()
