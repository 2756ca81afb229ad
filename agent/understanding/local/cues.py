"""The few words that shape a message. They are evidence for the ranker, and decide nothing."""

from functools import lru_cache
from typing import TYPE_CHECKING

from agent.understanding.patterns import fold, is_question, pattern, plain, respelt

if TYPE_CHECKING:
    from agent.flows.flow import Flow

_CUES = {
    "instead": pattern(r"^\W*no\b|\b(?:instead|rather|then|in that case)\b|^不[,了用]|还是|那就|干脆"),
    "another": pattern(
        r"\b(?:also|another|other order|second order|as well|too\W*$|one more|while)\b",
        r"另|还有|顺便|也[要想得]",
    ),
    "elsewhere": pattern(
        r"(?<!from )\b(?:(?:the|my) other|another|a different|my second) (?:\w+ )?order\b",
        r"\bfrom the other order\b|另外?一?[个笔]?订?单|别的订?单",
    ),
    "and": pattern(
        r"^\W*(?:and|also|plus|&|oh|btw|second|next)\b|^\W{0,3}(?:另外|还有|顺便|然后|并且|同时|再)"
    ),
    "corrects": pattern(
        r"\b(?:meant?|should be|typo|actually|oops|sorry|only|except|not|make (?:it|that))\b|^\W*no\b",
        r"不对|错了|应该是|其实|说的是|不是|改成|只",
    ),
    "bought": pattern(
        r"\b(?:order[e]?d|bought|received|(?:you|u) sent|my order)\b",
        r"买[了的错]|拍[了错多]|收到|下单|我的订单|发来",
    ),
    "wrong": pattern(r"\b(?:wrong|incorrect|not right|different)\b|(?<![没不])(?<!没有)错|不对|重新"),
    "condition": pattern(
        r"\b(?:but|if|unless|only|provided|as long as|except|instead|though|first|before|after|once|when"
        r"|wait|tomorrow|next (?:week|month)|later"
        r"|not|without|make sure|actually)\b|n't\b",
        r"但|如果|只|除|不|没有?[^错问]|先|前提|等|别|要是|明天|以后",
    ),
}
_ACTIONS = {
    "refund": pattern(r"\b(?:refund|return|money back)|退"),
    "cancel": pattern(r"\bcanc[ela]{2}|取消"),
    "exchange": pattern(r"\b(?:exchang|swap)|换"),
    "change": pattern(r"\b(?:chang(?!ed? (?:of |my )mind)|updat|modif|remov)|改(?!主意)|去掉"),
    "apply": pattern(r"\b(?:appl[yi]|credit(?! card))|额度"),
}


def cues_in(text: str) -> frozenset[str]:
    folded, words = fold(text), plain(text)
    length = len(words.split()) + sum(not letter.isascii() for letter in words) / 2
    shape = {"question": is_question(text), "short": length <= 3.5, "long": length > 16}
    shape["two actions"] = len(actions_in(text)) > 1
    found = {cue: bool(words.search(folded)) for cue, words in _CUES.items()}
    return frozenset(cue for cue, is_there in (shape | found).items() if is_there)


def actions_in(text: str) -> frozenset[str]:
    folded = respelt(fold(text), ("refund", "return", "cancel", "exchange"))
    return frozenset(action for action, words in _ACTIONS.items() if words.search(folded))


@lru_cache(maxsize=64)
def actions_of(flow: "Flow") -> frozenset[str]:
    return actions_in(f"{flow.name.replace('_', ' ')} {flow.title.en} {flow.title.zh}")
