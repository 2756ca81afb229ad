"""A product's card, and the table that compares several."""

from collections.abc import Sequence

from agent.flows.messages import Card
from agent.flows.shopping import facts, replies
from agent.flows.shopping.names import details, heading, value_of
from agent.flows.shopping.stock import in_stock
from agent.flows.shopping.terms import label
from agent.ports.shop import Product
from agent.wording import Text

MAX_ROWS = 10


def product(chosen: Sequence[Product], family: Sequence[Product]) -> Card:
    """Of one or more variants."""
    on_sale = in_stock(chosen)
    shown = on_sale or chosen
    names = list(dict.fromkeys(name for one in chosen for name in details(one)))[:MAX_ROWS]
    return {
        "kind": "product",
        "title": facts.title(chosen, family),
        "price": facts.price_range(shown),
        "status": "in_stock" if on_sale else "sold_out",
        "status_label": _availability(chosen),
        "rows": [[label(name), facts.values(chosen, name)] for name in names],
        "image": next((one["image"] for one in shown if one.get("image")), None),
        "url": shown[0].get("url"),
        "link_label": replies.VIEW(),
    }


def table(products: Sequence[Product], first: Sequence[str] = (), highlight: int | None = None) -> Card:
    """`first` are the attributes to put at the top."""
    names = list(dict.fromkeys([*first, *(name for one in products for name in details(one))]))[:MAX_ROWS]
    rows = [[replies.PRICE(), *(facts.price_range([one]) for one in products)]]
    if len(in_stock(products)) < len(products):
        rows.append([replies.STOCK(), *(_availability([one]) for one in products)])
    return {
        "kind": "table",
        "title": replies.COMPARISON(),
        "columns": ["", *(heading(one, products) for one in products)],
        "rows": rows + [[label(name), *(value_of(one, name) for one in products)] for name in names],
        "highlight": highlight,
        "urls": [None, *(one.get("url") for one in products)],
        "images": [None, *(one.get("image") for one in products)],
    }


def _availability(products: Sequence[Product]) -> Text:
    return replies.AVAILABLE() if in_stock(products) else replies.UNAVAILABLE()
