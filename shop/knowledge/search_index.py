"""Keep passages and the lexical index in step with the articles. It needs no encoder, so it is quick."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db import connection

from agent.answers.terms import language_of, terms
from shop.knowledge.models import Article, Passage, Posting
from shop.knowledge.passages import split
from shop.knowledge.quotes import filled, unspaced

TYPICAL_TERMS = 50  # in a passage
TITLE_COUNTS = 3  # times as much as the text

_LINK_TARGET = re.compile(r"\]\([^()\s]*\)")


def index(articles: Sequence[Article]) -> None:
    """Call it in the transaction that saves them."""
    Passage.objects.filter(article__in=articles).only("pk").delete()
    passages = Passage.objects.bulk_create(
        Passage(
            article=article, demo=article.demo, language=language_of(filled(text)), heading=heading, text=text
        )
        for article in articles
        for heading, text in split(unspaced(article.body))
    )
    weights = [_weights(passage) for passage in passages]  # a quoted rule takes a query, so not during COPY
    statement = f"COPY {Posting._meta.db_table} (passage_id, demo, term, weight) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for passage, terms_of_it in zip(passages, weights, strict=True):
            for term, weight in terms_of_it.items():
                copy.write_row((passage.pk, passage.demo, term, weight))


def index_saved(instance: Article, **kwargs: Any) -> None:
    index([instance])


def subject(passage: Passage) -> str:
    return f"{passage.article.title} {passage.heading}".strip()


def prose(passage: Passage) -> str:
    return _LINK_TARGET.sub("]", filled(passage.text))


def _weights(passage: Passage) -> dict[str, float]:
    """How much the passage is about each of its terms, from 0 to 1: the term frequency part of BM25."""
    counts = Counter(terms(prose(passage)) + terms(subject(passage)) * TITLE_COUNTS)
    damping = 0.75 + 0.25 * counts.total() / TYPICAL_TERMS
    return {term: count / (count + damping) for term, count in counts.items()}
