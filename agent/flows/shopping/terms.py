"""Text as terms, which are the same for a customer and a catalogue whatever language each writes in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from snowballstemmer.english_stemmer import EnglishStemmer

from agent.flows.shopping.measures import split_unit
from agent.understanding.patterns import HAN, fold
from agent.wording import Text, verbatim

LONGEST_PHRASE = 6  # in English words or Chinese characters

_PIECE = re.compile(rf"[{HAN}]|[^\W_{HAN}]+|[,;!?。、(&/>|]|\.(?!\d)| - ")
_IS_HAN = re.compile(f"[{HAN}]")
_ALWAYS_A_WORD = set("的了吗呢吧我你想要买个款")
_DEGREE = re.compile(r"(.{3,}?)(er|est)")
# The stemmer would make one word of these and "power", "bright", "thick" and the like.
_NOT_STEMMED = {"powerful", "brightness", "thickness", "lighting", "lights", "officer", "news", "mostly"}
# Words that hold two terms.
_SPELLED_OUT = {
    "better": "more good",
    "best": "most good",
    "游戏本": "游戏笔记本",
    "轻薄本": "轻薄笔记本",
    "办公本": "办公笔记本",
    "山地车": "山地自行车",
    "公路车": "公路自行车",
    "折叠车": "折叠自行车",
    "通勤车": "通勤自行车",
    "ebike": "electric bike",
    "e-bike": "electric bike",
    "电动车": "电动自行车",
    "跑鞋": "跑步鞋",
    "espresso machine": "espresso coffee machine",
}
_TWO_TERMS = re.compile("|".join(rf"\b{w}" if w.isascii() else w for w in _SPELLED_OUT))


@dataclass(frozen=True)
class Entry:
    term: str
    section: str
    forms: tuple[str, ...]
    broader: str
    wholes: tuple[str, ...] = ()  # the goods that it can be a part of


class Word(NamedTuple):
    term: str
    section: str  # of the glossary, or empty
    written: str


class Token(NamedTuple):
    """An English word or a Chinese character, with its place and the word that it belongs to."""

    piece: str
    key: str  # its stem
    term: str
    section: str
    start: int
    end: int
    is_part: bool  # of a longer word of the glossary


def is_chinese(text: str) -> bool:
    return bool(_IS_HAN.search(text))


def entry(term: str) -> Entry:
    return _entries().get(term) or Entry(term, "size" if term.startswith("size:") else "", (term,), "")


@lru_cache(maxsize=8192)
def words_in(text: str) -> tuple[Word, ...]:
    """In order, without filler. Punctuation reads as "and"."""
    return tuple(word for word in _words(_PIECE.findall(canonical(text))) if word.section != "filler")


def canonical(text: str) -> str:
    return _TWO_TERMS.sub(lambda found: _SPELLED_OUT[found[0]], fold(text).replace("'", ""))


@lru_cache(maxsize=8192)
def tokens_in(text: str) -> tuple[Token, ...]:
    """All but punctuation: "Max" and "One" are filler in a request, but not in a name."""
    pieces, tokens, at = list(_PIECE.finditer(canonical(text))), [], 0
    for word in _words([piece[0] for piece in pieces]):
        if word.section == "grammar" and _is_graded(word.written):
            continue  # "lighter" comes as two words
        own = pieces[at : at + max(len(_PIECE.findall(word.written)), 1)]
        at += len(own)
        is_part = len(own) > 1 and bool(word.section)
        tokens += [Token(p[0], _stem(p[0]), word.term, word.section, *p.span(), is_part) for p in own]
    return tuple(token for token in tokens if token.piece.isalnum())


def terms_in(text: str) -> set[str]:
    return {word.term for word in words_in(text) if word.section != "grammar"}


def same(term: str, other: str) -> bool:
    """Chinese has no spaces, so a word that the glossary lacks may come with its neighbours."""
    short, long = sorted((term, other), key=len)
    return term == other or (len(short) > 1 and is_chinese(short) and short in long)


def label(name: str) -> Text:
    """The shop's own word for an attribute or a category, and in the other language the glossary's."""
    name, unit = split_unit(name)
    words, suffix = words_in(name), f" ({unit})" if unit else ""
    text = verbatim(name.replace("_", " ") + suffix)
    term = "purpose" if name.lower() == "use" else words[0].term if len(words) == 1 else ""
    if other := next((f for f in entry(term).forms if f and is_chinese(f) != is_chinese(name)), None):
        text["en" if is_chinese(name) else "zh"] = other + suffix
    return text


def _words(pieces: list[str]) -> Iterator[Word]:
    stems, at, unknown = [_stem(piece) for piece in pieces], 0, ""
    while at < len(pieces):
        piece, (found, length) = pieces[at], _longest(stems, at)
        if is_chinese(piece) and (not found or (length == 1 and _begins_a_longer_word(stems, at))):
            unknown += piece
        else:
            if unknown:
                yield Word(unknown, "", unknown)
            unknown = ""
            written = ("" if is_chinese(piece) else " ").join(pieces[at : at + length])
            yield from [Word(found.term, found.section, written)] if found else _unlisted(piece)
        at += length
    if unknown:
        yield Word(unknown, "", unknown)


def _longest(stems: list[str], at: int) -> tuple[Entry | None, int]:
    for length in range(min(LONGEST_PHRASE, len(stems) - at), 0, -1):
        if found := _phrases().get(tuple(stems[at : at + length])):
            return found, length
    return None, 1


def _begins_a_longer_word(stems: list[str], at: int) -> bool:
    """The 小 of 小米 does not mean small."""
    following = stems[at + 1] if at + 1 < len(stems) else ""
    return stems[at] not in _ALWAYS_A_WORD and is_chinese(following) and not _longest(stems, at + 1)[0]


def _is_graded(piece: str) -> bool:
    return not _phrases().get((_stem(piece),)) and len(_unlisted(piece)) > 1


def _unlisted(piece: str) -> list[Word]:
    if not piece.isalnum():
        return [Word("and", "grammar", piece)]
    if graded := _DEGREE.fullmatch(piece):
        for base in (graded[1], graded[1] + "e", graded[1][:-1]):
            found = _phrases().get((_stem(base),))
            if found and found.section == "quality":
                degree = "more" if graded[2] == "er" else "most"
                return [Word(degree, "grammar", piece), Word(found.term, "quality", piece)]
    return [Word(_stem(piece), "", piece)]


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    if word in _NOT_STEMMED or not word.isascii():
        return word
    return str(EnglishStemmer().stemWord(word))  # one each time: it is not thread-safe


@cache
def listed() -> list[Entry]:
    found, section = [], ""
    for line in files(__package__).joinpath("glossary.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            rest, _, wholes = line.partition(" < ")
            spellings, _, broader = rest.partition(" > ")
            forms = tuple(spellings.split(", "))
            found.append(Entry(forms[0], section, forms, broader, tuple(wholes.split(", "))))
    return found


@cache
def _entries() -> dict[str, Entry]:
    return {one.term: one for one in listed()}


@cache
def _phrases() -> dict[tuple[str, ...], Entry]:
    return {tuple(map(_stem, _PIECE.findall(fold(form)))): one for one in listed() for form in one.forms}
