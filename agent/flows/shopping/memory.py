"""What one turn of shopping leaves for the next. It is the value of the focus's "products" topic."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from agent.flows.shopping import replies
from agent.flows.shopping.goods import Goods
from agent.flows.shopping.names import details, name_of, names_of
from agent.flows.shopping.need import Need
from agent.focus import Topic
from agent.ports.shop import Product, Shop
from agent.wording import listing


class Memory(TypedDict, total=False):
    goods: Goods | None
    wanted: Need | None
    shown: list[str]  # the families that have been picked
    listed: list[str]  # the SKUs that "the second one" counts among
    current: list[str]  # the SKUs that "it" means
    pinned: bool  # "it" is that very variant, and not its family
    values: dict[str, list[str]]  # by attribute, what the customer chose among its variants
    question: str  # for "and the other one?"
    reply: str  # a digest of the last reply


def recall(state: Mapping[str, Any]) -> Memory:
    memory = state.get("earlier") or state.get("focus", {}).get("products", {}).get("value") or {}
    if last := memory.get("last"):  # the first release kept the pick itself
        kept = {key: memory[key] for key in ("goods", "wanted", "shown")}
        memory = {**kept, "listed": [last["sku"]], "current": [last["sku"]], "pinned": True}
    return Memory(**memory)


def fetch(shop: Shop, skus: Sequence[str]) -> list[Product]:
    """As they are now: prices and stock move while a conversation waits."""
    return [product for sku in skus for product in shop.variants(sku) if product["sku"] == sku]


def topic(memory: Memory, products: Sequence[Product]) -> Topic:
    words = [name for product in products for name in names_of(product)]
    words += [word for product in products for pair in details(product).items() for word in pair]
    names = {product["name"]: name_of(product) for product in products}
    return Topic(value=memory, words=words, label=replies.LOOKED_AT(names=listing(names.values())))
