"""The past approvals that are most like this one. It reads only what every flow's approval has.

Each feature (a word, the size of a number, one dimension of the encoder) has a direction that is drawn
with the secret digest key. So every encoder, or none, gives vectors of one size, and a copy of the
database does not give away the words that they were made from.
"""

import hashlib
import math
from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from typing import Any, cast

import numpy as np
from django.conf import settings
from django.utils.module_loading import import_string
from pgvector.django import MaxInnerProduct

from agent.wording import localise
from chat.desk import timers
from chat.desk.models import DIMENSIONS, Precedent, Timer
from chat.models import Approval
from chat.models.secrets import digest_key

SHOWN = 3
SEARCHED = 10_000  # the latest of the flow: older ones say little of today's practice


def note_request(approval: Approval, **kwargs: Any) -> None:
    timers.start(Timer.Kind.EMBED, timedelta(0), conversation=approval.conversation, approval=approval)


def embed(timer: Timer) -> None:
    """In a worker, which has the encoder in memory."""
    approval = cast(Approval, timer.approval)
    vector = as_vector(approval.data, import_string(settings.STILLHERE_PORTS)().encoder)
    known = {"conversation_id": approval.conversation_id, "flow": approval.case.flow, "vector": vector}
    Precedent.objects.update_or_create(approval=approval, defaults=known)


def most_like(approval: Approval) -> list[Approval] | None:
    """None until a worker has embedded it."""
    if (own := Precedent.objects.filter(approval=approval).first()) is None:
        return None
    decided = [Approval.Status.APPROVED, Approval.Status.REJECTED]
    others = Precedent.objects.filter(flow=own.flow).exclude(pk=own.pk)
    oldest = others.order_by("-pk").values_list("pk", flat=True)[SEARCHED - 1 : SEARCHED].first() or 0
    nearest = others.filter(pk__gte=oldest, approval__status__in=decided).order_by(
        MaxInnerProduct("vector", own.vector), "-pk"
    )
    keys = list(nearest.values_list("pk", flat=True)[:SHOWN])
    found = Approval.objects.select_related("decided_by").in_bulk(keys)
    return [found[key] for key in keys if key in found]


def as_vector(data: dict[str, Any], encoder: Any) -> np.ndarray:
    from agent.answers.terms import terms

    facts = ". ".join(str(value) for _, value in localise(data["facts"], "en"))
    vector = (
        _along({f"word:{term}": 1 for term in terms(facts)})
        + _along(_sizes(data))
        + _along({f"why:{term}": 1 for term in terms(localise(data["why"], "en"))}) / 2
    )
    if encoder and facts:
        meaning = encoder.encode([facts])[0]
        vector += 1.5 * _along({f"{encoder.fingerprint}:{n}": value for n, value in enumerate(meaning)})
    return _unit(vector)


def _sizes(data: dict[str, Any]) -> dict[str, float]:
    """Numbers on a scale of doublings, each spread over its neighbours so that close ones overlap."""
    sizes = {}
    for name, value in data.items():
        if isinstance(value, Decimal | int | float):
            size = math.log2(1 + abs(float(value)))
            for step in range(round(size) - 2, round(size) + 3):
                sizes[f"size:{name}:{step}"] = math.exp(-((size - step) ** 2))
    return sizes


def _along(features: Mapping[str, float]) -> np.ndarray:
    total = np.zeros(DIMENSIONS)
    for name, weight in features.items():
        drawn = hashlib.shake_256(digest_key() + name.encode(errors="replace")).digest(DIMENSIONS)
        total += weight * (np.frombuffer(drawn, np.uint8) - 127.5)
    return _unit(total)


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / (np.linalg.norm(vector) or 1)
