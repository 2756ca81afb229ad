"""How orders and products are looked up, whichever shop holds them."""

import re
from collections.abc import Iterable, Sequence

from agent.ports.shop import Product
from agent.text import clean

MOST_ORDERS = 20
MOST_PRODUCTS = 200
MOST_WORDS = 24
LONGEST_NAME = 254


def order_key(number: str) -> str:
    return number.strip().lstrip("#").strip().upper()


def could_exist(name: str) -> bool:
    """False for an id, email or word that no record can hold, and that a database might choke on."""
    return bool(name.strip()) and len(name) <= LONGEST_NAME and clean(name) == name


def is_web_address(text: str) -> bool:
    """False for javascript: and the like, which must never become a link."""
    return len(text) <= 2000 and bool(re.fullmatch(r"(?i:https?)://[^\s/?#<>\"]+[^\s<>\"]*", text))


def search_words(words: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(word.strip().lower() for word in words if could_exist(word)))[:MOST_WORDS]


def by_family(products: Iterable[Product]) -> dict[str, list[Product]]:
    families: dict[str, list[Product]] = {}
    for product in products:
        families.setdefault(product["family"], []).append(product)
    return families


def options(product: Product, products: Iterable[Product]) -> dict[str, str]:
    """The attributes that tell this product from the rest of its family."""
    family = [other["attributes"] for other in products if other["family"] == product["family"]]
    return {
        name: value
        for name, value in product["attributes"].items()
        if any(attributes.get(name) != value for attributes in family)
    }
