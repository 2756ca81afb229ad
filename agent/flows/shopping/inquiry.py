"""What a message asks about a product, once the product's name has been taken out of it."""

import re
from typing import Any, Literal

from rapidfuzz.distance import OSA

from agent.flows.shopping.need import Request
from agent.flows.shopping.terms import listed, words_in
from agent.understanding.patterns import blank, is_question, pattern

Aspect = Literal["count", "units", "price", "stock", "buy", "picture", "compare", "options", "overview"]

# These are about any product, so no catalogue has words for them. An earlier one takes its words first.
_ASPECTS: dict[Aspect, re.Pattern[str]] = {
    "compare": pattern(
        r"\b(?:diff(?:erences?|ers?)?|compared?|comparison|vs|versus)\b|\bdifferent (?:from|to)\b",
        r"\bhow (?=.*different)|区别|差别|差异|不同|不一样|对比|相比|比较一下|差在哪",
    ),
    "units": pattern(
        r"\bhow many (?:of \w+ )?(?:(?:are|is) )?(?:there )?(?:left|in stock|do (?:you|u) have)\b",
        r"\bhow many\b(?=.*\bleft\b)|还?剩下?(?:多少|几)[个件台双条把只盒]?|库存还?有?(?:多少"
        r"|几)[个件台双条把只盒]?|还有(?:多少|几)[个件台双条把只盒]",
        r"多少库存",
    ),
    "count": pattern(r"\bhow many\b|\bnumber of\b|(?:几|多少)[种款]|几个(?=颜色|尺|款|型|版)"),
    "price": pattern(
        r"\bhow (?:much(?: for \d+\b)?|expensive)\b|\b(?:prices?d?|pricing|costs?)\b|多少钱|价格|价钱"
        r"|售价|什么价|啥价|几块|几多钱|怎么卖"
    ),
    "buy": pattern(
        r"\b(?:where|how)\b[a-z ]{0,14}?\b(?:buy|order|purchase|get|find)\b|\b(?:link|url|product page)\b",
        r"\b(?:ill|i will|id like to|i want to|i wanna|can i) (?:take|buy|order|purchase)\b(?! (?:an?"
        r"|some)\b)",
        r"(?<!not )(?<!dont )\b(?:take|buy|order|want|get)(?= (?:it|th(?:at|is)(?: one)?)(?: then| now"
        r"| please)?[ ,.?!。]*$)",
        r"\badd\b(?=.*\b(?:cart|basket))|\b(?:cart|basket)\b",
        r"^ *(?:好的?[ ,]*)?(?:那?就[要买]|我要)[了吧 .!。]*$",  # the name has been taken out
        r"(?:在?哪[里儿]?|怎么|如何)(?:可以|能)?(?:购买|买到?|下单)|链接|购物车|就[要买]?(?=(?:它"
        r"|这[个款台件]|第.[个款台件])[了吧]?[ ,.?!。]*$)",
    ),
    "picture": pattern(
        r"\b(?:pictures?|pics?|images?|an? photo|photos of|looks? like)\b|图片|照片|实物图|长[什啥]么?样"
    ),
    "stock": pattern(
        r"\b(?:(?:back |out of |in )?stock|instock|sold out|availab\w+|restock\w*|left|(?:be|come"
        r"|coming) back)\b",
        r"有没有货|[有没缺现补到]货|库存|卖完|售罄|还有(?=[吗么没])",
    ),
    "options": pattern(
        r"\b(?:options?|variants?|variations?|versions?|kinds|types|models|styles|choices|comes? in)\b",
        r"款式|型号|版本|规格|可选",
    ),
    "overview": pattern(
        r"\b(?:specs?|specifications?|details?|features|info(?:rmation)?|describe|(?:me "
        r"|know )?more about)\b",
        r"\btell me about\b|介绍|参数|详情|详细|什么配置|配置(?=怎|如何|是)",
    ),
}
_PRONOUN = pattern(
    r"\b(?:its?|they|them|these|those|both|(?:this|that) one)\b|\b(?:is|does|will|can|of|about|s) th(?:is"
    r"|at)\b",
    r"\bth(?:is|at)\b(?=[ ,.?!。]*$)|它们?|[这那][两俩三几]?[个款台件种双把只条]|这俩|该",
    r"(?:带不带|带|支持|配|送)(?=.*[吗么嘛?])",  # Chinese leaves the subject out
    r"^(?:能|可以)(?!.*(?:推荐|[买看找]))(?=.*[吗么嘛?])",
)
_SEVERAL = pattern(
    r"\b(?:both|the two|of (?:these|those|them)|which|each)\b|分别|[两俩三几][个款台]|这俩|哪一?[个款台]"
)
_SEEKS = pattern(
    r"\b(?:some|any)thing\b|\b(?:recommend|suggest|looking for|another|else|alternatives?)\b|\bones\b",
    r"\b(?:need|want|buy|get|me|like) (?:an?|some)\b|\b(?:an?|any) (?:\w+ ){1,3}one\b",
    r"推荐|[想要]买?[一个点些]|有没有更|^(?!.*[什哪啥]).*的[吗么呢嘛]?[ ,.?!。]*$|换一?[个款]",
)
_YOU_SELL = pattern(
    r"\b(?:you|u) (?:guys |also |still )?(?:have|got|sell|carry|do|stock)\b|\bgot an|你们|店里|卖"
)
_ASKS = pattern(
    r"\b(?:whats|what (?:is|are|does)|how (?:much|many|big|long|heavy))\b",
    r"^\W*(?:(?:and|but|so|ok|also|hi|hey)\W+)*(?:do(?:es)?|is|are|has|have|can|could|will|would|got|any)\b",
    r"\b(?:wonder\w*|know|tell me|check|ask|curious) (?:if|whether|what|how)\b|几(?!乎)|多[大重长高宽厚]"
    r"|[不没][ ,.?!。]*$",
)
_SERVICE = pattern(
    r"\b(?:(?:can|could|do|will|would) (?:you|u)(?: guys)?(?: please)?|possible to) (?!have|got|sell"
    r"|carry|stock"
    r"|recommend|suggest|help|show|tell|find|check|know|think|give|send|compare|list|let|still|also"
    r"|do\b)[a-z]+",
    r"\b(?:can|could) i (?:get|have) (?:it|my|the|this)\b.*ed\b|(?:能|可以)(?:不能|不可以)?(?:帮|给|在)",
)
_GOES_ON = pattern(r"^\W*(?:ok\W+)?(?:and|what about|how about)\b|呢[ ,.?!。]*$")
_HOW = pattern("多(?=[大长高宽厚快亮])")  # elsewhere it means "more"
_ORDERED = pattern(
    r"\b(?:that |which )?i(?:ve| have| just)? (?:ordered|bought|purchased)\b|我[刚之前]*[买订]的那?个?"
)

