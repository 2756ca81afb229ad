"""Asking the shop for the products that a need could be about."""

from collections import Counter

from agent.flows.shopping.attributes import evidence
from agent.flows.shopping.goods import Goods, search_words, those_of
from agent.flows.shopping.need import Need
from agent.ports.shop import Product, Shop

FULL_PAGE = 200  # a shop answers with no more


def candidates(shop: Shop, goods: Goods | None, need: Need) -> tuple[list[Product], bool]:
    """What is in stock, at any price, and whether that is all of it."""
    traits = [trait["term"] for trait in need["traits"] if trait["wanted"]]
    queries: list[tuple[str, list[str]]]
    if goods:
        queries = [(category, []) for category in goods["categories"]] + [("", [goods["listed_as"]])]
    else:
        queries = [("", traits)] if traits else []
    found: list[Product] = []
    complete = True
    for category, terms in queries:
        page = shop.products(category=category, words=search_words(terms))
        found += page
        if len(page) >= FULL_PAGE:
            complete = False
            found += _narrowed(shop, category, terms, traits, need, page)
    products = list({product["sku"]: product for product in found if product["stock"] > 0}.values())
    return those_of(goods, products) if goods else _best_matches(products, traits), complete


def currency_of(products: list[Product], need: Need) -> str:
    """Prices in two currencies cannot be compared: the customer's if it is there, or else the usual one."""
    stated = need["budget"]["currencies"] if need["budget"] else []
    counts = Counter(product["currency"] for product in products)
    return max(counts, key=lambda currency: (currency in stated, counts[currency]))


def _narrowed(
    shop: Shop, category: str, terms: list[str], traits: list[str], need: Need, page: list[Product]
) -> list[Product]:
    """More than a page matches, so let the shop apply the budget and the words, and find the cheap end."""
    most = need["budget"]["most"] if need["budget"] else None
    found = shop.products(category=category, words=search_words([*terms, *traits]), max_price=most)
    if most is not None:
        page = shop.products(category=category, words=search_words(terms), max_price=most)
        found += page
    for _ in range(4 if any(wish["term"] == "cheap" for wish in need["wishes"]) else 0):
        if len(page) >= FULL_PAGE:
            lower = sorted(product["price"] for product in page)[FULL_PAGE // 8]
            page = shop.products(category=category, words=search_words(terms), max_price=lower)
            found += page
    return found


def _best_matches(products: list[Product], terms: list[str]) -> list[Product]:
    """With no goods named: those that answer to the most words, such as a brand and a model."""
    counts = [sum(evidence(product, term) is not None for term in terms) for product in products]
    most = max(counts, default=0)
    return [product for product, count in zip(products, counts, strict=True) if count == most > 0]
