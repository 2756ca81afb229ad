"""Which intent a message has, learnt from examples."""

import hashlib
import json
import logging
import re
import shutil
from collections.abc import Mapping, Sequence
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
FORMAT = 4  # raise it with any change to features or training, or old weights are read from the cache
MAX_EXAMPLES = 20_000  # training holds a square matrix: 1.6 GB at this size

FAMILIAR = 0.28  # the length of the score vector below which a message is like none of the examples
SURE = 0.4  # the chance that an intent needs to be acted on
DOUBT = 0.15  # the chance of UNKNOWN that stops it all the same
ONLY_ANSWERED = ("knowledge", "smalltalk")  # a wrong guess at these starts nothing
PLAINLY_UNKNOWN = 0.6
PLAUSIBLE = 0.08
MAX_GUESSES = 3


@dataclass(frozen=True)
class Verdict:
    intent: str  # UNKNOWN when it would not act
    confidence: float  # the chance that the likeliest intent is right
    guesses: list[str]  # best first; none when the message is plainly out of scope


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

    def classify(self, text: str) -> Verdict:
        text = normalise(text)
        if not text:
            return Verdict(UNKNOWN, 0.0, [])
        if intent := self.by_heart.get(text):
            return Verdict(intent, 1.0, [])
        text = self.weights.lexicon.respell(text, self.encoder.knows if self.encoder else lambda word: False)
        vector = self.encoder.encode([text])[0] if self.encoder else np.empty(0, np.float32)
        scores = self.weights.scores(text, vector)
        odds = np.exp((scores - scores.max()) / self.weights.temperature)
        chances = dict(zip(self.weights.intents, (odds / odds.sum()).tolist(), strict=True))
        return _decide(chances, familiarity=float(np.linalg.norm(scores)))


def _decide(chances: dict[str, float], familiarity: float) -> Verdict:
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    best = ranked[0]
    confidence = chances[best] * min(familiarity / FAMILIAR, 1)
    if familiarity < FAMILIAR / 2 or chances.get(UNKNOWN, 0) > PLAINLY_UNKNOWN:
        return Verdict(UNKNOWN, confidence, [])
    guesses = [intent for intent in ranked if intent != UNKNOWN and chances[intent] >= PLAUSIBLE]
    # Examples of UNKNOWN ask for caution. Without them, the likelier of two close intents is the answer.
    cautious = UNKNOWN in chances and best not in ONLY_ANSWERED
    torn = cautious and (confidence < SURE or chances[UNKNOWN] > DOUBT)
    return Verdict(UNKNOWN if torn or familiarity < FAMILIAR else best, confidence, guesses[:MAX_GUESSES])


def _train(examples: Examples, encoder: Encoder | None, cache: Path) -> Weights:
    from agent.understanding.training import train  # a process that finds the cache does without scipy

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
