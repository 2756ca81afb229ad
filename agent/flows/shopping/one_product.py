"""The answer about one product and its variants."""

import re

from agent.flows.messages import PERSON
from agent.flows.shopping import cards, facts, replies, stock
from agent.flows.shopping.draft import Draft
from agent.flows.shopping.names import details, family_of, heading, name_of, varying
from agent.flows.shopping.stock import in_stock
from agent.flows.shopping.terms import words_in
from agent.ports.shop import Product

MAX_DETAILS = 6
_OF_VARIANTS = re.compile(r"colou?r|size|other|颜色|尺码|别的|其他|哪些")


def describe(draft: Draft, family: list[Product]) -> None:
    found, answer, aspects = draft.findings, draft.answer, draft.aspects
    is_new = not any(product["sku"] in draft.memory.get("current", []) for product in family)
    chosen, name = _variants(draft, family, is_new=is_new), name_of(family[0])
    for attribute, value in found.lacking.items():
        answer.parts.append(replies.NOT_IN(name=name, value=value))
        answer.parts += facts.attributes(None, family, [attribute])
    if not chosen:
        answer.parts.append(replies.NO_SUCH_VARIANT(name=name))
        answer.parts += facts.attributes(None, family, list(found.values))
        chosen, aspects = family, set()
    asked = [one for one in found.attributes if one not in found.values]
    if draft.subject.inquiry.is_of_the_cheapest and (on_sale := in_stock(draft.chosen(family, found.values))):
        _cheapest(draft, on_sale, family, asked)
        return
    if draft.subject.by_price and "options" in aspects:
        chosen, asked, aspects = draft.subject.pinned, varying(family), {"stock"}
    is_bare = not (aspects or asked or found.quotes or answer.parts)
    if aspects & {"count", "options"} and not (asked or found.values or found.lacking):
        chosen, asked = family, varying(family)
        answer.parts.append(facts.count(family, []))
    elif "count" in aspects:
        answer.parts.append(facts.count(chosen, asked))
    is_vague = is_bare and draft.subject.inquiry.pronoun and not (found.values or found.is_in_the_name)
    if ("overview" in aspects or is_vague) and not asked:
        asked = list(details(chosen[0]))[:MAX_DETAILS]
    if is_bare and found.is_in_the_name and not found.values and draft.subject.inquiry.pronoun:
        answer.parts += [replies.ONLY_ITS_NAME(name=name), replies.TEAM_CAN_TELL()]
        answer.choices, is_bare = [PERSON()], False

    wants_it = is_bare or bool(draft.subject.missing or aspects & {"stock", "buy", "units", "overview"})
    wants_it |= bool(found.values) and "price" not in aspects
    on_sale, title = in_stock(chosen), facts.title(chosen, family)
    if on_sale and "units" in aspects:
        answer.parts.append(facts.units(chosen, family))
    elif on_sale and wants_it and "count" not in aspects:
        answer.parts.append(replies.IN_STOCK(name=title, price=facts.price_range(on_sale)))
        asked = asked or varying(chosen)
    elif "price" in aspects:
        answer.parts.append(facts.price(chosen, family))
    answer.parts += facts.attributes(None if answer.parts else title, chosen, asked)
    answer.parts += [replies.SAYS(quote=quote) for quote in found.quotes[:2]]
    if on_sale and "buy" in aspects:
        answer.parts.append(facts.where_to_buy(on_sale, family))
    if "picture" in aspects:
        has_one = any(product.get("image") for product in chosen)
        answer.parts.append((replies.PICTURE if has_one else replies.NO_PICTURE)(name=title))
    if not answer.parts and on_sale:
        answer.parts.append(replies.IN_STOCK(name=title, price=facts.price_range(on_sale)))

    answer.listed = answer.current = [draft.typical(chosen)]
    answer.pinned = len(chosen) == 1
    if is_new or aspects & {"buy", "picture", "overview"} or is_bare:
        answer.card = cards.product(chosen, family)
    if on_sale and "buy" not in aspects:
        answer.choices.append(replies.WHERE())
    if not on_sale:
        _sold_out(draft, chosen, family, offers_another=is_new or wants_it, moves_on=wants_it)


def offer_what_it_lacks(draft: Draft, product: Product) -> None:
    """Many catalogues list each colour as a product of its own."""
    words = [
        *draft.unknown,
        *(word for value in draft.findings.lacking.values() for word in words_in(value)),
    ]
    terms = [word.term for word in words if word.section in ("colour", "material")]
    if terms and (other := stock.nearest(draft.ports.shop, product, terms)):
        siblings = draft.ports.shop.variants(other["sku"])
        name, price = heading(other, siblings), facts.price_range([other])
        draft.answer.parts.append(replies.NEAREST_IN_STOCK(name=name, price=price))
        draft.answer.listed = [draft.answer.current[0], other]
        draft.answer.card = cards.product([other], siblings)


def _cheapest(draft: Draft, on_sale: list[Product], family: list[Product], asked: list[str]) -> None:
    answer, price = draft.answer, min(product["price"] for product in on_sale)
    chosen = [product for product in on_sale if product["price"] == price]
    reply = replies.ONE_PRICE if len(chosen) == len(on_sale) > 1 else replies.CHEAPEST_IS
    answer.parts.append(reply(name=facts.title(chosen, family), price=facts.price_range(chosen)))
    answer.parts += facts.attributes(None, chosen, list(dict.fromkeys([*asked, *varying(family)])))
    answer.listed = answer.current = chosen[:1]
    answer.pinned, answer.card = len(chosen) == 1, cards.product(chosen, family)
    answer.choices.append(replies.WHERE())


def _variants(draft: Draft, family: list[Product], *, is_new: bool) -> list[Product]:
    """Those meant. After "in black?", "and in L?" is about the black L."""
    found, pinned = draft.findings, [p for p in draft.subject.pinned if p in family]
    earlier = {} if is_new else draft.memory.get("values", {})
    earlier = {name: some for name, some in earlier.items() if name not in found.attributes}
    for values in (earlier | found.values, found.values):
        if found.values and (chosen := draft.chosen(family, values)):
            draft.answer.values = values
            return chosen
    if found.values:
        return []
    draft.answer.values = earlier
    is_of_variants = draft.aspects & {"options", "count"} or _OF_VARIANTS.search(draft.message.lower())
    return pinned if pinned and not is_of_variants else draft.chosen(family, earlier) or family


def _sold_out(
    draft: Draft, chosen: list[Product], family: list[Product], *, offers_another: bool, moves_on: bool
) -> None:
    answer = draft.answer
    answer.parts.append(replies.SOLD_OUT(name=facts.title(chosen, family)))
    if re.search(r"\bwhen\b|restock|back in|什么时候|啥时候|何时|补货", draft.message.lower()):
        answer.parts.append(replies.NO_DATE())
        answer.choices.append(PERSON())
    if not offers_another:
        return
    if not (other := stock.nearest(draft.ports.shop, chosen[0])):
        answer.parts.append(replies.NOTHING_LIKE_IT())
        answer.choices = [PERSON()]
        return
    siblings = family if family_of(other) == family_of(family[0]) else draft.ports.shop.variants(other["sku"])
    name = heading(other, siblings)
    answer.parts.append(replies.NEAREST_IN_STOCK(name=name, price=facts.price_range([other])))
    answer.listed = [chosen[0], other]
    if moves_on:
        answer.card, answer.current, answer.pinned = cards.product([other], siblings), [other], True
        answer.choices.insert(0, replies.WHERE())
