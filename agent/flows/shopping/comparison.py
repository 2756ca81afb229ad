"""Products side by side: the reasons for a pick, and how they differ. Every fact is an attribute."""

from collections.abc import Sequence

from agent.flows.messages import Card
from agent.flows.shopping import cards, facts, replies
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
from agent.flows.shopping.names import details, family_of, heading, value_of, varying
from agent.flows.shopping.need import Need, Wish, no_need
from agent.flows.shopping.ranking import Ranking
from agent.flows.shopping.terms import label, terms_in
from agent.ports.shop import Product
from agent.wording import Text, in_each, listing, localise

MAX_COLUMNS = 3
MIN_REASONS = 3
MAX_REASONS = 5
MAX_DIFFERENCES = 6  # in words. The table has the rest


def shortlist(ranked: Sequence[Product]) -> list[Product]:
    """The best of each family, or the variants if there is only one family."""
    best: dict[str, Product] = {}
    for product in ranked:
        best.setdefault(family_of(product), product)
    return list(best.values() if len(best) > 1 else ranked)[:MAX_COLUMNS]


def table(products: Sequence[Product], need: Need) -> Card:
    return cards.table(products, _asked_about(products, need), highlight=1)


def reasons(products: Sequence[Product], need: Need) -> list[Text]:
    """For the first product: what was asked about, what sets it apart, and where it beats the others."""
    pick, *others = products
    leads = [name for name in details(pick) if _leads(name, products)]
    variant = varying([product for product in products if product["name"] == pick["name"]])
    names = [
        n for n in dict.fromkeys([*_asked_about(products, need), *variant, *leads]) if n in details(pick)
    ]
    names += [name for name in details(pick) if name not in names][: max(MIN_REASONS - len(names), 0)]
    each = {name: replies.FACT(name=label(name), value=value_of(pick, name)) for name in names[:MAX_REASONS]}
    best = [fact for name, fact in each.items() if name in leads]
    rest = [fact for name, fact in each.items() if name not in leads]
    if others and all(pick["price"] < other["price"] for other in others):
        best.append(replies.ITS_PRICE())
    parts = [(replies.LEADS, best), (replies.ALSO if best else replies.SUITS, rest)]
    return [reply(facts=listing(some)) for reply, some in parts if some]


def differences(products: Sequence[Product], asked: Sequence[str], *, with_price: bool) -> list[Text]:
    """In what was `asked` about, or else in everything that differs."""
    rows = [
        _side_by_side(label(name), [value_of(product, name) for product in products])
        for name in (asked or ([] if with_price else varying(products)))[:MAX_DIFFERENCES]
    ]
    if with_price or (not asked and len({product["price"] for product in products}) > 1):
        rows.insert(0, _side_by_side(replies.ITS_PRICE(), [facts.price_range([p]) for p in products]))
    names = listing([heading(product, products) for product in products])
    return [
        replies.AGAINST(names=names, details=replies.in_a_row(rows)) if rows else replies.ALIKE(names=names)
    ]


def verdict(products: Sequence[Product], wishes: Sequence[Wish]) -> tuple[Product | None, list[Text]]:
    """Which is lighter, or has more memory. Nothing if the listings cannot tell, or it is taste."""
    graded = [wish for wish in wishes if wish["term"] != "good"]
    ranking = Ranking(no_need() | {"wishes": graded[:1]}, products, None)
    if not ranking.wishes or len({product["currency"] for product in products}) > 1:
        return None, []
    wish, scales = ranking.wishes[0]
    if not all(scales.keys() & readings(product).keys() for product in products):
        return None, []
    best, second = sorted(products, key=lambda product: -ranking.merit(product, scales))[:2]
    if ranking.merit(best, scales) == ranking.merit(second, scales):
        return None, []
    better = replies.BETTER.get((wish["term"], wish["sign"]), replies.BETTER_THAT_WAY)()
    return best, [replies.WINS(name=heading(best, products), better=better)]


def _asked_about(products: Sequence[Product], need: Need) -> list[str]:
    pick, rows = products[0], [readings(product) for product in products]
    scales: list[Scale] = [scale for limit in need["limits"] for scale in scales_for_limit(limit, rows)]
    for wish in reversed(need["wishes"]):
        scales += scales_for_wish(wish, list(rows[0])) if wish["term"] != "good" else []
    traits = [*(t for t in need["traits"] if t["wanted"]), *need["wishes"]]
    names = [evidence(pick, trait["term"]) for trait in traits]
    names += [name for t in need["traits"] for name in pick["attributes"] if t["term"] in terms_in(name)]
    names += [name for s in scales if s != PRICE for name in pick["attributes"] if topic_of(name) == s.topic]
    return [name for name in dict.fromkeys(names) if name and name in details(pick)]


def _leads(name: str, products: Sequence[Product]) -> bool:
    mine, *others = map(readings, products)
    scales = [scale for scale in mine if scale.topic == topic_of(name) and natural_sign(scale)]
    return bool(scales and others) and all(
        scale in other and natural_sign(scale) * (mine[scale] - other[scale]) > 0
        for scale in scales
        for other in others
    )


def _side_by_side(name: Text, cells: Sequence[Text]) -> Text:
    row = in_each(lambda code: " / ".join(localise(cells, code)))
    return replies.DETAIL(name=name, value=row)
