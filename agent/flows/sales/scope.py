"""What a query selects: for the shop to count, and in words for the answer to state."""

from collections.abc import Iterator

from agent.flows.sales import periods, replies
from agent.flows.sales.names import ProductNames
from agent.flows.sales.periods import DAY, Period
from agent.flows.sales.query import TIMES, Goods, Query, cancelled_in
from agent.ports.sales import Selection
from agent.wording import Text, day, listing, verbatim

# A shop's first order seldom falls on the first of a month.
SLACK = 7 * DAY


def selection(query: Query, only: list[Goods], names: ProductNames) -> Selection:
    def categories(some: list[Goods]) -> list[str]:
        return [goods["words"] for goods in some if goods["kind"] == "category"]

    def products(some: list[Goods]) -> list[str]:
        return [key for goods in some if goods["kind"] == "product" for key in names.matching(goods["words"])]

    return Selection(
        cancelled=cancelled_in(query),
        skipped=[(first, last) for first, last in query["skipped"]],
        categories=categories(only) or None,
        products=products(only) if any(goods["kind"] == "product" for goods in only) else None,
        without_categories=categories(query["without"]),
        without_products=products(query["without"]),
    )


def days_of(period: Period) -> Text:
    return replies.DAYS(first=day(period.first), last=day(period.last))


def filters_of(query: Query) -> Iterator[Text]:
    for kind in ("category", "product"):
        if only := [_named(goods) for goods in query["only"] if goods["kind"] == kind]:
            yield replies.ONLY(what=listing(only))
    if query["currency"]:
        yield replies.ONLY(what=query["currency"])
    if without := [*map(_named, query["without"]), *(days_of(Period(*days)) for days in query["skipped"])]:
        yield replies.WITHOUT(what=listing(without))
    yield replies.CANCELLED[cancelled_in(query)]()
    measures = {query["measure"], *query["also"]}
    if measures & {"orders", "average_order"} and (query["only"] or query["without"]):
        yield replies.ANY_ITEM()
    if measures & {"revenue", "average_order"}:
        yield replies.WITH_TAX() if query["with_tax"] else replies.WITHOUT_TAX()
    if measures & {"refunded", "refund_rate"}:
        yield replies.PAID_BACK()


def cautions(query: Query, period: Period, other: Period | None, span: Period) -> Iterator[Text]:
    """Where a figure rests on fewer days than it seems to."""
    step = query["by"]
    if query["top"] and step in TIMES:
        whole = Period(periods.around(period.first, step).first, periods.around(period.last, step).last)
        if whole != period:
            yield replies.PARTLY(group=replies.GROUPS[step]())
    if other and other.first + SLACK < span.first <= other.last:
        yield replies.SPAN(period=days_of(span))


def _named(goods: Goods) -> Text:
    if goods["kind"] == "category":
        return replies.CATEGORY(name=goods["words"])
    if goods["count"] == 1:
        return verbatim(goods["examples"][0])
    return replies.MATCHING(count=goods["count"], words=goods["words"], names=listing(goods["examples"]))
