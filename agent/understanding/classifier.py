"""Which intent a message has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agent.understanding.encoder import Encoder

UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict:
    intent: str
    confidence: float
    guesses: list[str]


class Classifier:
    def __init__(self, examples: Mapping[str, Sequence[str]]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import LogisticRegression
        from sklearn.pipeline import make_pipeline

        self.model = make_pipeline(
            TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4)), LogisticRegression(C=100)
        ).fit([t for ts in examples.values() for t in ts], [i for i, ts in examples.items() for _ in ts])

    @classmethod
    def learn(
        cls, examples: Mapping[str, Sequence[str]], encoder: Encoder | None, cache: Path
    ) -> "Classifier":
        return cls(examples)

    @classmethod
    def is_cached(cls, examples: Mapping[str, Sequence[str]], encoder: Encoder | None, cache: Path) -> bool:
        return False

    def classify(self, text: str) -> Verdict:
        chances = self.model.predict_proba([text])[0]
        best = [str(self.model.classes_[at]) for at in np.argsort(-chances)[:3]]
        guesses = [intent for intent in best if intent != UNKNOWN]
        return Verdict(best[0] if chances.max() > 0.4 else UNKNOWN, float(chances.max()), guesses)
