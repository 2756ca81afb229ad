"""The typed query that a question becomes. Nothing else reaches the database."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal, TypedDict, cast

from agent.ports.sales import Cancelled, Grouping
from agent.wording import Text

Measure = Literal["revenue", "units", "orders", "average_order", "tax", "refunded", "refund_rate"]
TIMES: tuple[Grouping, ...] = ("day", "week", "month", "quarter", "year")


class Goods(TypedDict):
    """A category, or the products that some words name."""

    kind: Literal["category", "product"]
    words: str
    examples: list[str]  # a few of the products' names
    count: int


class Query(TypedDict):
    measure: Measure
    also: list[Measure]
    by: Grouping | Literal["name"] | None  # by name: each of `only` by itself
    period: Sequence[date]  # the first and the last day
    skipped: list[Sequence[date]]
    against: Sequence[date] | Literal["period", "year"]
    top: int | None
    lowest: bool
    only: list[Goods]
    without: list[Goods]
    currency: str
    cancelled: Cancelled | None
    with_tax: bool


class CannotAnswer(Exception):
    def __init__(self, why: Text) -> None:
        self.why = why


def completed(given: Mapping[str, Any]) -> Query:
    """With defaults for what it lacks. It also reads a query as the first release stored it."""
    query: dict[str, Any] = {"measure": "revenue", "also": [], "by": None, "top": None, "lowest": False}
    query |= {"skipped": [], "against": "period", "only": [], "without": [], "currency": ""}
    query |= {"cancelled": None, "with_tax": False, **given}
    if name := query.pop("category", ""):
        query["only"] = [category(name)]
    return cast(Query, query)


def category(name: str) -> Goods:
    return Goods(kind="category", words=name, examples=[], count=1)


def cancelled_in(query: Query) -> Cancelled:
    """A cancelled order is no sale, but what it paid back is a refund."""
    return query["cancelled"] or ("with" if query["measure"] == "refunded" else "without")
