"""What every rule needs to read a message: one spelling of it, and patterns that work in both languages."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

HAN = "\u3400-\u9fff"

_FULL_WIDTH = {code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)}
_CAPITALS = {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
_LOOKALIKES = str.maketrans("‘’´`“”–‐‑−￥\u3000\xa0\t\r", "''''\"\"----¥    ")
_FOLD = _FULL_WIDTH | _CAPITALS | _LOOKALIKES

PUNCTUATION = " \n.,;:!?~…。、，；：！？～—-"


def pattern(*alternatives: str) -> re.Pattern[str]:
    """Matches any of these in folded text. ASCII mode puts a word boundary between Chinese and Latin."""
    return re.compile("|".join(f"(?:{one})" for one in alternatives), re.ASCII)


def fold(text: str) -> str:
    """Lower case and half width, at the same length: a span in it is also a span of the customer's words."""
    return text.translate(_FOLD)


_NOT_WORDS = re.compile(r"[^\w?👍👌✅👎❌]+")


def plain(text: str) -> str:
    """Only the words and question marks, to compare with a stock phrase: "Don't!" becomes "dont"."""
    return _NOT_WORDS.sub(" ", fold(text).replace("'", "")).strip()


def blank(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with spaces in place of these spans."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters)


def tidy(rest: str) -> str:
    """What `blank` left, closed up."""
    return " ".join(rest.split()).lstrip(PUNCTUATION)


def before(text: str, position: int) -> str:
    """The few words that lead up to a position. Looking no further keeps a search linear."""
    return text[max(0, position - 40) : position]


_CLAUSE = pattern(r"(?:[^,.;!?。\n—]|(?<=\d),(?=\d)|\.(?=[a-z0-9])|(?<=\bno)\.(?= ?\d))+\??")


def clauses(text: str) -> list[tuple[int, int]]:
    """The spans between punctuation, which leave numbers and emails whole."""
    return [found.span() for found in _CLAUSE.finditer(fold(text)) if found[0].strip()]


_QUESTION = pattern(
    r"\?|[吗么呢嘛]\W{0,3}$|什么|啥|怎么|怎样|咋|哪|多久|多少|几天|如何|是否|能否",
    r"(?P<verb>[是能可会要行有用])[不没](?P=verb)",
    r"^\W{0,3}(?:(?:and|but|so|ok|also|btw|wait),? )?(?:what|whats|where|wheres|when|why|who|which|how)\b",
    r"^\W{0,3}(?:can|could|do|does|did|is|are|will|would|should|may) "
    r"(?:i|you|u|we|it|there|this|that|my|the)\b",
)


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(fold(text)))


def respelt(folded: str, words: tuple[str, ...]) -> str:
    """With these words mended, where two of their letters are swapped or one is left out."""
    return re.sub(r"\b[a-z]{5,12}\b", lambda found: _mended(found[0], words), folded)


@lru_cache(maxsize=4096)
def _mended(typed: str, words: tuple[str, ...]) -> str:
    near = (word for word in words if word[0] == typed[0] and OSA.distance(typed, word) == 1)
    return next((word for word in near if {*typed} <= {*word} and len(typed) <= len(word)), typed)
