"""Which products a message asks about: those that it names, points at, or leaves unsaid."""

import re
from dataclasses import dataclass, field, replace

from agent.flows.shopping import mentions, stock
from agent.flows.shopping.attributes import evidence
from agent.flows.shopping.goods import (
    NAMES_OF_GOODS,
    Goods,
    first_page,
    identify,
    is_part_of,
    search_words,
    those_of,
)
from agent.flows.shopping.inquiry import Inquiry, respelled
from agent.flows.shopping.memory import Memory, fetch
from agent.flows.shopping.mentions import Mention
from agent.flows.shopping.names import MAX_FAMILIES, families, family_of, names_of
from agent.flows.shopping.need import EXCLUSIVE, Request, no_need
from agent.flows.shopping.references import (
    at_a_quoted_price,
    is_of,
    ordered_products,
    pointed_at,
    points_elsewhere,
    with_sizes,
)
from agent.flows.shopping.terms import canonical, entry, terms_in
from agent.focus import Focus
from agent.ports import Ports
from agent.ports.shop import Product, Shop
from agent.understanding.patterns import blank, pattern

_IS_THERE = pattern(r"\b(?:any|there|about|how much|price|stock)\b|有|多少钱|呢")
_MODEL = pattern(r" ?\d{1,4}\b(?! ?[a-z\u3400-\u9fff]*(?:gb|kg|ml|cm|in|l)\b|\.\d)")


@dataclass
class Subject:
    products: list[Product]  # with all their variants
    inquiry: Inquiry
    text: str  # the message without the words for them
    pinned: list[Product] = field(default_factory=list)  # the very variants, where they were pointed at
    at: int = 0  # where in the message it is spoken of
    missing: str = ""  # a name that these only resemble
    complete: bool = True  # the shop has no more that are meant
    by_price: bool = False  # "the $59 one"
    for_advice: bool = False  # "something cheaper than the Slate 14"


def subject_of(message: str, memory: Memory, focus: Focus, ports: Ports) -> Subject | None:
    """None for a message that wants advice, or that is about no product."""
    shop, text = ports.shop, respelled(canonical(message), ports.encoder)
    listed = fetch(shop, memory.get("listed", []))
    current = [product for product in listed if product["sku"] in memory.get("current", [])]
    ordered = ordered_products(shop, focus)
    if ordered and (not current or Inquiry(text).is_of_an_order or list(focus)[-1] == "items"):
        listed = current = ordered
        memory = Memory()

    variants = _with_variants(shop, listed) if re.search(r"\d", text) else []
    priced, text = at_a_quoted_price(text, variants)
    pointed, text = pointed_at(with_sizes(text, current), listed, current)
    found = mentions.find(text, shop, [*current, *listed], ports.encoder)
    found = [mention for mention in found if _is_meant(mention, found, text, has_subject=bool(current))]
    rest = blank(text, [(mention.start, mention.end) for mention in found])
    if found and (missing := _with_another_model(found[-1], text)):
        return Subject(_with_variants(shop, found[-1].products), Inquiry(""), "", missing=missing)
    inquiry = Inquiry(rest)
    pinned = [p for p in current if memory.get("pinned")]
    if len(families(priced)) == 1 and not (found or pointed or inquiry.seeks or inquiry.graded):
        return Subject(_with_variants(shop, priced), inquiry, rest, priced, by_price=True)
    if found or pointed:
        return _named(found, pointed, Subject([], inquiry, rest), text, current, pinned, shop)

    if len(listed) > 1 and _compares_those_shown(inquiry, listed):
        two = inquiry.pronoun and re.search("both|[两俩]", inquiry.pronoun[0]) and len(current) == 2
        shown = current if two or (len(current) > 1 and "compare" not in inquiry.aspects) else listed
        is_exact = memory.get("pinned") or len(families(shown)) == 1
        return Subject(_with_variants(shop, shown), inquiry, rest, shown if is_exact else [])
    is_terse = "question" in memory and _is_a_variant(inquiry) and not inquiry.request.budget  # "green"
    is_terse |= "question" in memory and {word.section for word in inquiry.words} == {"topic"}  # "weight"
    if not (inquiry.is_question or inquiry.aspects or is_terse):
        return None
    at = inquiry.pronoun.start() if inquiry.pronoun else len(text)
    focused = Subject(_with_variants(shop, current), inquiry, rest, pinned, at) if current else None
    is_it = inquiry.pronoun and current and not points_elsewhere(inquiry, current[0])
    if focused and is_it and inquiry.is_of_the_cheapest and current is not ordered:
        has_rivals = len(families(listed)) > 1 or any(word.section == "goods" for word in inquiry.words)
        if has_rivals or len({product["price"] for product in focused.products}) == 1:
            return None  # of all such goods, not of its variants
    if focused and is_it and not (inquiry.seeks and inquiry.graded):
        return focused
    goods = _goods_in(inquiry, current, ports)
    if goods and (_is_sold(goods, shop) or inquiry.is_of_the_shop or _IS_THERE.search(text)):
        return _of_goods(goods, Subject([], inquiry, rest), focused, listed, shop)
    return focused if focused and _is_about(focused, is_alone=len(listed) == 1) else None


