"""Setting timers, and handing those that are due to workers."""

from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import uuid4

from celery import current_app
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from kombu.exceptions import OperationalError
from redis import RedisError

from chat.desk.models import Timer

HOLD = timedelta(minutes=2)  # longer than any attempt. If the task is lost, the timer is queued again
AT_ONCE = 4  # so that a slow mail server leaves a worker's other threads to customers


def start(kind: Timer.Kind, delay: timedelta, **fields: Any) -> None:
    Timer.objects.create(kind=kind, due_at=Now() + delay, **fields)


def due() -> QuerySet[Timer]:
    return Timer.objects.filter(done=False, due_at__lte=Now())


def take_due() -> list[tuple[int, str]]:
    """Each with its lease, which only one task can use."""
    busy = due().filter(lease__isnull=False, held_until__gt=Now()).count()
    free = due().filter(Q(held_until=None) | Q(held_until__lte=Now()))
    first = free.order_by("failures", "due_at").values_list("pk", "lease")[: max(AT_ONCE - busy, 0)]
    # A lease that ran out keeps its name, so that a task which is only slow to start is still good.
    leases = [(pk, str(lease or uuid4())) for pk, lease in first]
    return [
        (pk, name) for pk, name in leases if free.filter(pk=pk).update(lease=name, held_until=Now() + HOLD)
    ]


def queue_due(**kwargs: Any) -> None:
    for timer in take_due():
        with suppress(OperationalError, RedisError):
            current_app.send_task("fire_timer", timer, retry=False, ignore_result=True)
