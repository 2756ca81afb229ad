"""Yes and no. A yes can move money, so every word of it must be one that we know to agree."""

import re
from typing import Literal

from rapidfuzz.distance import OSA

from agent.understanding.patterns import pattern, plain

Answer = Literal["yes", "no", "hold"]

MAX_ANSWER = 120

_YES = pattern(
    r"\b(?:no (?:problems?|probs?|worries)|okey dokey|^go$|(?:thats|that is) the one"
    r"|(?:everything|all) (?:is|looks) (?:good|fine|right|correct|ok)|(?:you can )?go (?:ahead|on|for it)"
    r"|do it|please do|lets (?:do (?:it|this)|go)"
    r"|(?:sounds|looks|all|thats|that is|its|it is) (?:all )?(?:good|great|fine|right|correct|ok|okay)"
    r"|that works|of course"
    r"|i (?:do|am sure|agree|accept)|im sure|all right|y+e+s+|y|ya|yah|yea+h*|ye|yep+|yup+|aye"
    r"|o+k+(?:ay|ey|ie)?|kk?|sure(?: thing)?|alright"
    r"|correct|right|confirm(?:ed)?|agreed?|absolutely|definitely|certainly|exactly|proceed|continue|fine"
    r"|perfect"
    r"|obviously|lovely|brilliant|affirmative|approved?|submit)\b",
    r"没问题|没有问题|没错|确[认人任]|确定|同意|可以|当然|是的|对的|好的|好滴|好嘞|就这样|就这么办|继续|提交|无误",
    r"[是对好行嗯恩要]|[👍👌✅]",
)
_NO = pattern(
    r"\b(?:no+|^n$|nope|nah|no way|negative|(?:i )?(?:dont|do not)(?: want (?:to|it|that))?"
    r"(?: do (?:it|that))?"
    r"|(?:id )?rather not|(?:absolutely|definitely|certainly|of course) not|not (?:really|interested)"
    r"|no need|decline"
    r"|(?:ill |i will )?keep (?:it|them)|leave it|im good)\b",
    r"不用|不要|不需要|不必|不是|不行|不好|不可以|不同意|不确认|不了|不|否|别|[👎❌]",
)
_HOLD = pattern(
    r"\b(?:not (?:yet|now|sure|right|correct|quite|so fast|ready)|wait|hold on|hang on|hold it|brb"
    r"|(?:one|a) (?:sec|second|moment|minute|min)"
    r"|sec|(?:let me|lemme) (?:think|check|see|look|find)|think about it"
    r"|maybe|perhaps|later|hm+|um+|unsure|dont know|dunno|idk"
    r"|wrong|incorrect"
    r"|(?:isnt|doesnt (?:look|seem|sound)) (?:right|correct)|dont think so|(?:looks|seems) off"
    r"|too (?:low|little))\b",
    r"不对|不太对|有误|(?<!没)有问题|错了|等等|等一?下|等会|稍等|先别|先不|暂时不|还没|再想想|想一?想|考虑",
    r"找找|不确定|再说|再看看|慢着|太少|不知道",
)
# Words that neither agree nor refuse.
_COURTESY = pattern(
    r"\b(?:please|pls|plz|thanks?|thank you|thx|ty|cheers|oh|ah|well|then|now|just|and|so|very|much|lot"
    r"|why not|actually|by|thats all|great|good|cool"
    r"|i|id|want|would|like|to|it|that|this|them|the|my|a|with|for me|me|sorry)\b",
    r"谢谢|多谢|麻烦|请|帮我|给我|我|你|您|那就|那|就|亲|这个|[的了吧啊呀哦噢哈啦呢哒嘞呗喔]",
)
# "Yes, refund it" repeats what was asked.
_ECHO = pattern(
    r"\b(?:refund|return|cancel|cancellation|exchange|change|swap|update|send|process|issue|apply|order"
    r"|address|request)\b",
    r"退款|退货|退掉|取消|换货|修改|更改|申请|办理|订单|地址|[退换改办]",
)
_NOT_A_NO = pattern(r"\bno (?:problems?|probs?|worries)\b")
_LOOKS_LIKE_AN_ANSWER = pattern(
    r"[是对好行要]不[是对好行要]|可不可以|[你您](?:好|确[定认])|^我要.|yeah right"
)
_NEGATED = pattern(
    rf"(?:\b(?:dont|do not) (?:want )?(?:to |a |the )?|不要|不用|别|不)(?:{_ECHO.pattern})+(?: order)?"
)
_IMPERATIVE = pattern(
    r"(?:please |just )?(?:refund|return|cancel|exchange|change) (?:it|them)(?: please| now)?",
    r"(?:那就|就|帮我)?(?:退|退款|换|改|取消)掉?吧|退",
)
_DOUBT = pattern(
    r"\b(?:thats|is|its|im|think|about|something|somethings|seems?|looks?|amount|total|give|me|need|first"
    r"|but|actually|maybe|(?:looking|checking|searching)(?: for)?(?: (?:the|my) (?:order )?\w+)?)\b",
    r"好像|似乎|感觉|觉得|金额|让|先|再|还|一下|有点|儿|太|去?[找看查]+|\?",
)
_MISSPELT = ("yes", "yeah", "okay", "confirm", "confirmed", "correct", "please", "ahead", "proceed", "thanks")
_SLIPS = dict.fromkeys(("yse", "yws", "yed", "yez", "yas", "tes"), "yes") | {"sur": "sure", "ahed": "ahead"}


def yes_or_no(text: str) -> Answer | None:
    """None for anything that says more than that: a condition, a change, a question."""
    if len(text) > MAX_ANSWER:
        return None
    words = " ".join(map(_respell, plain(text).split()))
    if _HOLD.search(words):
        return None if _rest(words, _HOLD, _DOUBT, _YES, _NO, _ECHO) else "hold"
    if "?" in words or _LOOKS_LIKE_AN_ANSWER.search(words):
        return None
    if _NO.search(_NOT_A_NO.sub(" ", words)):
        # "No, refund it" and "yes, don't" pull both ways; "don't refund it" does not.
        return None if _rest(words, _NEGATED, _NO) and _rest(words, _NO) else "no"
    return "yes" if _YES.search(words) and not _rest(words, _YES, _ECHO) else None


def hesitates(text: str) -> bool:
    """There is doubt in it, whatever else it says."""
    return bool(_HOLD.search(plain(text[:MAX_ANSWER])))


def is_imperative(text: str) -> bool:
    """An order such as "refund it" or "退吧" is a yes, if that is what was asked."""
    return bool(_IMPERATIVE.fullmatch(plain(text)))


def _rest(words: str, *known: re.Pattern[str]) -> str:
    for phrases in (*known, _COURTESY):
        words = phrases.sub(" ", words)
    return words.strip()


def _respell(word: str) -> str:
    if len(word) < 5:
        return _SLIPS.get(word, word)
    return next((known for known in _MISSPELT if len(known) > 4 and OSA.distance(word, known) <= 1), word)
