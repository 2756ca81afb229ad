"""The catalogue's own words in place of the customer's that mean the same: "bike", "吸尘器", "不锈钢"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from agent.understanding.choices.vocabulary import SYNONYMS
from agent.understanding.patterns import HAN, pattern

# Cosines: the encoder also pairs unrelated goods, but less closely and with no clear winner.
SAME_MEANING = 0.7
CLEAR_LEAD = 0.14
MAX_PHRASES = 4  # of a message; each costs a run of the encoder
MAX_NAMES = 30

_GRAMMAR = pattern(
    r"\b(?:[a-z]{1,2}|the|and|for|but|not|one|ones|you|can|could|would|want|like|need|please|thanks|that|this"
    r"|with|from|just|only|also|too|same|make|have|was|are|has|get|got|them|item|items|order|instead|hello"
    r"|refund|return|exchange|swap|change|replace|remove|cancel|send|back|yes|actually|sorry|broken)\b",
    r"订单|退[款货掉]?|[换改][成为货]?|去掉|取消|申请|麻烦|谢谢|你好|可以|一[下个]|那个|这个|坏|想要?|只要?",
    r"[我你要把的了和也都还请帮给里个是不吧吗呢]",
)
_PHRASE = re.compile(rf"[{HAN}]{{2,8}}|\b[a-z]+(?: [a-z]+)?\b")


def in_own_words(folded: str, names: Iterable[str], encoder: Any) -> str:
    """The text, with each phrase that clearly means one of these names replaced by it."""
    known = sorted({name.lower() for name in names if not any(map(str.isdigit, name)) and len(name) > 1})
    if not encoder or not 0 < len(known) <= MAX_NAMES:
        return folded
    said = _PHRASE.findall(_GRAMMAR.sub(",", folded))
    foreign = [one for one in said if one not in SYNONYMS and not _shares_a_word(one, known)]
    for phrase in foreign[:MAX_PHRASES]:
        likeness = [(float(_vector(encoder, phrase) @ _vector(encoder, name)), name) for name in known]
        (best, name), (second, _), *_ = [*sorted(likeness, reverse=True), (0.0, "")]
        if best >= SAME_MEANING and best - second >= CLEAR_LEAD:
            folded = folded.replace(phrase, name if phrase.isascii() else f" {name} ")
    return folded


def _shares_a_word(phrase: str, names: list[str]) -> bool:
    words = phrase.split() if phrase.isascii() else [phrase[i : i + 2] for i in range(len(phrase) - 1)]
    return any(word in name for word in words for name in names)


@lru_cache(maxsize=2048)
def _vector(encoder: Any, text: str) -> Any:
    return encoder.encode([text])[0]
