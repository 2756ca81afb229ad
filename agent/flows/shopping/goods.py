"""Which of the catalogue's goods a request is for. A laptop bag is a bag."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypedDict

from rapidfuzz.distance import OSA

from agent.flows.shopping.meaning import SAME_MEANING, SURELY_THE_SAME, closest
from agent.flows.shopping.names import names_of
from agent.flows.shopping.need import Request, phrases
from agent.flows.shopping.terms import Word, entry, is_chinese, label, listed, same, terms_in, words_in
from agent.ports.shop import Product, Shop, Unsupported, optional
from agent.understanding.patterns import plain

NAMES_OF_GOODS = ("goods", "accessory")
FULL_PAGE = 200  # a shop answers with no more
MAX_CATEGORIES = 6  # to search for one request
MAX_SEARCH_WORDS = 24
SHORTEST_RESPELLED = 5


class Goods(TypedDict):
    term: str  # the customer's word
    listed_as: str  # the catalogue's word
    categories: list[str]  # that are named after them


def identify(
    request: Request, shop: Shop, encoder: Any, *, attributes: set[str] | None = None
) -> Goods | None:
    """With `attributes` it is a follow-up, in which "with a better camera" names no new goods."""
    categories = shop.categories()
    if exact := [
        c for c in categories if plain(request.text) in map(plain, (c, label(c)["en"], label(c)["zh"]))
    ]:
        term = heads(exact[0])[0] if len(heads(exact[0])) == 1 else exact[0]
        return Goods(term=term, listed_as=term, categories=exact)

    main = [phrase for phrase in request.phrases if phrase[0].term not in ("for", "not")]
    rest = [] if attributes is not None else [p for p in request.phrases if p[0].term == "for"]
    for group in (main, rest):
        # A phrase ends in its noun, in English and in Chinese.
        words = [w for phrase in group for w in reversed(phrase) if w.term not in (attributes or ())]
        for find in (_by_word, _by_spelling, _by_meaning):
            if goods := find(words, categories, shop, encoder):
                return goods
    uses = [word for phrase in request.phrases for word in phrase if word.section == "use"]
    if attributes is None and (close := closest(uses, categories, encoder, SAME_MEANING)):
        return Goods(term=close[0].term, listed_as=close[0].term, categories=[close[1]])  # tents, for camping
    return None


def goods_of(product: Product) -> Goods:
    term = next(iter(_kinds(product)), product["name"])
    category = product["category"]
    if category and not entry(term).section:
        return Goods(term=category, listed_as=category, categories=[category])
    return Goods(term=term, listed_as=term, categories=_shelves(term, [category]))


def is_part_of(term: str, product: Product) -> bool:
    """A laptop's keyboard, or what may come in the box with anything."""
    return entry(term).section == "accessory" or any(kind in entry(term).wholes for kind in _kinds(product))


def first_page(shop: Shop, *, words: Sequence[str]) -> list[Product]:
    """The best matches, with sold-out ones if the shop lists those."""
    try:
        return optional(shop).listings(words=words)
    except Unsupported:
        return shop.products(words=words)


def search_words(terms: Sequence[str]) -> list[str]:
    """As a catalogue may spell them, the likeliest spellings first."""
    kinds = [one.term for term in terms for one in listed() if one.term != term and _is_a(one.term, term)]
    spellings = [sorted(entry(term.removeprefix("size:")).forms, key=len) for term in [*terms, *kinds]]
    ranked = sorted((at, form) for forms in spellings for at, form in enumerate(forms))
    # "Dress" is in "dresses", but "accessory" is not in "accessories", nor "t shirt" in "T-shirt".
    words = (re.sub(r"(?<=\w{3})[ys]$", "", max(form.split(), key=len)) for _, form in ranked)
    return list(dict.fromkeys(words))[:MAX_SEARCH_WORDS]


def those_of(goods: Goods, products: Sequence[Product]) -> list[Product]:
    term = goods["listed_as"]

    def belongs(product: Product) -> bool:
        types = [value for name, value in product["attributes"].items() if terms_in(name) == {"type"}]
        named = [head for name in (*names_of(product), *types) for head in heads(name)[:1]]
        is_named, shelf = any(_is_a(head, term) for head in named), heads(product["category"])
        if product["category"] not in goods["categories"]:
            return is_named and not (goods["categories"] and any(entry(h).section == "goods" for h in shelf))
        # In "Mugs & Kettles", the products' own names say which is which.
        is_neighbour = term in shelf and any(head in shelf for head in named)
        return is_named or not (is_neighbour or any(_is_for(head, term, product["name"]) for head in named))

    return list(filter(belongs, products))