def _named(
    found: list[Mention],
    pointed: list[Product],
    subject: Subject,
    text: str,
    current: list[Product],
    pinned: list[Product],
    shop: Shop,
) -> Subject | None:
    inquiry = subject.inquiry
    products = [*pointed, *(product for mention in found for product in mention.products)]
    count = len(families(products))
    compares = "compare" in inquiry.aspects or (inquiry.graded and re.search(r"\bthan\b|比", text))
    if compares and len(found) + len(pointed) == 1 and count == 1:
        if inquiry.seeks or (not inquiry.is_question and "compare" not in inquiry.aspects):
            return replace(subject, products=products, for_advice=True)
        if current and (inquiry.pronoun or "between" not in text):
            products, pointed = [*current[:1], *products], [*pinned[:1], *pointed]
    elif len(found) + len(pointed) == 1 and not (inquiry.is_of_several and inquiry.graded):
        is_open = inquiry.seeks and not inquiry.aspects and not (count == 1 and inquiry.is_question)
        has_criteria = inquiry.graded or inquiry.request.budget
        is_browsing = count > MAX_FAMILIES and not (inquiry.aspects or inquiry.has_a_topic)
        is_open |= not all(m.is_whole for m in found) and any(
            w["degree"] == "most" for w in inquiry.need["wishes"]
        )
        if not pointed and (is_open or (count > 1 and has_criteria) or is_browsing):
            return None
    if len(found) == 1 and len(found[0].products) == 1 and found[0].products[0]["sku"].lower() in text:
        pointed = found[0].products
    subject = replace(subject, products=_with_variants(shop, products), pinned=pointed)
    subject.complete = count <= MAX_FAMILIES
    return replace(subject, at=found[0].start) if found else subject


def _with_another_model(mention: Mention, text: str) -> str:
    """ "Quillon Air 17", where the shop has a 13 and a 14."""
    model = None if mention.is_whole else _MODEL.match(text, mention.end)
    values = {value for product in mention.products for value in product["attributes"].values()}
    if model and any(map(str.isdigit, mention.products[0]["name"])) and model[0].strip() not in values:
        return text[mention.start : model.end()]
    return ""


def _is_meant(mention: Mention, found: list[Mention], text: str, *, has_subject: bool) -> bool:
    """Not so the "rain" of "is it good in rain?", nor the phone of "does it fit the Tavio One?"."""
    inquiry = Inquiry(blank(text, [(one.start, one.end) for one in found]))
    is_definite = text[: mention.start].endswith(("the ", "your "))
    compares = "compare" in inquiry.aspects or inquiry.graded or inquiry.is_of_several
    lead = inquiry.pronoun and text[inquiry.pronoun.end() : mention.start]
    if has_subject and lead and lead.strip() and not compares and not re.search(r"[,.?。]", lead):
        return False
    if mention.is_distinct or is_definite:
        following = Inquiry(text[mention.end :][:12]).words[:1]
        other_goods = following and following[0].section == "goods" and not mention.is_whole
        return not (other_goods and text[mention.end :].lstrip().startswith(following[0].written)) or any(
            is_of(following[0].term, product) for product in mention.products
        )
    strange = [word.term for word in inquiry.words if word.section in ("", *NAMES_OF_GOODS)]
    return all(any(is_of(term, product) for product in mention.products) for term in strange)


def _compares_those_shown(inquiry: Inquiry, listed: list[Product]) -> bool:
    goods = [word.term for word in inquiry.words if word.section == "goods"]
    if inquiry.request.budget or not all(is_of(term, listed[0]) for term in goods):
        return False
    if "compare" in inquiry.aspects:
        return True
    is_one_of_them = re.search(r"\bwhich (?:colou?rs?|sizes?)\b", inquiry.text)
    # "Which laptop is the lightest?" is about all that the shop has.
    return (
        inquiry.is_of_several and inquiry.is_question and not ((goods and inquiry.graded) or is_one_of_them)
    )


