"""Which language a message is in."""

import re
from pathlib import Path

from babel import Locale

from agent.understanding import examples
from agent.understanding.answers import yes_or_no
from agent.understanding.patterns import HAN, fold, pattern, plain
from agent.understanding.values.emails import without_emails
from agent.wording import Language

MAX_READ = 1000

_ANY_WORD = re.compile(r"[^\W\d_]+")
# Letters that are neither Latin nor Chinese.
_OTHER_SCRIPT = re.compile(rf"[^\W\d_a-z\u00aa-\u024f\u1e00-\u1eff{HAN}]")
_FOREIGN_WORDS = frozenset(" ".join(examples.read(Path(__file__).with_name("foreign_words.txt"))).split())
_HAN = re.compile(f"[{HAN}]")
_WORD = pattern(r"\b[a-z]+(?:'[a-z]+)?\b")
# Names, products and addresses have none of these, so they do not switch the language.
_ENGLISH = pattern(
    r"i|i'?m|i'(?:d|ll|ve)|me|my|we|you|your|it|it'?s|is|are|was|am|do|does|did|don'?t|doesn'?t|didn'?t|can",
    r"can'?t",
    r"could|would|will|have|has|this|that|there|what|what'?s|where|where'?s|when|why|how|who|which|not|too",
    r"any|the",
    r"please|pls|plz|want|need|help|hello|hey|thanks|thank|sorry|yes|yeah|yep|nope|never|wait|go|just|only",
    r"both",
    r"order|refund|return|cancel|track|exchange|change|talk|speak|human|person|agent|english|broken|damaged",
    r"wrong|arrived|changed|forget|recommend|looking|cheaper|under|everything|policy|shipping|delivery|apply",
)
_CHINESE = pattern("[我你您的了吗呢吧是不要退想请么啥哪在有没]")
_ASKED_FOR = pattern(
    r"(?:(?:can|could|do) (?:you|u|we) |please |pls )?(?:speak|talk|answer|reply|switch)?(?: in| to)? ?"
    r"(?:(?P<zh>chinese|mandarin)|english)(?: please| pls)? ?\??",
    r"(?:请|麻烦|你|能不能|可以|能|会)*(?:[说讲用]|切换[到成]?)(?:(?P<zh2>中文|汉语)|英[文语])(?:回[答复])?[吧吗]?\??",
)


def language_asked_for(text: str) -> Language | None:
    """By a message that says nothing else. The bare word may be an answer, and is no request."""
    found = _ASKED_FOR.fullmatch(words := plain(text[:80]))
    if not found or (words.isascii() and " " not in words):
        return None
    return "zh" if found["zh"] or found["zh2"] else "en"


def language_after(text: str, current: Language, *, is_first: bool) -> Language:
    """The language to answer in. A yes, or one borrowed word such as "thanks", changes nothing."""
    if asked := language_asked_for(text):
        return asked
    is_short = text.isascii() or len(plain(text)) <= 3
    if (is_short and yes_or_no(text) in ("yes", "no")) or (
        not is_first and text.isascii() and len(plain(text).split()) < 2
    ):
        return current
    return language_of(text) or current


def is_foreign(text: str) -> bool:
    """It is written in a language that is neither English nor Chinese."""
    folded = without_emails(fold(text[:MAX_READ])).lower()
    words = _ANY_WORD.findall(folded)
    english = sum(bool(_ENGLISH.fullmatch(word)) for word in words)
    if other_script := _OTHER_SCRIPT.findall(folded):
        # Japanese has Chinese characters too, but no sentence of it is without kana.
        return len(other_script) > max(1, 2 * english, len(_HAN.findall(folded)) / 3)
    foreign = sum(word in _FOREIGN_WORDS for word in words)
    return not _HAN.search(folded) and foreign > english and foreign >= min(2, len(words))


def name_of(code: str) -> str:
    """A language's name in English, or nothing if that is no language's code."""
    return str(Locale("en").languages.get(code, "")) if re.fullmatch("[a-z]{2,3}", code) else ""


def may_be_in(text: str, code: str) -> bool:
    """Whether a model may say that a message is in that language, or asks for it. Plain English is not."""
    if not (name := name_of(code)):
        return False
    words = _ANY_WORD.findall(without_emails(fold(text[:MAX_READ])))
    is_english = 3 * sum(bool(_ENGLISH.fullmatch(word)) for word in words) >= len(words)
    return code == "en" or name.lower() in words or is_foreign(text) or not is_english


def language_of(text: str) -> Language | None:
    """The language that a message asks for or is written in, or None when it shows none."""
    if asked := language_asked_for(text):
        return asked
    if is_foreign(text):
        return None
    folded = without_emails(fold(text))
    english = sum(bool(_ENGLISH.fullmatch(word)) for word in _WORD.findall(folded))
    if not _HAN.search(folded):
        return "en" if english else None
    chinese = len(_CHINESE.findall(folded))
    if chinese:
        return "en" if english > 2 * chinese + 1 else "zh"
    return (
        "en" if english > 1 or (english and len(_HAN.findall(folded)) <= 3 and folded[0].isascii()) else "zh"
    )