@lru_cache(maxsize=4096)
def heads(name: str) -> list[str]:
    """The nouns of a name or a category: two for "Tents & Tarps", one for "Stand for Laptops"."""
    found = []
    for phrase in phrases(words_in(name.rpartition(">")[2])):
        known = [word.term for word in phrase if word.section in NAMES_OF_GOODS]
        unlisted = [word.term for word in phrase if not word.section and word.term.isalpha()]
        if phrase[0].term != "for":
            found += known[-1:] or unlisted[-1:]
    return sorted(found, key=lambda term: not entry(term).section)


def _kinds(product: Product) -> list[str]:
    """The nouns of its name and category, those that the glossary knows first."""
    nouns = [*heads(product["name"])[:1], *heads(product["category"])]
    return sorted(nouns, key=lambda term: entry(term).section not in NAMES_OF_GOODS)


def _is_a(term: str, kind: str) -> bool:
    return same(term, kind) or (term != "notebook" and entry(term).broader == kind)


def _is_for(head: str, term: str, name: str) -> bool:
    """A "Laptop Sleeve" shelved under Laptops."""
    return entry(head).section == "accessory" and entry(term).section == "goods" and term in terms_in(name)


def _shelves(term: str, categories: list[str]) -> list[str]:
    return [c for c in categories if any(_is_a(head, term) for head in heads(c))][:MAX_CATEGORIES]


def _by_word(words: list[Word], categories: list[str], shop: Shop, encoder: Any) -> Goods | None:
    nouns = [
        w for w in words if w.section in NAMES_OF_GOODS or (not w.section and _shelves(w.term, categories))
    ]
    if nouns:
        word = nouns[0]
        for term in filter(None, (word.term, entry(word.term).broader)):
            if goods := _stocked(word.term, term, categories, shop):
                return goods
        # The glossary knows it, so only a category that the glossary lacks could be another name for it.
        unknown = [c for c in categories if not any(entry(head).section for head in heads(c))]
        close = closest([word], unknown, encoder, SURELY_THE_SAME)
        return Goods(term=word.term, listed_as=word.term, categories=[close[1]] if close else [])
    unlisted = [word.term for word in words if not word.section and word.term.isalpha()]
    products = first_page(shop, words=search_words(unlisted)) if unlisted else []
    named = (Goods(term=term, listed_as=term, categories=[]) for term in unlisted)
    return next((goods for goods in named if those_of(goods, products)), None)


def _stocked(said: str, term: str, categories: list[str], shop: Shop) -> Goods | None:
    goods = Goods(term=said, listed_as=term, categories=_shelves(term, categories))
    is_listed = goods["categories"] or those_of(goods, first_page(shop, words=search_words([term])))
    return goods if is_listed else None


def _by_spelling(words: list[Word], categories: list[str], shop: Shop, encoder: Any) -> Goods | None:
    """One slip from the name of goods that are in stock: "labtop". A real word is no slip: "boats"."""
    names = {form: one.term for one in listed() if one.section in NAMES_OF_GOODS for form in one.forms}
    names |= {word.written: word.term for c in categories for word in words_in(c) if word.term in heads(c)}
    for word in words:
        typed = word.written.removesuffix("s")
        if word.section or len(typed) < SHORTEST_RESPELLED or (encoder and encoder.knows(word.written)):
            continue
        for name, term in names.items():
            if OSA.distance(typed, name.removesuffix("s")) == 1 and (
                goods := _stocked(word.term, term, categories, shop)
            ):
                return goods
    return None


def _by_meaning(words: list[Word], categories: list[str], shop: Shop, encoder: Any) -> Goods | None:
    unlisted = [word for word in words if not word.section and word.term.isalpha() and len(word.term) > 1][:4]
    if encoder is None or not unlisted:
        return None
    if close := closest(unlisted, categories, encoder, SAME_MEANING):
        return Goods(term=close[0].term, listed_as=close[0].term, categories=[close[1]])
    nouns = sorted({head for product in shop.products() for head in heads(product["name"])[:1]})
    # Within one language, words that are merely related lie as close as translations do.
    foreign = [noun for noun in nouns if is_chinese(noun) != is_chinese(unlisted[0].term)]
    close = closest(unlisted, foreign, encoder, SURELY_THE_SAME)
    return Goods(term=close[0].term, listed_as=close[1], categories=[]) if close else None
