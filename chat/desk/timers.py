"""Setting timers, and handing those that are due to workers."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Now

from chat.desk.leases import Lease, Leases
from chat.desk.models import Timer
from chat.runtime import queue

LEASES = Leases("held_until", timedelta(minutes=2))
AT_ONCE = 4  # so that a slow mail server leaves a worker's other threads to customers


def start(kind: Timer.Kind, delay: timedelta, **fields: Any) -> None:
    Timer.objects.create(kind=kind, due_at=Now() + delay, **fields)


def due() -> QuerySet[Timer]:
    return Timer.objects.filter(done=False, due_at__lte=Now())


def take_due() -> list[Lease]:
    room = max(AT_ONCE - LEASES.held(due()).count(), 0)
    first = LEASES.free(due()).order_by("failures", "due_at").values_list("pk", "lease")[:room]
    return LEASES.grant(due(), list(first))


def queue_due(**kwargs: Any) -> None:
    for lease in take_due():
        queue.send("fire_timer", *lease)
