"""A product's attributes and their values: all that is needed to read a wish, without its variants."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA

from agent.flows.orders.wishes.words import ranks, words_in
from agent.flows.shopping.measures import measures_in
from agent.ports.shop import Product
from agent.understanding.choices.vocabulary import COLOURS, SIZES

Values = dict[str, list[str]]  # by attribute
Fact = tuple[str, str]  # an attribute and one of its values
Words = tuple[str, ...]

LONGEST_VALUE = 12  # in words

_YES, _NO = {"yes", "true", "是", "有"}, {"no", "none", "false", "否", "无"}
_NO_SLIPS = {"back", "plan", "were", "wire", "stand", "pain", "sold", "lath", "want"}
_SAY_NOTHING = set(
    words_in("a an i one the of and with in for to it is on or not more less type set size, 的")
)


def values_of(family: Sequence[Product]) -> Values:
    values: dict[str, dict[str, None]] = {}
    for variant in family:
        for name, value in variant["attributes"].items():
            values.setdefault(name, {})[value] = None
    return {name: list(some) for name, some in values.items()}


def traits_of(values: Mapping[str, Sequence[str]]) -> "Traits":
    return _traits(tuple((name, tuple(some)) for name, some in values.items()))


class Traits:
    def __init__(self, values: Mapping[str, Sequence[str]]) -> None:
        self.dimensions = frozenset(
            m.dimension for some in values.values() for v in some for m in measures_in(v)
        )
        self.names = {name: words_in(name) for name in values}
        self.values = {name: {v: words_in(v, self.dimensions) for v in some} for name, some in values.items()}
        self.ranks = {name: ranks(some) for name, some in self.values.items()}
        self.phrases: dict[Words, list[Fact]] = {}
        self.parts: dict[Words, list[Fact]] = {}  # "google" of "Google Assistant"
        for name, some in self.values.items():
            for value, words in some.items():
                if value.lower() not in _YES | _NO:
                    self._index((name, value), words)
        self.name_words = {word for words in self.names.values() for word in words}

    def _index(self, fact: Fact, words: Words) -> None:
        keys = tuple(map(_key, words))
        self.phrases.setdefault(
            (*self.names[fact[0]], *keys) if set(keys) <= _SAY_NOTHING else keys, []
        ).append(fact)
        parts: set[Words] = {(key,) for key in keys if key not in _SAY_NOTHING and not _is_han(key)}
        parts |= {(word.split(":")[2],) for word in words if word[0] == "§"}  # "the 13" of "13-inch"
        parts |= {pair for pair in pairwise(keys) if all(map(_is_han, pair))}
        parts |= {("".join(pair),) for pair in pairwise(keys) if "".join(pair).isascii()}  # "wifi"
        for part in parts:
            self.parts.setdefault(part, []).append(fact)

    def value_at(self, words: Words, at: int) -> tuple[list[Fact], int]:
        """The facts that the words from here could be, and where they end."""
        keys = tuple(map(_key, words[at : at + LONGEST_VALUE]))
        for length in range(len(keys), 0, -1):
            if keys[:length] in self.phrases:
                whole = self.phrases[keys[:length]]
                # "Black" is also the "black" of another attribute's "matt black".
                others = [fact for fact in self.parts.get(keys[:length], []) if fact[0] not in dict(whole)]
                return whole + others, at + length
        if len(keys) > 1 and keys[:2] in self.parts:
            return self.parts[keys[:2]], at + 2
        if keys[0] in self.name_words or keys[0] in _SAY_NOTHING:
            return [], at + 1
        facts = self.parts.get(keys[:1]) or [
            fact for part, facts in self.parts.items() if _is_nearly(keys[0], part[0]) for fact in facts
        ]
        tells = len(facts) == 1 or any(
            set(self.values[name]) - {v for n, v in facts if n == name} for name, _ in facts
        )
        return facts if tells else [], at + 1

    def kind_of(self, word: str) -> list[str]:
        """The attributes that could have had this as a value: "purple" is a colour, though none is purple."""
        for kind in (COLOURS.values(), SIZES.values()):
            if word in kind:
                return [
                    n for n, some in self.values.items() if any(w in kind for v in some.values() for w in v)
                ]
        dimension = word.partition(":")[0] if word[0] == "§" else None
        return [
            name
            for name, some in self.values.items()
            if dimension and any(w.startswith(dimension) for words in some.values() for w in words)
        ]

    def named(self, words: Sequence[str]) -> list[str]:
        """The attributes that have most of these words in their name."""
        counts = {name: len(set(own) & set(words) - {"of", ","}) for name, own in self.names.items()}
        most = max(counts.values(), default=0)
        return [name for name, count in counts.items() if count and count == most]

    def lacking(self, name: str) -> set[str]:
        """The values which say that the product does not have this."""
        return {v for v, words in self.values[name].items() if v.lower() in _NO or words[:1] == ("not",)}


@lru_cache(maxsize=256)
def _traits(values: tuple[tuple[str, Words], ...]) -> Traits:
    return Traits(dict(values))


def _key(word: str) -> str:
    return word.rpartition(":")[0] if word[0] == "§" else word


def _is_han(word: str) -> bool:
    return len(word) == 1 and not word.isascii()


def _is_nearly(word: str, own: str) -> bool:
    """ "Soft" for "softshell", and slips such as "leathr" and "bleu". "While" is no slip for "white"."""
    if len(word) < 4 or word[0] != own[0] or not own.isalpha() or word in _NO_SLIPS:
        return False
    if own.startswith(word):
        return len(own) > len(word) + 2
    return OSA.distance(word, own) == 1 and (len(word) < len(own) or sorted(word) == sorted(own))
