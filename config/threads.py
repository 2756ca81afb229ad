"""Celery's thread pool, changed in when it takes the next task from the queue."""

import time
from concurrent.futures import Future
from typing import Any

from celery.concurrency.thread import ApplyResult, TaskPool
from django.conf import settings
from kombu.asynchronous import Hub

AT_ONCE = 2  # of tasks that have nothing remote to wait for. More would only fight over the interpreter
QUICK_SECONDS = 0.25  # a task that takes longer is waiting after all, and makes room for another


class Threads(TaskPool):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.began: dict[Future[Any], float] = {}

    def register_with_event_loop(self, loop: Hub) -> None:
        self.loop = loop

    @property
    def num_processes(self) -> int:
        """How many tasks it may hold now. The rest stay in the queue, for whichever worker is free first."""
        if turns_wait():
            return int(self.limit)
        slow = sum(time.monotonic() - began >= QUICK_SECONDS for began in [*self.began.values()])
        return min(int(self.limit), AT_ONCE + slow)

    def on_apply(self, *args: Any, **kwargs: Any) -> ApplyResult:
        running = super().on_apply(*args, **kwargs)
        self.began[running.f] = time.monotonic()
        self.loop.call_later(QUICK_SECONDS, look_at_the_queue)
        running.f.add_done_callback(self.on_end)
        return running

    def on_end(self, task: Future[Any]) -> None:
        del self.began[task]
        self.loop.call_soon(look_at_the_queue)


def turns_wait() -> bool:
    has_other_ports = settings.STILLHERE_PORTS != "config.ports.for_shop"
    return bool(settings.STILLHERE_MODEL or settings.STILLHERE_SHOP_URL or has_other_ports)


def look_at_the_queue() -> None:
    """Waking the loop is enough. A full worker stops listening, and by itself wakes once a second."""
