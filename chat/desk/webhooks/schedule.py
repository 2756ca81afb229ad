"""The scheduler's part: lease the deliveries that are due, and queue a task for each lease."""

import time
from collections import Counter
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from chat.desk.leases import Lease, Leases
from chat.desk.webhooks import endpoints
from chat.desk.webhooks.models import Delivery
from chat.runtime import queue

LEASES = Leases("leased_until", timedelta(seconds=30))
PER_ENDPOINT = 2
KEPT = timedelta(days=30)
PRUNE_SECONDS = 60
PRUNE_BATCH = 1000
LEASING_LOCK = (7001, 1)  # a two-part key, so that it is no conversation's


def tick(**kwargs: Any) -> None:
    if settings.STILLHERE_WEBHOOK_URLS:
        queue_due()
        prune_once_in(int(time.monotonic() // PRUNE_SECONDS))


def queue_due() -> None:
    for lease in lease_due():
        queue.send("send_webhook", *lease)


def pending() -> QuerySet[Delivery]:
    return Delivery.objects.filter(status=Delivery.Status.PENDING)


def due(endpoint: str) -> QuerySet[Delivery]:
    ready = LEASES.free(pending()).filter(endpoint=endpoint, due_at__lte=Now())
    return ready.order_by("due_at", "id")


def most_at_once() -> int:
    """For all endpoints together, so that slow ones leave even a single worker threads for customers."""
    return max(settings.STILLHERE_WORKER_THREADS // 4, 1)


@transaction.atomic
def lease_due() -> list[Lease]:
    """The leases also limit the queue: each puts one task there, and another only when it runs out."""
    with connection.cursor() as cursor:  # two schedulers must not both fill the free places
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", LEASING_LOCK)
    busy = Counter(LEASES.held(Delivery.objects.all()).values_list("endpoint", flat=True))
    candidates = [
        (busy[endpoint] + place, due_at, pk, lease)
        for endpoint in endpoints.configured()
        for place, (due_at, pk, lease) in enumerate(
            due(endpoint).values_list("due_at", "pk", "lease")[: max(PER_ENDPOINT - busy[endpoint], 0)]
        )
    ]
    # Every endpoint gets one place before any gets a second.
    chosen = sorted(candidates)[: max(most_at_once() - busy.total(), 0)]
    return LEASES.grant(pending(), [(pk, lease) for *_, pk, lease in chosen])


def resend(deliveries: QuerySet[Delivery]) -> int:
    """With the same id and payload, and a fresh day of retries. Not to endpoints that have been removed."""
    return deliveries.filter(endpoint__in=endpoints.configured()).update(
        status=Delivery.Status.PENDING, failures=0, due_at=Now()
    )


@lru_cache(maxsize=1)
def prune_once_in(period: int) -> None:
    prune()


def prune() -> None:
    # A process that still has the old settings may be about to send these, so they get a day.
    abandoned = pending().filter(due_at__lt=Now() - timedelta(days=1))
    abandoned.exclude(endpoint__in=endpoints.configured()).update(status=Delivery.Status.FAILED)
    old = Delivery.objects.filter(created_at__lt=Now() - KEPT).exclude(status=Delivery.Status.PENDING)
    Delivery.objects.filter(pk__in=old.values("pk")[:PRUNE_BATCH]).only("pk").delete()
