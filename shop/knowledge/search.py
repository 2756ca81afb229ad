"""Hybrid search. Two indexes nominate passages; each one is then judged by meaning and by words together."""

import math
from dataclasses import dataclass

import numpy as np
from django.db import connection
from pgvector import Vector

from agent.answering.terms import language_of, terms
from agent.ports import knowledge
from agent.text import clean
from agent.wording import Language
from shop.knowledge.embedding import current_encoder, embed_some, label
from shop.knowledge.indexing import weights
from shop.knowledge.models import Passage, demo_is_in_use
from shop.knowledge.relevance import Match, choose

MAX_QUESTION = 1000
MAX_TERMS = 32
NOMINEES = 12  # from each index
COMMON = 500  # a term's passages beyond its best so many are not read, which bounds the time of a search
EMBEDDED_ON_THE_WAY = 8

BY_WORDS = """
    WITH hit AS (
        SELECT asked.term, best.*, count(*) OVER (PARTITION BY asked.term) AS passages
        FROM unnest(%(terms)s::text[]) AS asked (term), LATERAL (
            SELECT passage_id, weight FROM knowledge_posting
            WHERE term = asked.term AND demo = %(demo)s ORDER BY weight DESC LIMIT %(common)s
        ) AS best
    )
    SELECT
        ARRAY(
            SELECT passage_id FROM hit GROUP BY passage_id
            ORDER BY sum(weight * ln(1 + %(common)s::float / passages)) DESC, passage_id LIMIT %(nominees)s
        ),
        (SELECT json_object_agg(term, passages) FROM (SELECT DISTINCT term, passages FROM hit) AS counted),
        (SELECT count(*) FROM (SELECT FROM knowledge_passage WHERE demo = %(demo)s LIMIT 10 * %(common)s) p)
"""
BY_MEANING = """
    SELECT id FROM knowledge_passage
    WHERE demo = %(demo)s AND encoder LIKE '{size}:%%' AND encoder = %(encoder)s
    ORDER BY embedding::vector({size}) <#> %(vector)s::vector({size}) LIMIT %(nominees)s
"""


class ArticleSearch:
    def search(self, question: str, language: Language) -> list[knowledge.Passage]:
        return [_cite(match.passage) for match in choose(matches(question), language)]


def matches(question: str) -> list[Match]:
    question = clean(question[:MAX_QUESTION])
    asked = list(dict.fromkeys(terms(question)))[:MAX_TERMS]
    if not asked:
        return []
    demo = demo_is_in_use()
    by_words, importance = _by_words(asked, demo)
    by_meaning, meaning = _by_meaning(question, demo)
    nominees = Passage.objects.filter(pk__in=[*by_words, *by_meaning]).order_by("pk")
    language = language_of(question)
    return [
        Match(
            passage,
            meaning=meaning.similarity(passage) if meaning else None,
            words=sum(importance.get(term, 0) * weight for term, weight in weights(passage).items()),
            same_language=passage.language == language,
        )
        for passage in nominees.select_related("article").defer("article__body")
    ]


def _by_words(asked: list[str], demo: bool) -> tuple[list[int], dict[str, float]]:
    """Also each term's share of the question. A rare one has more, and one in no article has most."""
    with connection.cursor() as cursor:
        cursor.execute(BY_WORDS, {"terms": asked, "demo": demo, "common": COMMON, "nominees": NOMINEES})
        nominees, counts, total = cursor.fetchone()
    rarity = {term: math.log(1 + max(total, 50) / ((counts or {}).get(term, 0) + 1)) for term in asked}
    return nominees, {term: share / sum(rarity.values()) for term, share in rarity.items()}


@dataclass(frozen=True)
class _Meaning:
    vector: np.ndarray
    encoder: str

    def similarity(self, passage: Passage) -> float | None:
        return float(self.vector @ passage.embedding) if passage.encoder == self.encoder else None


def _by_meaning(question: str, demo: bool) -> tuple[list[int], _Meaning | None]:
    if not (encoder := current_encoder()):
        return [], None
    # So an edit counts at once, though the web process that saved it has no encoder in memory.
    embed_some(encoder, EMBEDDED_ON_THE_WAY)
    meaning = _Meaning(encoder.encode([question])[0], label(encoder))
    values = {"vector": Vector(meaning.vector).to_text(), "encoder": meaning.encoder}
    with connection.cursor() as cursor:
        cursor.execute(
            BY_MEANING.format(size=encoder.dimensions), values | {"demo": demo, "nominees": NOMINEES}
        )
        return [pk for (pk,) in cursor], meaning


def _cite(passage: Passage) -> knowledge.Passage:
    heading = f"**{passage.heading}**\n\n" if passage.heading else ""
    article = passage.article
    return {"title": article.title, "text": heading + passage.text, "url": article.get_absolute_url()}
