"""Sentences about one product and its variants. Every fact in them is in its listing."""

from collections.abc import Sequence

from agent.flows.shopping import replies
from agent.flows.shopping.names import heading, name_of, value_of, varying
from agent.flows.shopping.stock import in_stock
from agent.flows.shopping.terms import label
from agent.ports.shop import Product
from agent.wording import Text, listing, money

MAX_VALUES = 12
MAX_PRICES = 4
UNCOUNTED = 999  # what an import gives a product whose stock the shop does not count


def title(chosen: Sequence[Product], family: Sequence[Product]) -> Text:
    """The name, with the values that these variants share and the others lack."""
    differing = varying(chosen)
    shared = {name: value for name, value in chosen[0]["attributes"].items() if name not in differing}
    return heading(chosen[0] | {"attributes": shared}, family)


def price_range(products: Sequence[Product]) -> Text:
    currency = products[0]["currency"]
    prices = [product["price"] for product in products if product["currency"] == currency]
    low, high = money(min(prices), currency), money(max(prices), currency)
    return low if low == high else replies.BETWEEN(low=low, high=high)


def price(chosen: Sequence[Product], family: Sequence[Product]) -> Text:
    on_sale = in_stock(chosen) or chosen
    if len({product["price"] for product in on_sale}) > 1 and len(on_sale) <= MAX_PRICES and varying(on_sale):
        each = [replies.AT(name=heading(p, family), price=price_range([p])) for p in on_sale]
        return replies.EACH(each=replies.in_a_row(each))
    return replies.COSTS(name=title(chosen, family), price=price_range(on_sale))


def values(products: Sequence[Product], name: str) -> Text:
    """Each value of an attribute, and which of them are sold out."""
    by_value: dict[str, list[Product]] = {}
    for product in products:
        if name in product["attributes"]:
            by_value.setdefault(product["attributes"][name], []).append(product)
    each = [
        value_of(group[0], name)
        if in_stock(group) or not in_stock(products)
        else replies.VALUE_SOLD_OUT(value=value_of(group[0], name))
        for group in by_value.values()
    ]
    return listing([*each[:MAX_VALUES], *(["…"] if len(each) > MAX_VALUES else [])], "or")


def details(products: Sequence[Product], names: Sequence[str]) -> Text:
    return replies.in_a_row(
        [replies.DETAIL(name=label(name), value=values(products, name)) for name in names]
    )


def attributes(name: Text | None, products: Sequence[Product], names: Sequence[str]) -> list[Text]:
    """With no `name`, it follows a sentence that gave it."""
    if held := [one for one in names if any(one in product["attributes"] for product in products)]:
        reply = replies.LISTED_WITH if name else replies.ALSO_LISTED_WITH
        return [reply(name=name, details=details(products, held))]
    words = replies.quoted(list(map(label, names)))
    return [replies.NOT_SAID(name=name_of(products[0]), words=words)] if names else []


def count(family: Sequence[Product], names: Sequence[str]) -> Text:
    name = name_of(family[0])
    if names:
        total, left = ({p["attributes"].get(names[0]) for p in some} for some in (family, in_stock(family)))
        return replies.COUNT_OF(name=name, attribute=label(names[0]), total=len(total), left=len(left))
    if len(family) == 1:
        return replies.ONE_VERSION(name=name)
    return replies.COUNT(name=name, total=len(family), left=len(in_stock(family)))


def units(chosen: Sequence[Product], family: Sequence[Product]) -> Text:
    name = title(chosen, family)
    if any(product["stock"] == UNCOUNTED for product in chosen):
        return replies.IN_STOCK(name=name, price=price_range(in_stock(chosen)))
    return replies.UNITS(name=name, count=sum(product["stock"] for product in chosen))


def where_to_buy(chosen: Sequence[Product], family: Sequence[Product]) -> Text:
    if url := chosen[0].get("url"):
        return replies.BUY_AT(url=url)
    if len(chosen) > 1:
        return replies.BUY_BY_NAME(name=title(chosen, family))
    return replies.WHERE_TO_BUY(name=title(chosen, family), sku=chosen[0]["sku"])
