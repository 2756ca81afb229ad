"""What the classifier sees of a message: its words, and its meaning."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.text import clean
from agent.understanding.values.odd_orders import labelled_orders

MAX_CHARACTERS = 1000
WORDS_SHARE = 0.3  # of the lexical vector; the rest is for parts of words, which survive a typo
SHARPNESS = 3

_HAN = "\u3400-\u9fff"
_NUMBER = r"\d+(?:[.,]\d+)*"
_MASKS = [
    (re.compile(pattern), stand_in)
    for pattern, stand_in in [
        (r"(?<![a-z0-9_.+-])[a-z0-9_.+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+", "me@mail.com"),
        (rf"[$€£¥₹] ?{_NUMBER}k?|(?<![\d.,]){_NUMBER}k? ?(?:dollars?|euros?|pounds?|usd|元|块钱?)", "$50"),
        (r"# ?[a-z-]*\d[a-z0-9-]*|(?<![a-z0-9])(?:[a-z]{1,4}-?)?\d{4,}(?:-\d+)*(?![a-z\d])", "1042"),
        (r"(?:(?<=order )|(?<=订单)|(?<=单号))\d{3}(?!\d)", "1042"),
    ]
]
_SHORTHAND = dict(
    re.findall(
        r"(\w+)=([^,]+)",
        "u=you, ur=your, r=are, n=and, pls=please, plz=please, wen=when, wat=what, wht=what, hw=how, "
        "abt=about, dis=this, wanna=want to, gonna=going to, gotta=have to, gimme=give me, smth=something, "
        "sth=something, qty=quantity, amt=amount, acct=account, addr=address, pkg=package, pw=password, "
        "wk=week, wks=weeks, tmrw=tomorrow, cuz=because, coz=because, im=i'm, ive=i've, dont=don't, "
        "didnt=didn't, doesnt=doesn't, cant=can't, wont=won't, isnt=isn't, hasnt=hasn't, havent=haven't, "
        "whats=what's, wheres=where's",
    )
)
_SHORT_WORD = re.compile(r"(?<![\w'@.-])[a-z]{1,6}(?![\w'@-])")
# What comes before the matter, as long as something does follow.
_OPENING = re.compile(
    r"^(?:(?:(?:hi+|hello|hey|dear|good (?:morning|afternoon|evening)|sir|madam|mam|team|ok|okay)\b"
    r"|你好|您好|请问|亲(?=[ ,]))[ ,.!~]*){1,4}+(?=\w.{3})"
)
_WORD = re.compile(rf"[{_HAN}]|[^\W_{_HAN}]+")
_LONG_WORD = re.compile(r"(?<![\w'@])[a-z]{4,}(?![\w'@])")
_RUN = re.compile(rf"([{_HAN}]+)|([^\W_{_HAN}]+)")


def normalise(text: str) -> str:
    """Lower case, spelt out and with no greeting. All emails look the same, as do amounts and orders."""
    text = unicodedata.normalize("NFKC", clean(text[:MAX_CHARACTERS]))[:MAX_CHARACTERS]
    for _number, (start, end) in reversed(labelled_orders(text)):
        text = f"{text[:start]}1042{text[end:]}"
    text = " ".join(text.lower().replace("’", "'").split())
    for pattern, stand_in in _MASKS:
        text = pattern.sub(stand_in, text)
    text = _OPENING.sub("", _SHORT_WORD.sub(lambda word: _SHORTHAND.get(word[0], word[0]), text))
    # Examples tend to end in a full stop or a question mark, and real messages do not.
    return text.rstrip(" .?!。~,") or text


def terms(text: str) -> tuple[list[str], list[str]]:
    """Words with their pairs, and parts of words. A Chinese character counts as a word."""
    text = text.replace("'", "")
    words = _WORD.findall(text)
    pairs = [f"{first} {second}" for first, second in pairwise(words)]
    parts = [
        part
        for chinese, word in _RUN.findall(text)
        for part in (_slices(chinese, 1, 3) if chinese else _slices(f" {word} ", 2, 5))
    ]
    return [f"={term}" for term in words + pairs], parts


def _slices(text: str, shortest: int, longest: int) -> Iterable[str]:
    return (
        text[at : at + size] for size in range(shortest, longest + 1) for at in range(len(text) - size + 1)
    )


@dataclass(frozen=True)
class Lexicon:
    """TF-IDF over the terms of the examples."""

    counts: dict[str, int]  # in how many examples each term occurs
    examples: int

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Lexicon":
        found = (term for text in texts for kind in terms(text) for term in dict.fromkeys(kind))
        return cls(dict(Counter(found)), len(texts))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.counts)}

    @cached_property
    def _spellings(self) -> list[str]:
        words = [term[1:] for term in self.counts if term[0] == "=" and term[1:].isalpha() and len(term) > 3]
        return sorted(words, key=lambda word: -self.counts[f"={word}"])

    def respell(self, text: str, is_word: Callable[[str], bool]) -> str:
        """Mend slips of one key: the encoder makes nothing of "cancfel"."""

        def mend(match: re.Match[str]) -> str:
            word = match[0]
            if f"={word}" in self.counts or is_word(word):
                return word
            near = process.extractOne(word, self._spellings, scorer=OSA.distance, score_cutoff=1)
            return near[0] if near else word

        return _LONG_WORD.sub(mend, text)

    def vector(self, text: str) -> tuple[list[int], list[float]]:
        """Columns and their values. A term that no example has makes the others count for less."""
        columns, values = [], []
        for kind, share in zip(terms(text), (WORDS_SHARE, 1 - WORDS_SHARE), strict=True):
            weights = {term: (1 + math.log(n)) * self._rarity(term) for term, n in Counter(kind).items()}
            length = math.hypot(*weights.values()) / math.sqrt(share)
            known = [term for term in weights if term in self.counts]
            columns += [self._columns[term] for term in known]
            values += [weights[term] / length for term in known]
        return columns, values

    def _rarity(self, term: str) -> float:
        return 1 + math.log((1 + self.examples) / (1 + self.counts.get(term, 0)))


def project(vectors: np.ndarray, centre: np.ndarray, projection: np.ndarray) -> np.ndarray:
    projected = (vectors - centre) @ projection
    return projected / np.linalg.norm(projected, axis=-1, keepdims=True)


def closeness(cosines: np.ndarray) -> np.ndarray:
    """1 for the same meaning, falling quickly to about 0, so that an example speaks only for its like."""
    return np.expm1(SHARPNESS * cosines) / math.expm1(SHARPNESS)
