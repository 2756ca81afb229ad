"""The lexical half of a search."""

import math
from collections import Counter
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from django.db import connection

from shop.knowledge.models import Passage, Posting

COMMON = 500  # only a term's best so many passages are read, which bounds the time of a search
MAX_RESPELT = 3
MIN_PASSAGES = 50  # a handful of articles says little about which words are common
FRAGMENT = 0.4  # the worth of a Chinese character or pair, of which a word has several

POSTINGS = """
    unnest(%(terms)s::text[]) AS asked (term), LATERAL (
        SELECT passage_id, weight FROM knowledge_posting
        WHERE term = asked.term AND demo = %(demo)s ORDER BY weight DESC LIMIT %(common)s
    ) AS posting
"""
FREQUENCIES = f"SELECT term, count(*) FROM {POSTINGS} GROUP BY term"
BEST = f"""
    SELECT passage_id FROM {POSTINGS} GROUP BY passage_id
    ORDER BY sum(weight * (%(shares)s::float[])[array_position(%(terms)s::text[], term)]) DESC, passage_id
    LIMIT %(limit)s
"""


@dataclass(frozen=True)
class Words:
    shares: dict[str, float]  # of the question. A rare term has more, and one that no article has, most
    demo: bool

    @classmethod
    def of(cls, terms: list[str], demo: bool) -> "Words":
        frequencies = _frequencies(terms, demo)
        unknown = [term for term in terms if not frequencies[term] and _may_be_misspelt(term)]
        for term in unknown[:MAX_RESPELT]:
            for meant, count in _frequencies(_neighbours(term), demo).most_common(1):
                terms, frequencies[meant] = [meant if one == term else one for one in terms], count
        total = max(Passage.objects.filter(demo=demo)[: 10 * COMMON].count(), MIN_PASSAGES)
        worth = {
            term: math.log(1 + total / (frequencies[term] + 1)) * (FRAGMENT if term >= "\u3400" else 1)
            for term in terms
        }
        return cls({term: one / sum(worth.values()) for term, one in worth.items()}, demo)

    def best(self, limit: int) -> list[int]:
        asked: dict[str, Any] = {"terms": list(self.shares), "shares": list(self.shares.values())}
        with connection.cursor() as cursor:
            cursor.execute(BEST, asked | {"demo": self.demo, "common": COMMON, "limit": limit})
            return [pk for (pk,) in cursor]

    def shares_in(self, passages: list[int]) -> dict[int, float]:
        found = dict.fromkeys(passages, 0.0)
        postings = Posting.objects.filter(passage__in=passages, term__in=self.shares)
        for passage, term, weight in postings.values_list("passage_id", "term", "weight"):
            found[passage] += self.shares[term] * weight
        return found


def _frequencies(terms: list[str], demo: bool) -> Counter[str]:
    with connection.cursor() as cursor:
        cursor.execute(FREQUENCIES, {"terms": terms, "demo": demo, "common": COMMON})
        return Counter(dict(cursor.fetchall()))


def _may_be_misspelt(term: str) -> bool:
    return 5 <= len(term) <= 15 and term.isascii() and term.isalpha()


def _neighbours(term: str) -> list[str]:
    """One letter more, fewer or swapped, but never the first. A slip in an ending leaves it unstemmed."""
    cuts = [(term[:at], term[at:]) for at in range(1, len(term) + 1)]
    return sorted(
        {start + end[1:] for start, end in cuts}
        | {start + end[1:2] + end[:1] + end[2:] for start, end in cuts}
        | {start + letter + end for start, end in cuts for letter in ascii_lowercase}
        | {start for start, _ in cuts if len(start) >= 6}
    )
