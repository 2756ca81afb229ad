"""A model that chooses among alternatives by a weighted sum of evidence. `bench.dialogues` learns it."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from agent.understanding.patterns import HAN

Features = dict[str, float]

_WORD = re.compile(rf"<\w+>|[{HAN}]|[^\W_{HAN}]+|[?,.!;。]")


@dataclass(frozen=True)
class Ranker:
    weights: Mapping[str, float]

    @classmethod
    @cache
    def load(cls, file: Path) -> "Ranker":
        return cls(json.loads(file.read_text("utf-8")))

    def chances(self, alternatives: Sequence[Features]) -> list[float]:
        scores = [sum(self.weights.get(name, 0) * x for name, x in one.items()) for one in alternatives]
        odds = [math.exp(score - max(scores)) for score in scores]
        return [each / sum(odds) for each in odds]


def words_of(folded: str) -> list[str]:
    """A Chinese character counts as a word, as does a <stand-in>. Every stop is a comma."""
    return ["," if word in ".!;。" else word for word in _WORD.findall(folded.replace("'", ""))]


def with_pairs(words: Sequence[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(words))} - {","}
