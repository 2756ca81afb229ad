"""Which passages are good enough to answer with. `python -m bench.relevance` measures the choice."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.wording import Language
from shop.knowledge.models import Passage

MAX_PASSAGES = 3
NEARLY_AS_GOOD = 0.8


@dataclass(frozen=True)
class Match:
    passage: Passage
    meaning: float | None  # cosine similarity, if both have a vector
    words: float  # how much of the question is in the passage, from 0 to 1
    same_language: bool

    @property
    def score(self) -> float:
        """1 is just good enough."""
        if self.meaning is None:
            return self.words / 0.3
        if not self.same_language:
            return self.meaning / 0.55
        return (self.meaning + self.words) / 0.7


def choose(matches: Sequence[Match], language: Language) -> list[Match]:
    ranked = sorted((match for match in matches if match.score >= 1), key=lambda match: -match.score)
    good = [match for match in ranked if match.score >= NEARLY_AS_GOOD * ranked[0].score]
    readable = [match for match in good if match.passage.language == language]
    return (readable or good)[:MAX_PASSAGES]
