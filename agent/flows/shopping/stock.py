"""Asking the shop for products, and knowing how much of its catalogue the answer covers."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from agent.flows.shopping.attributes import evidence, topic_of
from agent.flows.shopping.goods import FULL_PAGE, Goods, goods_of, search_words, those_of
from agent.flows.shopping.names import details
from agent.flows.shopping.need import Need
from agent.flows.shopping.terms import terms_in
from agent.ports.shop import Product, Shop, Unsupported, optional

MAX_PAGES = 10
EVERY_PRICE = Decimal("Infinity")


class Candidates(NamedTuple):
    in_stock: list[Product]
    sold_out: list[Product]
    known_below: Decimal  # nothing in stock that costs less is missing

    @property
    def complete(self) -> bool:
        return self.known_below == EVERY_PRICE


def candidates(shop: Shop, goods: Goods | None, need: Need, last: Product | None = None) -> Candidates:
    """At any price, so that a reply can say where prices start."""
    traits = [trait["term"] for trait in need["traits"] if trait["wanted"]]
    queries: list[tuple[str, list[str]]]
    if goods:
        queries = [(category, []) for category in goods["categories"]] + [("", [goods["listed_as"]])]
    else:
        queries = [("", traits)] if traits else []
    found: list[Product] = []
    known_below, most = EVERY_PRICE, need["budget"]["most"] if need["budget"] else None
    for category, terms in queries:
        words = search_words(terms)
        try:
            cheap_end, below = _by_pages(shop, category, words)
        except Unsupported:
            cheap_end, below = _by_ceilings(shop, category, words, last)
        found += cheap_end
        known_below = min(known_below, below)
        if below < EVERY_PRICE:  # let the shop apply the budget and the words to the rest
            found += shop.products(category=category, words=search_words([*terms, *traits]), max_price=most)
    products = list({product["sku"]: product for product in found}.values())
    products = those_of(goods, products) if goods else _best_matches(products, traits)
    return Candidates(in_stock(products), [p for p in products if not p["stock"]], known_below)


def in_stock(products: Sequence[Product]) -> list[Product]:
    return [product for product in products if product["stock"] > 0]


def currency_of(products: list[Product], need: Need) -> str:
    """Prices in two currencies cannot be compared: the customer's if it is there, or else the usual one."""
    stated = need["budget"]["currencies"] if need["budget"] else []
    counts = Counter(product["currency"] for product in products)
    return max(counts, key=lambda currency: (currency in stated, counts[currency]))


def nearest(shop: Shop, product: Product, having: Sequence[str] = ()) -> Product | None:
    """What is in stock, has these terms and is most like it: a variant of it, or else other such goods."""
    goods, name = goods_of(product), terms_in(product["name"])

    def suitable(products: Sequence[Product]) -> list[Product]:
        return [p for p in in_stock(products) if all(evidence(p, term) is not None for term in having)]

    words = search_words([goods["listed_as"], *having, *sorted(name)])
    others = suitable(shop.variants(product["sku"])) or suitable(those_of(goods, shop.products(words=words)))
    if not others and product["category"] and not having:
        others = shop.products(category=product["category"])

    def distance(other: Product) -> tuple[int, Decimal]:
        shared = [attribute for attribute, _ in details(product).items() & details(other).items()]
        fits = "size" in map(topic_of, shared)  # another colour will do sooner than another size
        likeness = len(shared) + fits + len(name & terms_in(other["name"]))
        return -likeness, abs(other["price"] - product["price"])

    return min(others, key=distance, default=None)


def _by_pages(shop: Shop, category: str, words: list[str]) -> tuple[list[Product], Decimal]:
    """The cheapest matches, and the price below which they are all of them."""
    found: list[Product] = []
    for _ in range(MAX_PAGES):
        page = optional(shop).listings(category=category, words=words, cheapest_first=True, offset=len(found))
        found += page
        if len(page) < FULL_PAGE:
            return found, EVERY_PRICE
    return found, found[-1]["price"]


def _by_ceilings(
    shop: Shop, category: str, words: list[str], last: Product | None
) -> tuple[list[Product], Decimal]:
    """The same from a shop that has no pages: lower the price until the matches fit in one answer."""
    found: list[Product] = []
    ceiling = None
    for attempt in range(MAX_PAGES):
        page = shop.products(category=category, words=words, max_price=ceiling)
        found += page
        if len(page) < FULL_PAGE:
            return found, EVERY_PRICE if ceiling is None else ceiling
        prices = sorted(product["price"] for product in page)
        lower = last["price"] if last and not attempt else prices[FULL_PAGE // 8]
        if lower == ceiling:
            break
        ceiling = lower
    return found, Decimal(0)


def _best_matches(products: list[Product], terms: list[str]) -> list[Product]:
    """With no goods named: those that answer to the most words, such as a brand and a model."""
    counts = [sum(evidence(product, term) is not None for term in terms) for product in products]
    most = max(counts, default=0)
    return [product for product, count in zip(products, counts, strict=True) if count == most > 0]
