"""What went wrong with an order and what the customer wants, read from their own words.

Both are learnt from the model-written examples beside this file, by ridge regression on how alike two
sentences are: in their words and letters and, where those leave a doubt, in the encoder's meaning.
"""

import math
import re
from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from agent.understanding import examples
from agent.understanding.encoder import Encoder
from agent.understanding.patterns import HAN, fold, plain
from agent.understanding.values.emails import without_emails
from agent.understanding.vectors import encode_once

NOTHING = "nothing"  # the label of examples that say no such thing
UNWANTED = "unwanted"
MAX_READ = 600
MAX_CLAUSES = 10
RIDGE = 0.3
# The score that a reading needs, and how far ahead of the next it must be. A wish is held to more:
# a problem only chooses what is offered, while a wish answers for the customer.
BARS = {"problems": (0.35, 0.12), "wishes": (0.4, 0.15)}
PLAIN = 0.7  # the score at which the encoder need not be asked
CLAUSE_HANDICAP = 0.15

_WORD = re.compile(rf"[{HAN}]|[a-z]+")
_ORDER_NUMBER = re.compile(r"(?:\border|订单号?)? ?#?[a-z-]*\d{3}[a-z\d-]*|(?:my )?e-?mail is|我?的?邮箱是?")
_CLAUSE_END = re.compile(r"[,.;!?。\n]| so | because |所以")
# "Nothing is missing" names a problem only to rule it out.
_RULED_OUT = re.compile(
    r"\bnothing(?:'s| is| was|s) (?:missing|broken|damaged|wrong)\b"
    r"|\b(?:is|was)(?:n't| not) (?:missing|lost)\b|\bsays not received\b"
    r"|不是(?:没收到|没到|少发|漏发|发错|坏)了?|(?:没有?|哪来的)(?:发错|少发|漏发)货?"
)
_GOODS = re.compile(r"{\w+}")
_NOT = re.compile(r"\b(?:(?:ha[sd]|have|did|do|does|is|was|were|are|wo|ca)nt|never)\b")


def problem_in(text: str, encoder: Encoder | None = None) -> str | None:
    """One of not_here, missing, wrong, damaged and charge. The order says whether not_here is late."""
    label = _read("problems", text[:MAX_READ], encoder)
    return None if label == UNWANTED else label


def is_unwanted(text: str, encoder: Encoder | None = None) -> bool:
    """The goods came as ordered, and do not suit."""
    return _read("problems", text[:MAX_READ], encoder) == UNWANTED


def wish_in(text: str, encoder: Encoder | None = None) -> str | None:
    """One of refund, replacement, wait, team and arrived."""
    return _read("wishes", text[:MAX_READ], encoder)


@lru_cache(256)
def _read(subject: str, text: str, encoder: Encoder | None) -> str | None:
    bare = _ORDER_NUMBER.sub(" ", _RULED_OUT.sub(" ", without_emails(fold(text))))
    spans = dict.fromkeys(span.strip() for span in [bare, *_CLAUSE_END.split(bare)] if _WORD.search(span))
    if not (parts := list(spans)[: MAX_CLAUSES + 1]):
        return None
    label, score = _reader(subject, None).read(parts, *BARS[subject])
    if score < PLAIN and encoder:
        label, score = _reader(subject, encoder).read(parts, *BARS[subject])
    return None if label == NOTHING else label


def warm_up(encoder: Encoder | None) -> None:
    """Encode the examples, which takes seconds the first time, before a customer has to wait for it."""
    for subject in BARS:
        _reader(subject, encoder)


class Reader:
    def __init__(self, labelled: list[tuple[str, str]], encoder: Encoder | None) -> None:
        texts, self.encoder = [text for _, text in labelled], encoder
        self.labels = sorted({label for label, _ in labelled})
        self.spread = Counter(gram for text in texts for gram in _grams(text))
        self.size = len(texts)
        rows: dict[str, dict[int, float]] = defaultdict(dict)
        for row, text in enumerate(texts):
            for gram, weight in self._weighted(text).items():
                rows[gram][row] = weight
        self.index = {gram: (np.array([*its]), np.array([*its.values()])) for gram, its in rows.items()}
        spoken = [text.replace("{", "").replace("}", "") for text in texts]
        self.vectors = encode_once(spoken, encoder, encoder.cache) if encoder else None
        alike = np.array([self._by_letters(text) for text in texts])
        if self.vectors is not None:
            alike += self.vectors @ self.vectors.T
        wanted = np.array([[label == each for each in self.labels] for label, _ in labelled], float)
        self.weights = np.linalg.solve(alike + RIDGE * np.eye(self.size), wanted)

    def read(self, parts: list[str], sure: float, lead: float) -> tuple[str, float]:
        """The label and score of a message, which is given whole and then by clause."""
        alike = np.array([self._by_letters(part) for part in parts])
        if self.encoder and self.vectors is not None:
            alike += self.encoder.encode(parts) @ self.vectors.T
        scores, nothing = alike @ self.weights, self.labels.index(NOTHING)
        # A clause counts where it is clear in itself, as in "where is it, it's been three weeks".
        # Out of its sentence it is easier to mistake, so it has to score higher.
        scores[1:] -= CLAUSE_HANDICAP
        clear = [row for row in scores if row.max() >= sure and row.max() - np.sort(row)[-2] >= lead]
        if telling := [row for row in clear if row.argmax() != nothing]:
            # "I don't want it, it's broken" is about a fault.
            best = max(telling, key=lambda row: (self.labels[int(row.argmax())] != UNWANTED, row.max()))
            return self.labels[int(best.argmax())], float(best.max())
        return NOTHING, float(scores[0, nothing])

    def _by_letters(self, text: str) -> np.ndarray:
        alike = np.zeros(self.size)
        for gram, weight in self._weighted(text).items():
            if gram in self.index:
                rows, weights = self.index[gram]
                alike[rows] += weight * weights
        return alike

    def _weighted(self, text: str) -> dict[str, float]:
        # What no example has, such as a product's name, tells nothing and so must not drown the rest.
        weights = {
            gram: math.log(self.size / self.spread[gram]) if gram in self.spread else 1.0
            for gram in _grams(text)
        }
        length = math.hypot(*weights.values()) or 1.0
        return {gram: weight / length for gram, weight in weights.items()}


@cache
def _reader(subject: str, encoder: Encoder | None) -> Reader:
    rows = (line.partition(": ") for line in examples.read(Path(__file__).with_name(f"{subject}.txt")))
    labelled = [(label, fold(text).strip()) for label, _, texts in rows for text in texts.split("|")]
    return Reader(labelled, encoder)


def _grams(text: str) -> set[str]:
    words = _WORD.findall(_NOT.sub("not", plain(_GOODS.sub(" ", text))))
    letters = (f"<{word}>"[at : at + 4] for word in words for at in range(len(word) - 1))
    return {*words, *map(" ".join, pairwise(words)), *(f"~{gram}" for gram in letters)}