def _goods_in(inquiry: Inquiry, current: list[Product], ports: Ports) -> Goods | None:
    """Shown a laptop, "is the keyboard backlit?" names no goods."""
    nouns = [word.term for word in inquiry.words if word.section in NAMES_OF_GOODS]
    parts = [t for t in nouns if current and entry(t).section == "goods" and is_part_of(t, current[0])]
    if current and not inquiry.is_of_the_shop and parts == nouns:
        return None
    # In "is the mug dishwasher safe?" the first noun is the subject.
    first = next((word for word in inquiry.words if word.section == "goods"), None)
    is_first = first and len(nouns) > 1 and entry(nouns[1]).section == "goods" and not inquiry.is_of_the_shop
    request = Request(first.written) if first and is_first else inquiry.request
    return identify(request, ports.shop, ports.encoder, attributes=set())


def _is_sold(goods: Goods, shop: Shop) -> bool:
    return bool(
        goods["categories"] or those_of(goods, first_page(shop, words=search_words([goods["listed_as"]])))
    )


def _of_goods(
    goods: Goods, subject: Subject, focused: Subject | None, listed: list[Product], shop: Shop
) -> Subject | None:
    """ "How much is the kettle?" is about the one just shown, or else about all that the shop has."""
    inquiry, text = subject.inquiry, subject.text
    written = next((word.written for word in inquiry.words if word.term == goods["term"]), "")
    noun = re.search(r"\W?".join(map(re.escape, written.split())), text) if written else None
    if noun:
        text = blank(text, [noun.span()])
        subject = replace(subject, inquiry=Inquiry(text), text=text, at=noun.start())
    is_definite = (
        not noun
        or not noun[0].isascii()
        or bool(re.search(r"\b(?:the|my) (?:\w+ ){0,2}$", text[: noun.start()]))
    )
    is_definite &= not (inquiry.seeks and not inquiry.aspects) and not (
        noun and not noun[0].isascii() and inquiry.is_of_the_shop
    )
    if inquiry.graded or inquiry.request.budget:
        return None
    if is_definite and focused and those_of(goods, focused.products):
        return replace(subject, products=focused.products, pinned=focused.pinned)
    if is_definite and (shown := those_of(goods, listed)):
        return replace(subject, products=_with_variants(shop, shown))

    found = stock.candidates(shop, goods, no_need())
    products = [*found.in_stock, *found.sold_out]
    plain = [p for p in products if any(terms_in(name) == {goods["listed_as"]} for name in names_of(p))]
    called = [p for p in products if goods["listed_as"] in terms_in(p["name"])]
    products = (plain or called or products) if is_definite else products
    asked = subject.inquiry
    wants_facts = asked.aspects or asked.is_of_a_service or (asked.has_a_topic and not asked.need["limits"])
    is_one = len(families(products)) == 1 and (is_definite or asked.need["traits"] or asked.need["limits"])
    if not products or not (is_one or (wants_facts and (asked.aspects or not inquiry.seeks))):
        return None
    return replace(subject, products=_with_variants(shop, products), complete=found.complete)


def _is_about(focused: Subject, *, is_alone: bool) -> bool:
    """With no word for its subject: "how heavy?" and "in red?" are about it, "any lighter ones?" is not."""
    inquiry = focused.inquiry
    if inquiry.request.budget or (inquiry.need["another"] and not inquiry.has_a_topic):
        return False
    traits = inquiry.need["traits"]
    is_variant = _is_a_variant(inquiry)
    if inquiry.seeks or inquiry.graded:
        has_it = all(any(evidence(p, t["term"]) is not None for p in focused.products) for t in traits)
        return is_variant and (has_it or is_alone) and not inquiry.graded
    if inquiry.is_of_the_shop and not (is_variant or inquiry.aspects or inquiry.has_a_topic):
        return False
    return bool(inquiry.aspects or inquiry.words or traits or inquiry.need["limits"])


def _is_a_variant(inquiry: Inquiry) -> bool:
    traits = inquiry.need["traits"]
    return bool(traits) and all(entry(trait["term"]).section in EXCLUSIVE for trait in traits)


def _with_variants(shop: Shop, products: list[Product]) -> list[Product]:
    groups = families(products)
    if len(groups) > MAX_FAMILIES:
        return products
    variants = {family_of(group[0]): shop.variants(group[0]["sku"]) or group for group in groups}
    return [product for group in variants.values() for product in group]
