"""Which operators who may answer customers have the console open."""

import time
from contextlib import suppress
from typing import Any, cast

from django.contrib.auth.models import User
from redis import RedisError

from chat.runtime.valkey import valkey

KEY = "stillhere:operators"
FRESH_SECONDS = 90  # a browser lets a tab in the background report only once a minute


def arrive(user: User) -> None:
    with suppress(RedisError):
        valkey().zadd(KEY, {str(user.pk): time.time()})


def leave(user: User | None, **kwargs: Any) -> None:
    if user:
        with suppress(RedisError):
            valkey().zrem(KEY, user.pk)


def online() -> set[int]:
    with suppress(RedisError):
        fresh = valkey().zrangebyscore(KEY, time.time() - FRESH_SECONDS, "+inf")
        return set(map(int, cast(list[bytes], fresh)))
    return set()


def team_is_online() -> bool:
    return bool(online())
