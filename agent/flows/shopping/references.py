"""Products that a message points at without naming them: "the second one", "the one I ordered"."""

import re
from decimal import Decimal

from agent.flows.shopping import comparison
from agent.flows.shopping.attributes import evidence, topic_of
from agent.flows.shopping.goods import (
    first_page,
    is_part_of,
)
from agent.flows.shopping.inquiry import Inquiry
from agent.flows.shopping.names import MAX_FAMILIES, families
from agent.flows.shopping.need import Request
from agent.flows.shopping.terms import tokens_in
from agent.focus import Focus
from agent.ports.shop import Product, Shop
from agent.understanding.patterns import blank, pattern

_PLACES = {"first 1st former 一 1": 0, "second 2nd middle 二 2": 1, "third 3rd 三 3": 2}
_PLACES |= {"fourth 4th 四 4": 3, "fifth 5th 五 5": 4, "last latter 最后": -1}
_PLACE = pattern(
    r"(?:\bthe |^)(first|1st|former|second|2nd|middle|third|3rd|fourth|4th|fifth|5th|last|latter)\b(?: one)?",
    r"\b(?:and|or|vs) (second|2nd|third|3rd|last)\b(?: one)?|(?:第|\bnumber |\boption "
    r"|#)([一二三四五1-5])(?!\d)[个款台件种]?",
    r"(最后)一?[个款台件]",
)
_THE_LIGHTER = pattern(
    r"\bthe (?:(?:more|most|less) \w+|\w+er|\w+est|big|small|large) one\b|(?:最|比较)?(?:便宜"
    r"|[贵大小轻重])(?:一?点)?的?那[个款台]"
)
_AMOUNT = r"(\d[\d,]{0,12}(?:\.\d\d?)?)"
_PRICE = pattern(
    rf"(?:the )?[$£€¥] ?{_AMOUNT}(?: one)?|the {_AMOUNT} one|{_AMOUNT} ?[元块](?:的?那[个款台])?"
)
_BOUND = pattern(r"\b(?:under|below|than|up to|over|around|budget|max|within)\b|预算|以[内下上]|左右|超过|比")
_THE_OTHER = pattern(r"\bthe other(?: one)?\b(?! (?:colou?r|size)s?)|^other one\b|另外?一[个款台]")


def is_of(term: str, product: Product) -> bool:
    return evidence(product, term) is not None or is_part_of(term, product)


def pointed_at(text: str, listed: list[Product], current: list[Product]) -> tuple[list[Product], str]:
    pointed, spans = [], []
    for found in _PLACE.finditer(text):
        word = next(filter(None, found.groups()))
        place = next(place for words, place in _PLACES.items() if word in words.split())
        if listed and place < len(listed):
            pointed.append(listed[place])
            spans.append(found.span())
    by_merit = _THE_LIGHTER.search(text) if len(listed) > 1 else None
    if by_merit and Inquiry(blank(text, [by_merit.span()])).has_more:
        best, _ = comparison.verdict(listed, Request(by_merit[0]).need("")["wishes"])
        pointed += [best] if best else []
        spans += [by_merit.span()] if best else []
    others = [product for product in listed if product not in current]
    if others and (other := _THE_OTHER.search(text)):
        pointed += others
        spans.append(other.span())
    return pointed, blank(text, spans)


def at_a_quoted_price(text: str, variants: list[Product]) -> tuple[list[Product], str]:
    """ "The $226.11 one" repeats a price, and sets no budget."""
    for found in _PRICE.finditer(text):
        amount = Decimal(next(filter(None, found.groups())).replace(",", ""))
        meant = [product for product in variants if product["price"] == amount]
        if meant and not _BOUND.search(text):
            return meant, blank(text, [found.span()])
    return [], text


def points_elsewhere(inquiry: Inquiry, current: Product) -> bool:
    """ "This phone", said of a blanket, is not "it"."""
    pronoun = inquiry.pronoun
    if not pronoun or not re.search("th[ia]|th[eo]se|[这那]", pronoun[0]):
        return False
    following = tokens_in(inquiry.text[pronoun.end() :])[:1]
    return any(token.section == "goods" and not is_of(token.term, current) for token in following)


def with_sizes(text: str, current: list[Product]) -> str:
    """Of a shoe in 41, a bare "43" is a size and no budget."""
    sizes = [
        v for p in current for name, v in p["attributes"].items() if topic_of(name) == "size" and v.isdigit()
    ]
    number = re.search(r"(?:^|\b(?:in|an?|about) |[有那])(\d\d?(?:\.5)?)(?=[的呢吗? ]*$)", text)
    if number and sizes and abs(float(number[1]) - int(sizes[0])) <= 10:
        return f"{text[: number.start(1)]} size {text[number.start(1) :]}"
    return text


def ordered_products(shop: Shop, focus: Focus) -> list[Product]:
    names = focus["items"]["words"][:MAX_FAMILIES] if "items" in focus else []
    found = first_page(shop, words=[name.lower() for name in names]) if names else []
    return [group[0] for group in families([product for product in found if product["name"] in names])]
