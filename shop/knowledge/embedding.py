"""Give passages their vectors. Until a passage has one from the current encoder, its words alone find it."""

from typing import TYPE_CHECKING

import numpy as np
from django.conf import settings
from django.db.models import Max, Min

from shop.knowledge.indexing import prose, subject
from shop.knowledge.models import Passage

if TYPE_CHECKING:
    from agent.understanding.encoder import Encoder

BATCH = 200


def current_encoder() -> "Encoder | None":
    from agent.understanding.encoder import load_encoder  # a web process does without onnxruntime

    return load_encoder(settings.STILLHERE_ENCODER, settings.STILLHERE_CACHE)


def label(encoder: "Encoder") -> str:
    """It starts with the size, by which a vector gets into the right index."""
    return f"{encoder.dimensions}:{encoder.fingerprint}"


def embed_some(encoder: "Encoder", limit: int) -> int:
    """Those that never had a vector come first, since they are somebody's fresh edit."""
    # Every search asks this. An index cannot answer "is not", but it knows its two ends at once.
    ends = Passage.objects.aggregate(Min("encoder"), Max("encoder")).values()
    if not (others := [end for end in ends if end not in (None, label(encoder))]):
        return 0
    stale = Passage.objects.filter(encoder=others[0])
    passages = stale.select_related("article").defer("embedding", "article__body")[:limit]
    for passage in passages:
        Passage.objects.filter(pk=passage.pk).update(
            embedding=_vector(passage, encoder), encoder=label(encoder)
        )
    return len(passages)


def embed_all() -> int:
    """Each passage is committed by itself, so a run that is interrupted loses nothing."""
    total = 0
    while (encoder := current_encoder()) and (count := embed_some(encoder, BATCH)):
        total += count
    return total


def _vector(passage: Passage, encoder: "Encoder") -> np.ndarray:
    # A question is short, and so more like a title than like the text under it.
    vector = encoder.encode([subject(passage), f"{subject(passage)}\n{prose(passage)}"]).sum(axis=0)
    return vector / np.linalg.norm(vector)
