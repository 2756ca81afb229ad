"""The words of a text that carry its meaning, in a form in which they can be compared."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby, pairwise

from snowballstemmer.english_stemmer import EnglishStemmer

from agent.wording import Language

MAX_TERM = 40

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"([{_HAN}]+)|([^\W_{_HAN}]+)")
_EMPTY_ENGLISH = """
    a about all also am an and any anything are aren as at be been being but by can cannot could d did didn do
    does doesn don dont for from get got had has have hello hey hi how i if im in into is isn it its just know
    let like ll m many may me might much must my need no not of ok on one or our please pls plz re s shall
    should so some something t than thank thanks that the their them then there these they this those to u ur
    us ve wanna want was we were what whats when where which who why will with won would ya you your yours
    allowed ask assistance available case cases check checking explain find happens help info list listing
    look offer possible question see seeing show situations tell trying wondering
"""
_EMPTY_WORDS = frozenset(_EMPTY_ENGLISH.split())
_EMPTY_CHINESE = (
    "请问|你好|您好|你们|我们|咱们|可不可以|可以|能不能|是不是|有没有|为什么|什么|怎么样|怎么办|怎么|怎样|如何|哪些|哪里|"
    "哪儿|多少|一下|一般|这个|那个|如果|的话|知道|告诉|需要|支持|情况|谢谢|[的了吗呢吧啊呀哦嘛么啥咋亲我你您是这那请和或就都也还想能要有在]"
)


def terms(text: str) -> list[str]:
    found: list[str] = []
    for han, group in groupby(_WORD.findall(_folded(text)), key=lambda word: bool(word[0])):
        words = list(map("".join, group))
        found += _chinese(" ".join(words)) if han else _english(words)
    return found


def language_of(text: str) -> Language:
    found = _WORD.findall(text)
    characters, words = sum(len(run) for run, _ in found), sum(bool(word) for _, word in found)
    return "zh" if characters > words else "en"


def _english(words: list[str]) -> Iterator[str]:
    stems = list(map(_stem, words))
    covered = 0  # the words before this one belong to a phrase of the glossary
    for at, word in enumerate(words):
        phrases = (tuple(stems[at : at + length]) for length in (3, 2))
        if at >= covered and (phrase := next((one for one in phrases if one in _glossary()), None)):
            covered = at + len(phrase)
            yield from _glossary()[phrase]
        if at >= covered and word not in _EMPTY_WORDS:
            yield from _glossary().get((stems[at],), [stems[at]])


def _chinese(text: str) -> Iterator[str]:
    """It has no spaces. What the glossary lacks is cut into characters and adjacent pairs."""
    for piece in _chinese_words().split(text):
        if (piece,) in _glossary():
            yield from _glossary()[piece,]
        elif not _chinese_words().fullmatch(piece):
            yield from piece
            yield from map("".join, pairwise(piece))


@cache
def _glossary() -> dict[tuple[str, ...], tuple[str, ...]]:
    lines = files(__package__).joinpath("glossary.txt").read_text(encoding="utf-8").splitlines()
    groups = [
        [tuple(map(_stem, one.split())) for one in line.split(",")] for line in lines if line[:1].isalpha()
    ]
    return {phrase: group[0] for group in groups for phrase in group}


@cache
def _chinese_words() -> re.Pattern[str]:
    words = sorted((word for word, *_ in _glossary() if not word.isascii()), key=len, reverse=True)
    return re.compile(f"({'|'.join(words)}|{_EMPTY_CHINESE}| )")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return str(EnglishStemmer().stemWord(word[:MAX_TERM]))  # a stemmer has state, so threads cannot share one
