"""Which options a few words describe: "the blue one", "size M", "hedphones", "杯子"."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from rapidfuzz.distance import OSA

from agent.understanding.choices.vocabulary import COLOURS, GOODS, MATERIALS, SIZES, SYNONYMS
from agent.understanding.patterns import HAN, fold, pattern

if TYPE_CHECKING:
    from agent.flows.value import Option

_CHINESE_WORDS = pattern(*sorted((word for word in SYNONYMS if not word.isascii()), key=len, reverse=True))
_LATIN = re.compile(rf"\d+(?:\.\d+)?|[^\W\d_{HAN}]+")
_PIECE = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_HAN_RUN = re.compile(f"[{HAN}]+")
_RESPELT = {"t-shirt": "shirt", "t shirt": "shirt", "extra large": "xl", "extra small": "xs", "2xl": "xxl"}
_DENIAL = pattern(r"n't\b|\b(?:no|non|without)\b")
_NOISE = pattern(r"'(?:s|m|d|ll|t|ve|re)\b|订单|包装|包裹|退款|退货|快递|那个|这个|一个|[的了和]")
_STOP_WORDS = pattern("a|an|the|of|and|with|for|in|to|it|i|my|one|order|size|colou?r|x|is|on|from")
_NAME_ENDS = pattern(r"[(\[,·|]| [-—] ")
# A small number is a count, unless it is a size or has a unit.
_SIZE = pattern(r"size (\d\d?)\b|(?<![\d.])(\d\d?)(?=[ -]?(?:inch|[gt]b|[cm]m|ft|hour|lit|cup|bar|码|英?寸))")
_LACKS = pattern(r"(?<=[( ])not? ([^,)]+)")
_GOODS = frozenset(GOODS.values())
_KINDS = (frozenset(COLOURS.values()), frozenset(SIZES.values()))
# As the last character of a name, these say too little about what it is.
_VAGUE_HEADS = "子机器品件装套款本色号码版"


@dataclass(frozen=True, eq=False)  # by identity, which is quick to hash
class Terms:
    every: frozenset[str]
    names: tuple[frozenset[str], ...]  # the label in each language, without its attributes
    heads: frozenset[str]  # what the thing is: "lamp" of "Desk lamp (white)"
    nouns: frozenset[str]  # the surest of those, and its item number
    lacks: frozenset[str]  # "waterproof" of "Coat (not waterproof)"


def terms_in(text: str) -> list[str]:
    """Words in one spelling. Chinese has no spaces, so there each pair of characters is a term."""
    folded = _NOISE.sub(" ", _DENIAL.sub(" not", fold(text)))
    for spelling, word in _RESPELT.items():
        folded = folded.replace(spelling, word)
    terms = [] if folded.isascii() else [SYNONYMS[word] for word in _CHINESE_WORDS.findall(folded)]
    terms += [
        _stem(word) for word in _LATIN.findall(folded.replace("t恤", " ")) if not _STOP_WORDS.fullmatch(word)
    ]
    return terms + [run[i : i + 2] for run in _HAN_RUN.findall(folded) for i in range(len(run) - 1)]


def terms_of(option: "Option") -> Terms:
    return _terms_of((option["label"]["en"], option["label"]["zh"]), tuple(option.get("words", ())))


def described(text: str, options: Sequence["Option"], *, strict: bool) -> list[int]:
    """The positions of the options that fit everything said. Strictly, the thing must also be named."""
    known = [terms_of(option) for option in options]
    vocabulary = frozenset().union(*(terms.every for terms in known))
    words = terms_in(text)
    said = {_respell(term, vocabulary, strict) for term in words}
    said |= {one + other for one, other in pairwise(words)} & vocabulary  # "tooth brush"
    said |= {
        head for head in vocabulary if len(head) == 1 and not head.isascii() and head in _NOISE.sub("", text)
    }
    if strict:
        said = {term for term in said if not (term.isdigit() and len(term) < 3)} | set(_sizes_in(text))
    if not any(said & terms.lacks for terms in known):
        said.discard("not")
    telling = said & vocabulary
    if not telling:
        return []
    fits = [i for i, terms in enumerate(known) if telling <= terms.every and not _contradicts(said, terms)]
    if strict:
        fits = [i for i in fits if telling & known[i].heads]
    elif _long_numbers(said - vocabulary):  # "SO-2026-0099" is not SO-2026-0042
        fits = [i for i in fits if not _long_numbers(known[i].names[0] & said)]
    # "The mug" is the Mug rather than the Travel mug.
    fully_named = [i for i in fits if any(name and name <= said for name in known[i].names)]
    fits = fully_named or fits
    return [i for i in fits if "not" in said or not telling & known[i].lacks] or fits


def name_in(folded: str, options: Sequence["Option"]) -> tuple[list["Option"], int]:
    """The options that go by the first name in the text, and where that name ends."""
    known = [terms_of(option) for option in options]
    nouns, others, every = _name_words(tuple(known))
    pieces = list(_PIECE.finditer(folded))
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        if following and following[0] in ("one", "ones"):
            continue
        is_han, before = not piece[0].isascii(), folded[: piece.start()]
        words = folded[max(piece.end() - 5, 0) : piece.end()] if is_han else piece[0]
        said = {_respell(term, every, strict=True) for term in terms_in(words)} | {piece[0]}
        said |= {f"{word}{piece[0]}" for word in before.split()[-1:]}  # "book shelf"
        # Any word of a name will do after "the": "the jigsaw". Elsewhere, "leather" is no leather belt.
        if not (found := said & nouns or (before.endswith(("the ", "my ", " a ")) and said & others)):
            continue
        if following and not said & nouns and set(terms_in(following[0])) & every:
            continue
        so_far = set(terms_in(folded[: piece.end()])) | found
        scores = [max(len(so_far & n) for n in t.names) + 1 if found & t.every else 0 for t in known]
        best = max(scores)
        return [o for o, score in zip(options, scores, strict=True) if score == best], piece.end()
    return [], 0


def is_plural(text: str, option: "Option") -> bool:
    """ "The tablets" of a Tablet, but not "the boots" of Boots."""
    name = fold(option["label"]["en"])
    return any(
        re.search(rf"\b{head}e?s\b", text) and f"{head}s" not in name for head in terms_of(option).heads
    )


def mentions(text: str, options: Sequence["Option"], *, by_name: bool = False) -> bool:
    said = set(terms_in(text)) - {"not"}
    return any(said & (terms.heads if by_name else terms.every) for terms in map(terms_of, options))


@lru_cache(maxsize=64)
def _name_words(known: tuple[Terms, ...]) -> tuple[frozenset[str], ...]:
    """The nouns of these options, the other words of their names, and both."""
    nouns = frozenset().union(*(terms.nouns for terms in known))
    others = frozenset().union(*(name for terms in known for name in terms.names)) - _KINDS[0] - _KINDS[1]
    return nouns, others, nouns | others


@lru_cache(maxsize=4096)
def _terms_of(labels: tuple[str, str], words: tuple[str, ...]) -> Terms:
    names = [_NAME_ENDS.split(fold(label))[0].strip() for label in dict.fromkeys(labels)]
    terms = {text: terms_in(text) for text in {*names, *map(fold, labels), *words}}
    heads = {head for name in names for head in _heads(name, terms[name])}
    called = {term for word in words for term in terms[word]}
    every = heads | called | {term for label in labels for term in terms[fold(label)]}
    codes = _long_numbers(called)
    lacks = {term for words in _LACKS.findall(fold(labels[0])) for term in terms_in(words)}
    last = {term for name in names for term in terms[name][-1:] if term in heads}
    nouns = {code for code in codes if len(code) > 5} | (last or heads)
    nouns |= {head for head in heads if not head.isascii() or head in _GOODS}
    nouns = {noun for noun in nouns if noun not in MATERIALS}
    named = tuple(frozenset(terms[name]) for name in names)
    return Terms(frozenset(every), named, frozenset(heads | codes), frozenset(nouns), frozenset(lacks))


def _heads(name: str, its_terms: list[str]) -> set[str]:
    terms = [term for term in its_terms if term not in COLOURS and term not in SIZES and term[0].isalpha()]
    latin = [term for term in terms if term.isascii()]
    # The last word, or any long one: "Aero 14 laptop", "Thermostat Pro".
    heads = {*latin[-1:], *(term for term in latin if len(term) > 5 or term in SYNONYMS)}
    if runs := _HAN_RUN.findall(name):
        last = runs[-1].removesuffix("子")[-1:]
        heads |= {runs[-1][-2:]} | ({last} if last not in _VAGUE_HEADS else set())
    return heads


def _long_numbers(terms: Set[str]) -> set[str]:
    return {term for term in terms if term.isdigit() and len(term) > 2}


def _sizes_in(text: str) -> list[str]:
    return [size or measure for size, measure in _SIZE.findall(fold(text))]


def _contradicts(said: set[str], terms: Terms) -> bool:
    """The blue one in M is not "blue, XL", even if no other is blue."""
    return any(
        (wanted := said & kind) and terms.every & kind and not wanted <= terms.every for kind in _KINDS
    )


def _stem(word: str) -> str:
    if word not in SYNONYMS and len(word) > 3 and not word.endswith("ss"):
        word = word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word.removesuffix("s")
    return SYNONYMS.get(word, word)


def _respell(term: str, vocabulary: frozenset[str], strict: bool) -> str:
    if term in vocabulary or term in SYNONYMS or not term.isalpha() or len(term) < (6 if strict else 4):
        return term
    if term[1:] in vocabulary and term[0] in vocabulary:  # "ereader"
        return term[1:]
    slips = 1 if len(term) < 8 else 2
    near = [word for word in vocabulary if word[0] == term[0] and OSA.distance(term, word) <= slips]
    # One other letter turns a short word into a different one: "last" is no slip for "list".
    near = [word for word in near if len(term) > 4 or len(word) != len(term) or sorted(word) == sorted(term)]
    return near[0] if len(near) == 1 else term
