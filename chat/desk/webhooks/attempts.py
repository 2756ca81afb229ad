"""A worker's part: one attempt at one delivery, and what follows from its answer."""

import json
import random
import time
from datetime import timedelta

from django import db
from django.db import transaction
from django.db.models.functions import Now

from chat.desk.webhooks import endpoints, request, schedule
from chat.desk.webhooks.models import Attempt, Delivery

# After each failure in turn: about 25 hours in all.
RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 2 * 3600, 5 * 3600, 8 * 3600, 8 * 3600)
LONGEST_WAIT_SECONDS = 24 * 3600
JITTER = 0.1
GONE = 410


def attempt(pk: int, lease: str) -> bool:
    """False if the task was late or doubled, and the delivery is now another's."""
    wanted = schedule.pending().filter(endpoint__in=endpoints.configured())
    if not (mine := schedule.LEASES.claim(wanted, pk, lease)):
        return False
    delivery = Delivery.objects.get(pk=pk)
    db.connection.close()  # back to the pool, since the endpoint may take seconds
    began, body = time.monotonic(), json.dumps(delivery.payload, separators=(",", ":"))
    answer = request.post(endpoints.configured()[delivery.endpoint], delivery.webhook_id, body)
    note(pk, mine, answer, time.monotonic() - began)
    return True


@transaction.atomic
def note(pk: int, lease: str, answer: request.Answer, seconds: float) -> None:
    delivery = Delivery.objects.select_for_update().filter(pk=pk).first()
    if delivery is None:  # its conversation was deleted meanwhile
        return
    Attempt.objects.create(
        delivery=delivery, status_code=answer.status, error=answer.error, milliseconds=round(seconds * 1000)
    )
    if str(delivery.lease) == lease:
        Delivery.objects.filter(pk=pk).update(lease=None, leased_until=None, **outcome(delivery, answer))


def outcome(delivery: Delivery, answer: request.Answer) -> dict[str, object]:
    if answer.status and 200 <= answer.status < 300:
        return {"status": Delivery.Status.DELIVERED}
    if answer.status == GONE or delivery.failures >= len(RETRY_SECONDS):
        return {"status": Delivery.Status.FAILED}
    back_off = RETRY_SECONDS[delivery.failures] * random.uniform(1, 1 + JITTER)
    wait = max(back_off, min(answer.retry_after, LONGEST_WAIT_SECONDS))
    return {"failures": delivery.failures + 1, "due_at": Now() + timedelta(seconds=wait)}
