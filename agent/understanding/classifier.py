"""Which intent a message has, learnt from examples."""

import functools
import hashlib
import json
import logging
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from agent.understanding.cache import make_once
from agent.understanding.encoder import Encoder
from agent.understanding.features import normalise
from agent.understanding.vectors import encode_once
from agent.understanding.weights import Weights

logger = logging.getLogger(__name__)

Examples = Mapping[str, Sequence[str]]

UNKNOWN = "unknown"
FORMAT = 5  # raise it with any change to features or training, or old weights are read from the cache
MAX_EXAMPLES = 20_000  # training holds a square matrix: 1.6 GB at this size

FAMILIAR = 0.28  # the length of the score vector below which a message is like none of the examples
SURE = 0.4  # the chance that an intent needs to be acted on
DOUBT = 0.15  # the chance of UNKNOWN that stops it all the same


@dataclass(frozen=True)
class Verdict:
    intent: str  # UNKNOWN when it would not act
    confidence: float  # the chance that the likeliest intent is right


@dataclass(frozen=True)
class Chances:
    of: Mapping[str, float]  # by intent; they add up to 1
    familiarity: float  # about 1 for a message like an example, and 0 for one like none


@dataclass(frozen=True)
class Classifier:
    """Safe to share between threads."""

    weights: Weights
    encoder: Encoder | None
    by_heart: Mapping[str, str] = field(default_factory=dict)  # the intents of these normalised messages

    @classmethod
    def learn(cls, examples: Examples, encoder: Encoder | None, cache: Path) -> "Classifier":
        folder = _folder(examples, encoder, cache)

        def fill(draft: Path) -> None:
            _train(examples, encoder, cache).save(draft)

        if folder.exists():
            try:
                return cls(Weights.load(folder), encoder)
            except (OSError, ValueError, EOFError, BadZipFile):
                logger.warning("The classifier in %s is damaged, and is learnt again.", folder)
                shutil.rmtree(folder, ignore_errors=True)
        return cls(Weights.load(make_once(folder, fill)), encoder)

    @classmethod
    def is_cached(cls, examples: Examples, encoder: Encoder | None, cache: Path) -> bool:
        return _folder(examples, encoder, cache).exists()

    def chances(self, text: str) -> Chances:
        return self._of_normalised(normalise(text))

    def remembering(self) -> Callable[[str], Chances]:
        """`chances` for one message, whose clauses are often the same but for a mark."""
        once = functools.cache(self._of_normalised)
        return functools.cache(lambda text: once(normalise(text)))

    def _of_normalised(self, text: str) -> Chances:
        if intent := (self.by_heart.get(text) if text else UNKNOWN):
            return Chances({intent: 1.0}, familiarity=1.0 if text else 0.0)
        text = self.weights.lexicon.respell(text, self.encoder.knows if self.encoder else lambda word: False)
        vector = self.encoder.encode([text])[0] if self.encoder else np.empty(0, np.float32)
        scores = self.weights.scores(text, vector)
        odds = np.exp((scores - scores.max()) / self.weights.temperature)
        chances = dict(zip(self.weights.intents, (odds / odds.sum()).tolist(), strict=True))
        return Chances(chances, familiarity=float(np.linalg.norm(scores)))

    def classify(self, text: str) -> Verdict:
        """The likeliest intent, for a message with no conversation around it."""
        chances = self.chances(text)
        best = max(chances.of, key=chances.of.__getitem__)
        confidence = chances.of[best] * min(chances.familiarity / FAMILIAR, 1)
        # Examples of UNKNOWN ask for caution. Without them, the likelier of two close intents is the answer.
        is_torn = UNKNOWN in chances.of and (confidence < SURE or chances.of[UNKNOWN] > DOUBT)
        return Verdict(UNKNOWN if is_torn or chances.familiarity < FAMILIAR else best, confidence)


def _train(examples: Examples, encoder: Encoder | None, cache: Path) -> Weights:
    from agent.understanding.regression import train  # a process that finds the cache does without scipy

    texts, intents = zip(*_rows(examples), strict=True)
    vectors = encode_once(texts, encoder, cache) if encoder else np.empty((len(texts), 0), np.float32)
    return train(texts, intents, vectors)


def _rows(examples: Examples) -> list[tuple[str, str]]:
    rows = {(normalise(text), intent) for intent, texts in examples.items() for text in texts}
    rows = {(text, intent) for text, intent in rows if text}
    if not rows:
        raise ValueError("There are no examples to learn from.")
    if len(rows) > MAX_EXAMPLES:
        raise ValueError(f"There are {len(rows):,} examples, and the limit is {MAX_EXAMPLES:,}.")
    # A name such as "card_arrival" is one more example, which counts when there are few.
    names = {(normalise(re.sub(r"[_.-]", " ", intent)), intent) for _, intent in rows if intent != UNKNOWN}
    return sorted(rows | names)


def _folder(examples: Examples, encoder: Encoder | None, cache: Path) -> Path:
    content = {intent: sorted(texts) for intent, texts in examples.items()}
    key = json.dumps([FORMAT, encoder and encoder.fingerprint, content], sort_keys=True)
    return cache / "classifiers" / hashlib.sha256(key.encode()).hexdigest()[:16]
