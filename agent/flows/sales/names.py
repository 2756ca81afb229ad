"""Finds the products that words name, among those that have been sold."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache

from agent.flows.sales.query import Goods
from agent.understanding.patterns import HAN, fold

EXAMPLES = 3
_WORD = re.compile(rf"[{HAN}]+|[^\W{HAN}]+")


class ProductNames:
    def __init__(self, sold: Callable[[], list[tuple[str, str]]]) -> None:
        self._sold = sold

    @cached_property
    def _products(self) -> list[tuple[str, str, list[str]]]:
        """Fetched only when a question has a word that could be a name."""
        return [(sku, name, _words(name)) for sku, name in self._sold()]

    def matching(self, words: str) -> dict[str, str]:
        """Names, by what selects them: that SKU, that very name, or else each name with all those words."""
        wanted = _words(words)
        by_sku = {sku: name for sku, name, _ in self._products if fold(sku) == fold(words)}
        if by_sku or all(word.isdigit() for word in wanted):
            return by_sku
        return {name: name for _, name, own in self._products if own == wanted} or {
            name: name for _, name, own in self._products if all(_holds(own, word) for word in wanted)
        }

    def goods(self, words: str) -> Goods | None:
        names = sorted(set(self.matching(words).values()))
        return (
            Goods(kind="product", words=words, examples=names[:EXAMPLES], count=len(names)) if names else None
        )

    def spelt_out_in(self, question: str) -> list[str]:
        """A pattern for each SKU, and each name of several words, that it gives in full. Longest first."""
        text = "".join(_words(question))
        whole = {tuple(own) for _, _, own in self._products if "".join(own) in text}
        whole |= {
            tuple(_words(sku)) for sku, _, _ in self._products if "-" in sku and fold(sku) in fold(question)
        }
        long = [own for own in whole if len(own) > 1 or (own and not own[0].isascii())]
        return [
            r"\W*".join(map(re.escape, own))
            for own in sorted(long, key=lambda own: (-len("".join(own)), own))
        ]


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(text).replace("'", ""))


def _holds(name: list[str], word: str) -> bool:
    if not word.isascii():
        return any(word in part for part in name)
    return any(word == part or _plural(word) == part or word == _plural(part) for part in name)


@lru_cache(maxsize=20_000)
def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"
