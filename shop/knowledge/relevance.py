"""Which passages are good enough to answer with. `python -m bench.relevance` measures these numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.wording import Language
from shop.knowledge.models import Passage

MAX_PASSAGES = 3
NEARLY_AS_GOOD = 0.7


@dataclass(frozen=True)
class Match:
    passage: Passage
    meaning: float | None  # cosine similarity, if both have a vector
    words: float  # how much of the question is in the passage, from 0 to 1
    same_language: bool

    @property
    def score(self) -> float:
        """1 is just good enough. A fusion of ranks could not say that, as something always ranks first."""
        if self.meaning is None:
            return self.words / 0.38
        # The second way to pass is for a paraphrase, which shares few words.
        if self.same_language:
            return max((self.meaning + 1.5 * self.words) / 0.95, (self.meaning + 0.5 * self.words) / 0.68)
        # Two languages share only the glossary's words.
        return max((self.meaning + self.words) / 0.78, self.meaning / 0.58)


def choose(matches: Sequence[Match], language: Language) -> list[Match]:
    ranked = sorted(matches, key=lambda match: -match.score)
    if not ranked or ranked[0].score < 1:
        return []
    close = [match for match in ranked if match.score >= NEARLY_AS_GOOD * ranked[0].score]
    best, *others = [match for match in close if match.passage.language == language] or close
    return [best, *(match for match in others if match.score >= 1)][:MAX_PASSAGES]
