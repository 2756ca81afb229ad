"""Which of the catalogue's goods a request is for. A laptop bag is a bag."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypedDict

from agent.flows.shopping.need import Request, phrases
from agent.flows.shopping.terms import Word, entry, is_chinese, same, terms_in, words_in
from agent.ports.shop import Product, Shop

NAMES_OF_GOODS = ("goods", "accessory")
SAME_MEANING = 0.72  # the cosine below which the encoder pairs unrelated goods
MAX_LABELS = 200  # to encode for one request
MAX_CATEGORIES = 6  # to search for one request
MAX_SEARCH_WORDS = 24


class Goods(TypedDict):
    term: str  # the customer's word
    listed_as: str  # the catalogue's word
    categories: list[str]  # that hold these goods and no others


def identify(
    request: Request, shop: Shop, encoder: Any, *, attributes: set[str] | None = None
) -> Goods | None:
    """With `attributes` it is a follow-up, in which "with a better camera" names no new goods."""
    categories = shop.categories()
    if exact := [c for c in categories if c.casefold() == request.text.strip().casefold()]:
        term = next(iter(heads(exact[0])), exact[0])
        return Goods(term=term, listed_as=term, categories=exact)

    main = [phrase for phrase in request.phrases if phrase[0].term not in ("for", "not")]
    rest = [] if attributes is not None else [p for p in request.phrases if p[0].term == "for"]
    for group in (main, rest):
        # A phrase ends in its noun, in English and in Chinese.
        words = [w for phrase in group for w in reversed(phrase) if w.term not in (attributes or ())]
        if goods := _by_word(words, categories, shop, encoder) or _by_meaning(
            words, categories, shop, encoder
        ):
            return goods
    return None


def search_words(terms: Sequence[str]) -> list[str]:
    """As a catalogue may spell them, the likeliest spellings first."""
    spellings = [sorted(entry(term.removeprefix("size:")).forms, key=len) for term in terms]
    ranked = sorted((at, form) for forms in spellings for at, form in enumerate(forms))
    # "Dress" is in "dresses", but "accessory" is not in "accessories", nor "t shirt" in "T-shirt".
    words = (re.sub(r"(?<=\w{3})[ys]$", "", max(form.split(), key=len)) for _, form in ranked)
    return list(dict.fromkeys(words))[:MAX_SEARCH_WORDS]


def those_of(goods: Goods, products: Sequence[Product]) -> list[Product]:
    term = goods["listed_as"]

    def belongs(product: Product) -> bool:
        named = heads(product["name"])[:1]
        if product["category"] in goods["categories"]:
            return not any(_is_for(name, term, product["name"]) for name in named)
        shelved_as_other = any(entry(head).section == "goods" for head in heads(product["category"]))
        return any(_is_a(name, term) for name in named) and not (goods["categories"] and shelved_as_other)

    return list(filter(belongs, products))


@lru_cache(maxsize=4096)
def heads(label: str) -> list[str]:
    """The nouns of a name or a category: two for "Tents & Tarps", one for "Stand for Laptops"."""
    found = []
    for phrase in phrases(words_in(label)):
        known = [word.term for word in phrase if word.section in NAMES_OF_GOODS]
        unlisted = [word.term for word in phrase if not word.section and word.term.isalpha()]
        if phrase[0].term != "for":
            found += known[-1:] or unlisted[-1:]
    return sorted(found, key=lambda term: not entry(term).section)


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
        close = _closest([word], unknown, encoder, SAME_MEANING + 0.08)
        return Goods(term=word.term, listed_as=word.term, categories=[close[1]] if close else [])
    unlisted = [word.term for word in words if not word.section and word.term.isalpha()]
    products = shop.products(words=search_words(unlisted)) if unlisted else []
    named = (Goods(term=term, listed_as=term, categories=[]) for term in unlisted)
    return next((goods for goods in named if those_of(goods, products)), None)


def _stocked(said: str, term: str, categories: list[str], shop: Shop) -> Goods | None:
    shelves = _shelves(term, categories)
    # In "Mugs & Kettles", the products' own names say which is which.
    goods = Goods(term=said, listed_as=term, categories=[c for c in shelves if len(heads(c)) == 1])
    if goods["categories"] or those_of(goods, shop.products(words=search_words([term]))):
        return goods
    return Goods(term=said, listed_as=term, categories=shelves) if shelves else None


def _by_meaning(words: list[Word], categories: list[str], shop: Shop, encoder: Any) -> Goods | None:
    unlisted = [word for word in words if not word.section and word.term.isalpha() and len(word.term) > 1][:4]
    if encoder is None or not unlisted:
        return None
    if close := _closest(unlisted, categories, encoder, SAME_MEANING):
        return Goods(term=close[0].term, listed_as=close[0].term, categories=[close[1]])
    nouns = sorted({head for product in shop.products() for head in heads(product["name"])[:1]})
    # Within one language, words that are merely related lie as close as translations do.
    foreign = [noun for noun in nouns if is_chinese(noun) != is_chinese(unlisted[0].term)]
    close = _closest(unlisted, foreign, encoder, SAME_MEANING + 0.08)
    return Goods(term=close[0].term, listed_as=close[1], categories=[]) if close else None


def _closest(words: list[Word], labels: list[str], encoder: Any, least: float) -> tuple[Word, str] | None:
    pairs = [(word, label) for word in words for label in labels[:MAX_LABELS]] if encoder else []

    def likeness(pair: tuple[Word, str]) -> float:
        return float(_vector(encoder, pair[0].written) @ _vector(encoder, pair[1].lower()))

    best = max(pairs, key=likeness, default=None)
    return best if best and likeness(best) >= least else None


@lru_cache(maxsize=2048)
def _vector(encoder: Any, text: str) -> Any:
    return encoder.encode([text])[0]
