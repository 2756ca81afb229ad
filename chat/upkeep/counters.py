"""What workers count. They add it up in Valkey once a second, so one scrape covers every machine."""

import threading
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from django.utils import timezone
from redis import RedisError

from chat.models import Input
from chat.runtime.valkey import valkey

if TYPE_CHECKING:
    from agent.turn import Turn

KEY = "stillhere:counters"
TURN_SECONDS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 15, 60, float("inf"))

_lock = threading.Lock()
_unsent: Counter[str] = Counter()


def add(name: str, amount: float = 1) -> None:
    with _lock:
        _unsent.update({name: amount})


def count_attempt(row: Input, turn: "Turn | None", **kwargs: Any) -> None:
    if turn is None:
        add("turn_errors")
        return
    seconds = (timezone.now() - row.due_at).total_seconds()
    add(f"turns:{next(bound for bound in TURN_SECONDS if seconds <= bound)}")
    add("turn_seconds", seconds)
    add("recoveries", row.attempts > 1)
    add("model_errors", bool(turn.usage.failure))


def send() -> None:
    with _lock:
        counted = dict(_unsent)
        _unsent.clear()
    with suppress(RedisError), valkey().pipeline(transaction=False) as pipeline:
        for name, amount in counted.items():
            pipeline.hincrbyfloat(KEY, name, amount)
        pipeline.execute()


def totals() -> dict[str, float]:
    """They start again when Valkey does, which Prometheus takes as a counter's reset."""
    stored = cast(dict[bytes, bytes], valkey().hgetall(KEY))
    return {name.decode(): float(value) for name, value in stored.items()}
