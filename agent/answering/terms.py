"""The words of a text that carry its meaning, in a form in which they can be compared."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from snowballstemmer.english_stemmer import EnglishStemmer

from agent.wording import Language

MAX_TERM = 40

_HAN = "\u3400-\u9fff"
_RUN = re.compile(rf"([{_HAN}]+)|([^\W_{_HAN}]+)")
_EMPTY_ENGLISH = """
    a about all also am an and any anything are aren as at be been being but by can cannot could d did didn do
    does doesn don for from get got had has have hello hey hi how i if in into is isn it its just know let
    like ll m many may me might much must my need no not of ok on one or our please pls plz re s shall should
    so some something t tell than thank thanks that the their them then there these they this those to u ur us
    ve want was we were what whats when where which who why will with won wondering would you your yours
"""
_EMPTY_WORDS = frozenset(_EMPTY_ENGLISH.split())
_EMPTY_CHINESE = re.compile(
    "请问|你好|您好|你们|我们|咱们|可不可以|可以|能不能|是不是|有没有|为什么|什么|怎么样|怎么办|怎么|怎样|如何|"
    "哪些|哪里|哪儿|多少|一下|这个|那个|如果|的话|知道|告诉|需要|谢谢|[的了吗呢吧啊呀哦嘛么啥咋我你您是这那请和或就都也想能要有在]"
)


def terms(text: str) -> list[str]:
    """English stems, and for Chinese, which has no spaces, every character and every adjacent pair."""
    found: list[str] = []
    for chinese, word in _RUN.findall(unicodedata.normalize("NFKC", text).casefold()):
        if word and word not in _EMPTY_WORDS:
            found.append(_stem(word[:MAX_TERM]))
        for run in _EMPTY_CHINESE.split(chinese) if chinese else ():
            found += [*run, *map("".join, pairwise(run))]
    return found


def language_of(text: str) -> Language:
    runs = _RUN.findall(text)
    characters, words = sum(len(chinese) for chinese, _ in runs), sum(bool(word) for _, word in runs)
    return "zh" if characters > words else "en"


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return str(EnglishStemmer().stemWord(word))  # a stemmer has state, so threads cannot share one
