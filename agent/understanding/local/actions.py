"""The verbs of what customers ask for. They give a message its shape; the classifier picks the flow."""

from functools import lru_cache
from typing import TYPE_CHECKING

from agent.understanding.phrasing import fold, is_question, pattern

if TYPE_CHECKING:
    from agent.flows.flow import Flow

_ACTIONS = {
    "refund": pattern(r"\b(?:refund|return|money back)|退"),
    "cancel": pattern(r"\bcanc[ela]{2}|取消"),
    "exchange": pattern(r"\b(?:exchang|swap)|换"),
    "change": pattern(r"\b(?:chang|updat|modif)|改"),
    "apply": pattern(r"\b(?:appl[yi]|credit)|额度"),
}
_VERB = (
    r"(?:refund|return|canc[ela]{2,3}|exchange|swap|replace|change|update|modify|track|check|recommend"
    r"|suggest|apply|talk|speak)"
)
_REQUEST = pattern(
    rf"^\W{{0,3}}(?:(?:and|also|then|please|pls|plz|now|just|actually|ok|but|first|no),? ){{0,3}}"
    rf"(?:{_VERB}\b|status of|tell me|show me)",
    rf"\b(?:want|wanna|need|like|please|pls|plz|help|rather|can (?:i|you|u)|could (?:i|you))\b"
    rf"(?: \w+){{0,3}} (?:{_VERB}|money back|buy|know)\b",
    r"\b(?:i'?m looking for|i (?:also )?(?:want|need) an? |(?:real|live) (?:person|agent)|human|operator"
    r"|representative)",
    r"(?:想|(?<!不)要|请|帮我|帮忙|给我|麻烦|申请|顺便|再|把.{1,14}?)"
    r"(?:退|换|改|修改|取消|查|买|找|问|看|推荐)|人工|真人|推荐",
    r"^\W{0,3}(?:另外|还有|然后|先)?(?:订单)?[#a-z\d -]{0,24}(?:退|换|改|修改|取消|查)(?!过|了.{2})",
)
_BUSINESS = pattern(
    rf"\b(?:{_VERB}|where|order|parcel|package|policy|ship|deliver|pay|warranty|human|person|agent|buy"
    rf"|looking|credit|address)",
    r"退|换|改|取消|查|哪|发货|物流|快递|政策|运费|包邮|支付|保修|人工|真人|推荐|买|额度|地址",
)


def actions_in(text: str) -> frozenset[str]:
    folded = fold(text)
    return frozenset(action for action, words in _ACTIONS.items() if words.search(folded))


@lru_cache(maxsize=64)
def actions_of(flow: "Flow") -> frozenset[str]:
    return actions_in(f"{flow.name.replace('_', ' ')} {flow.title.en} {flow.title.zh}")


def asks_for_something(text: str) -> bool:
    """It is put as a request or a question, as an answer or a complaint is not."""
    return bool(_REQUEST.search(fold(text))) or is_question(text)


def names_shop_business(text: str) -> bool:
    return bool(_BUSINESS.search(fold(text)))