_OF_DETAILS = ("topic", "colour", "material", "feature", "connection")
_ASKING_WORDS = ("difference", "compare", "available", "price", "stock", "picture", "options", "second")


def respelled(text: str, encoder: Any) -> str:
    """ "Wieght" and "avaliable" as they were meant. The encoder's vocabulary tells a slip from a word."""
    known = [form for one in listed() if one.section in _OF_DETAILS for form in one.forms] + [*_ASKING_WORDS]

    def respell(found: re.Match[str]) -> str:
        typed = found[0]
        if encoder.knows(typed) or any(word.section for word in words_in(typed)):
            return typed
        near = (w for w in known if any(OSA.distance(typed, form) == 1 for form in (w, w + "s")))
        return next(near, typed)

    return re.sub(r"(?<![\w-])[a-z]{5,}(?![\w-])", respell, text) if encoder else text


class Inquiry:
    """`text` is canonical, with spaces where products were named."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_question = is_question(text) or bool(_ASKS.search(text))
        self.pronoun = _PRONOUN.search(text)
        self.is_of_several = bool(_SEVERAL.search(text))
        self.seeks = bool(_SEEKS.search(text))  # other products, not facts about these
        self.is_of_the_shop = bool(_YOU_SELL.search(text))
        self.is_of_a_service = bool(_SERVICE.search(text))
        self.goes_on = bool(_GOES_ON.search(text))  # "and the Slate 15?" asks the last question again
        self.is_of_an_order = bool(_ORDERED.search(text))
        self.aspects: dict[Aspect, int] = {}  # and where each is asked
        for aspect, words in _ASPECTS.items():
            if spans := [found.span() for found in words.finditer(text)]:
                self.aspects[aspect], text = spans[0][0], blank(text, spans)
        for words in (_ORDERED, _PRONOUN, _SEVERAL, _HOW):
            text = blank(text, [found.span() for found in words.finditer(text)])
        self.rest = text
        self.request = Request(text)
        self.words = [word for phrase in self.request.phrases for word in phrase]
        self.need = self.request.need("")

    @property
    def graded(self) -> bool:
        """It speaks of "lighter" or "the cheapest"."""
        return any(wish["degree"] != "plain" for wish in self.need["wishes"])

    @property
    def is_of_the_cheapest(self) -> bool:
        return any((w["term"], w["sign"], w["degree"]) == ("cheap", 1, "most") for w in self.need["wishes"])

    @property
    def is_of_something_unnamed(self) -> bool:
        """ "Does it come in red?", or just "how much?"."""
        is_bare = self.aspects.keys() & {"price", "stock", "units"} and not self.words
        return bool(
            is_bare or (self.pronoun and self.is_question and self.pronoun[0].isascii()) or "它" in self.text
        )

    @property
    def has_more(self) -> bool:
        """It asks for something, besides speaking of a product."""
        return bool(self.aspects or any(self.need.values()))

    @property
    def has_a_topic(self) -> bool:
        return any(word.section == "topic" for word in self.words)
