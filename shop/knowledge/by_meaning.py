"""The vector half of a search."""

from dataclasses import dataclass

import numpy as np
from django.db import connection, transaction
from pgvector import Vector

from shop.knowledge.embedding import catch_up, current_encoder, label
from shop.knowledge.models import INDEXED_DIMENSIONS, Passage

# The cast and the LIKE repeat the HNSW index's definition, without which PostgreSQL would not use it.
NEAREST = """
    SELECT id FROM knowledge_passage
    WHERE demo = %(demo)s AND encoder LIKE '{size}:%%' AND encoder = %(encoder)s
    ORDER BY embedding::vector({size}) <#> %(vector)s::vector({size}) LIMIT %(limit)s
"""


@dataclass(frozen=True)
class Meaning:
    vector: np.ndarray
    encoder: str
    demo: bool

    @classmethod
    def of(cls, question: str, demo: bool) -> "Meaning | None":
        if not (encoder := current_encoder()):
            return None
        # So an edit counts at once, though the web process that saved it has no encoder in memory.
        catch_up(encoder)
        return cls(encoder.encode([question])[0], label(encoder), demo)

    def best(self, limit: int) -> list[int]:
        asked = {"vector": Vector(self.vector).to_text(), "encoder": self.encoder}
        with transaction.atomic(), connection.cursor() as cursor:
            if not self.demo and len(self.vector) in INDEXED_DIMENSIONS:
                # Left to itself, the planner takes an exact scan that is many times slower.
                cursor.execute("SET LOCAL enable_sort = off; SET LOCAL hnsw.ef_search = 100")
            cursor.execute(NEAREST.format(size=len(self.vector)), asked | {"demo": self.demo, "limit": limit})
            return [pk for (pk,) in cursor]

    def similarity_to(self, passage: Passage) -> float | None:
        return float(self.vector @ passage.embedding) if passage.encoder == self.encoder else None
