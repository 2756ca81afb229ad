"""The variant that a description means: "a black one with 64GB storage and no backlight"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from agent.understanding.choices.descriptions import terms_in, terms_of
from agent.understanding.choices.vocabulary import COLOURS, SIZES, SYNONYMS
from agent.understanding.phrasing import HAN, fold, pattern

if TYPE_CHECKING:
    from agent.flows.value import Option

Fact = tuple[str, str]  # an attribute and its value

LONGEST_VALUE = 12  # in words

_CHINESE = sorted((word for word in SYNONYMS if not word.isascii()), key=len, reverse=True)
_WORD = pattern(*_CHINESE, r"\d+(?:\.\d+)?", rf"[^\W\d_{HAN}]+", f"[{HAN},;。]")
_RESPELT = {r"n't\b": " not", r"'\w*": "", r"\b(?:extra|x)[ -]large": "xl", "不要|不带|没有": " not "}
_SIZE = pattern(r"(?i:size)|尺码|尺寸")
_BIGGER = pattern(r"\b(?:bigger|larger|size up)\b|大一[号码点些]|大点")
_SMALLER = pattern(r"\b(?:smaller|size down)\b|小一[号码点些]|小点")
_NEGATIONS = {"no", "non", "not", "without", "than", "不", "无"}
_NO = {"no", "none", "false", "否", "无"}
_YES = {"yes", "true", "是", "有"}
_SAY_NOTHING = {"a", "an", "i", "one", "the", "of", "and", "with", "in", "for", "to", "it", "is", "on", ","}


def meant(text: str, options: Sequence["Option"], *, asked: bool) -> list[int] | None:
    """The positions of those that fit, or None if it names no attribute. What goes unsaid stays as it is."""
    named = [i for i, option in enumerate(options) if terms_of(option).heads & set(terms_in(text))]
    variants = {i: options[i].get("attributes", {}) for i in named or range(len(options))}
    had = {fact for i in variants for fact in options[i].get("changes", {}).items()}
    facts = had | {fact for attributes in variants.values() for fact in attributes.items()}
    statements = list(_statements(_words(text), facts)) if facts else []
    if not any(_SIZE.search(name) for some, _ in statements for name, _ in some - had):
        statements += _next_size(fold(text), facts, had)
    if not statements:
        return None
    # In "M is too small, L please", the size that they have is not the one they want.
    changed = {name for some, holds in statements if holds and len(some) == 1 for name, _ in some - had}
    statements = [(some, holds) for some, holds in statements if not _is_left(some, had, changed)]

    def fit(attributes: dict[str, str]) -> bool:
        return all(bool(some & attributes.items()) == holds for some, holds in statements)

    if not asked and any(fit(variants[i] | options[i].get("changes", {})) for i in variants):
        return []  # "an exchange for the blue shirt" describes the one that they have
    fits = [i for i in variants if fit(variants[i])]
    spoken_of = {name for some, _ in statements for name, _ in some}
    return [i for i in fits if options[i].get("changes", {}).keys() <= spoken_of] or fits


def _next_size(folded: str, facts: set[Fact], had: set[Fact]) -> list[tuple[set[Fact], bool]]:
    step = bool(_BIGGER.search(folded)) - bool(_SMALLER.search(folded))
    sizes = {fact: rank for fact in facts if _SIZE.search(fact[0]) and (rank := _rank(fact[1])) is not None}
    now = [sizes[fact] for fact in had if fact in sizes]
    if not step or len(now) != 1:
        return []
    beyond = [fact for fact in sizes if (sizes[fact] - now[0]) * step > 0]
    return [(set(sorted(beyond, key=lambda fact: sizes[fact] * step)[:1]), True)]


def _rank(size: str) -> float | None:
    first = next(iter(_words(size)), "")
    letters = list(dict.fromkeys(SIZES.values()))
    return letters.index(first) if first in letters else float(first) if first[:1].isdecimal() else None


def _is_left(some: set[Fact], had: set[Fact], changed: set[str]) -> bool:
    return bool(some) and some <= had and all(name in changed for name, _ in some)


def _statements(words: list[str], facts: set[Fact]) -> Iterator[tuple[set[Fact], bool]]:
    """For each value in the words: the facts that it could be, and whether it is wanted."""
    spelled = _spellings(facts)
    headings = {tuple(_words(name)) for name, _ in facts}
    names = {word for heading in headings for word in heading}
    at = 0
    while at < len(words):
        ends = range(min(len(words), at + LONGEST_VALUE), at, -1)
        end = next((end for end in ends if tuple(words[at:end]) in {*spelled, *headings}), at + 1)
        word, some = words[at], spelled.get(tuple(words[at:end]))
        if some is None and word not in names | _SAY_NOTHING | _NEGATIONS and word.isascii():
            some = {fact for fact in facts if word in _words(fact[1])}  # "google" of "Google Assistant"
            is_value = word[0].isdigit() or word in COLOURS or (word in SIZES and "size" in names)
            some = some if some or is_value else None  # a value that none has rules them all out
        if some is not None and words[max(at - 1, 0) : at] != ["too"]:
            beside = {*words[max(at - 1, 0) : at], *words[end : end + 1]}
            labelled = {fact for fact in some if beside & set(_words(fact[0]))}  # "32GB ram"
            leading = [word for word in words[max(at - 3, 0) : at] if word not in ("the", "a", "want")]
            negated = bool(_NEGATIONS & set(leading[-1:])) or leading[-2:] == ["instead", "of"]
            yield labelled or some, not negated
        at = end


def _spellings(facts: set[Fact]) -> dict[tuple[str, ...], set[Fact]]:
    """A yes goes by its attribute's name, and a no by "no" and that name."""
    spelled = defaultdict(set)
    for name, value in facts:
        if fold(value) in _NO:
            ways = [[negation, *_words(name)] for negation in _NEGATIONS]
        else:
            ways = [_words(name if fold(value) in _YES else value)]
        for way in ways:
            spelled[tuple([*_words(name), *way] if set(way) <= _SAY_NOTHING else way)].add((name, value))
    return dict(spelled)


def _words(text: str) -> list[str]:
    folded = fold(text)
    for spelling, word in _RESPELT.items():
        folded = re.sub(spelling, word, folded)
    words = (SYNONYMS.get(word, word) for word in _WORD.findall(folded))
    return [word.removesuffix("s") if len(word) > 3 else word for word in words]
