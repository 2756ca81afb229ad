"""The table, and the reasons for its pick. Every fact in them is one of a product's attributes."""

from collections.abc import Sequence

from agent.flows.messages import Card
from agent.flows.shopping import replies
from agent.flows.shopping.attributes import (
    PRICE,
    Scale,
    evidence,
    natural_sign,
    readings,
    scales_for_limit,
    scales_for_wish,
    topic_of,
)
from agent.flows.shopping.need import Need
from agent.flows.shopping.terms import label, terms_in
from agent.ports.shop import Product
from agent.wording import Text, listing, money

MAX_COLUMNS = 3
MAX_ROWS = 10
MIN_REASONS = 3
MAX_REASONS = 5
MAX_CELL = 80


def shortlist(ranked: Sequence[Product]) -> list[Product]:
    """The best of each family, or the variants if there is only one family."""
    best: dict[str, Product] = {}
    for product in ranked:
        best.setdefault(product["family"] or product["sku"], product)
    return list(best.values() if len(best) > 1 else ranked)[:MAX_COLUMNS]


def table(products: Sequence[Product], need: Need) -> Card:
    names = dict.fromkeys(
        [*_asked_about(products, need), *(name for product in products for name in product["attributes"])]
    )
    rows = [[label(name), *(_cell(product, name) for product in products)] for name in list(names)[:MAX_ROWS]]
    return {
        "kind": "table",
        "title": replies.COMPARISON(),
        "columns": ["", *(heading(product, products) for product in products)],
        "rows": [[replies.PRICE(), *(money(p["price"], p["currency"]) for p in products)], *rows],
        "highlight": 1,
    }


def reasons(products: Sequence[Product], need: Need) -> list[Text]:
    """For the first product: what was asked about, what sets it apart, and where it beats the others."""
    pick, *others = products
    leads = [name for name in pick["attributes"] if _leads(name, products)]
    names = list(dict.fromkeys([*_asked_about(products, need), *_variant(pick, products), *leads]))
    names += [name for name in pick["attributes"] if name not in names][: max(MIN_REASONS - len(names), 0)]
    facts = {name: replies.FACT(name=label(name), value=_cell(pick, name)) for name in names[:MAX_REASONS]}
    best = [fact for name, fact in facts.items() if name in leads]
    rest = [fact for name, fact in facts.items() if name not in leads]
    if others and all(pick["price"] < other["price"] for other in others):
        best.append(replies.ITS_PRICE())
    parts = [(replies.LEADS, best), (replies.ALSO if best else replies.SUITS, rest)]
    return [reply(facts=listing(some)) for reply, some in parts if some]


def _asked_about(products: Sequence[Product], need: Need) -> list[str]:
    pick, rows = products[0], [readings(product) for product in products]
    scales: list[Scale] = [scale for limit in need["limits"] for scale in scales_for_limit(limit, rows)]
    for wish in reversed(need["wishes"]):
        scales += scales_for_wish(wish, list(rows[0])) if wish["term"] != "good" else []
    traits = [*(t for t in need["traits"] if t["wanted"]), *need["wishes"]]
    names = [evidence(pick, trait["term"]) for trait in traits]
    names += [name for t in need["traits"] for name in pick["attributes"] if t["term"] in terms_in(name)]
    names += [name for s in scales if s != PRICE for name in pick["attributes"] if topic_of(name) == s.topic]
    return list(dict.fromkeys(filter(None, names)))


def _leads(name: str, products: Sequence[Product]) -> bool:
    mine, *others = map(readings, products)
    scales = [scale for scale in mine if scale.topic == topic_of(name) and natural_sign(scale)]
    return bool(scales and others) and all(
        scale in other and natural_sign(scale) * (mine[scale] - other[scale]) > 0
        for scale in scales
        for other in others
    )


def _variant(product: Product, products: Sequence[Product]) -> list[str]:
    """The attributes that tell it from namesakes."""
    namesakes = [other["attributes"] for other in products if other["name"] == product["name"]]
    return [name for name, v in product["attributes"].items() if any(n.get(name) != v for n in namesakes)]


def heading(product: Product, products: Sequence[Product]) -> str:
    variant = ", ".join(_cell(product, name) for name in _variant(product, products)[:3])
    return f"{product['name']} ({variant})" if variant else product["name"]


def _cell(product: Product, name: str) -> str:
    value = product["attributes"].get(name) or "–"
    return value if len(value) <= MAX_CELL else value[: MAX_CELL - 1] + "…"
