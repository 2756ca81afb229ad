"""Which workers and schedulers are alive, for health checks only. Nothing is scheduled by it."""

import os
import socket
import time
from contextlib import suppress
from typing import cast

from redis import RedisError

from chat.runtime.valkey import valkey
from chat.upkeep import counters

FRESH_SECONDS = 4


def process_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def report(role: str) -> None:
    key, now = f"stillhere:alive:{role}", time.time()
    with suppress(RedisError):
        pipeline = valkey().pipeline(transaction=False)
        pipeline.zadd(key, {process_name(): now})
        pipeline.zremrangebyscore(key, 0, now - 60)
        pipeline.execute()


def keep_reporting(role: str) -> None:
    while True:
        report(role)
        counters.send()
        time.sleep(1)


def processes(role: str) -> list[str]:
    names = valkey().zrangebyscore(f"stillhere:alive:{role}", time.time() - FRESH_SECONDS, "+inf")
    return [name.decode() for name in cast(list[bytes], names)]


def hosts(role: str) -> set[str]:
    return {name.rpartition(":")[0] for name in processes(role)}
