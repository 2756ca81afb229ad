"""Give passages their vectors. Until a passage has one from the current encoder, its words alone find it."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from django.conf import settings
from django.db.models import Max, Min

from shop.knowledge.models import Passage
from shop.knowledge.search_index import prose, subject

if TYPE_CHECKING:
    from agent.understanding.encoder import Encoder

logger = logging.getLogger(__name__)

AT_ONCE = 8
BACKLOG = 64
BATCH = 500
MAX_THREADS = 4


def current_encoder() -> "Encoder | None":
    from agent.understanding.encoder import load_encoder  # a web process does without onnxruntime

    return load_encoder(settings.STILLHERE_ENCODER, settings.STILLHERE_CACHE)


def label(encoder: "Encoder") -> str:
    """It starts with the size, by which a vector gets into the right index."""
    return f"{encoder.dimensions}:{encoder.fingerprint}"


def catch_up(encoder: "Encoder") -> None:
    """Before a search. An edit is embedded at once; a backlog only inches on, so as not to slow customers."""
    if passages := _waiting(encoder, BACKLOG):
        for passage in passages[: 1 if len(passages) == BACKLOG else AT_ONCE]:
            _store(passage, _vector(passage, encoder), encoder)


def embed_all() -> int:
    """Each passage is committed by itself, so a run that is interrupted loses nothing."""
    total = 0
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as threads:
        while (encoder := current_encoder()) and (passages := _waiting(encoder, BATCH)):
            vectors = threads.map(partial(_vector, encoder=encoder), passages)
            for passage, vector in zip(passages, vectors, strict=True):
                _store(passage, vector, encoder)
            total += len(passages)
            if len(passages) == BATCH:
                logger.info("Embedded %s passages so far. The others are found by their words.", total)
    return total


def _waiting(encoder: "Encoder", limit: int) -> list[Passage]:
    # Every search asks this. An index cannot answer "is not", but it knows its two ends at once.
    ends = Passage.objects.aggregate(Min("encoder"), Max("encoder")).values()
    if not (others := [end for end in ends if end not in (None, label(encoder))]):
        return []
    stale = Passage.objects.filter(encoder=others[0]).select_related("article")
    return list(stale.defer("embedding", "article__body")[:limit])


def _store(passage: Passage, vector: np.ndarray, encoder: "Encoder") -> None:
    Passage.objects.filter(pk=passage.pk).update(embedding=vector, encoder=label(encoder))


def _vector(passage: Passage, encoder: "Encoder") -> np.ndarray:
    # A question is short, and so more like a title than like the text under it.
    vector = encoder.encode([subject(passage), f"{subject(passage)}\n{prose(passage)}"]).sum(axis=0)
    return vector / np.linalg.norm(vector)
