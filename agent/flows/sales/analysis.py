"""Arithmetic on what the query returned, for one currency at a time."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Literal, TypedDict

from agent.flows.sales.periods import DAY, Period, around
from agent.flows.sales.query import TIMES, Measure, Query
from agent.ports.sales import Figures, Grouping

TOTALS: list[Measure] = ["revenue", "orders", "units", "refund_rate"]
DRIVERS = 3
# A ratio or a count of orders is no sum of its groups', so its change is put down to one that is.
DRIVEN_BY: dict[Measure, Measure] = {
    "refund_rate": "refunded",
    "average_order": "revenue",
    "orders": "revenue",
}

Results = Mapping[Literal["total", "total_before", "groups", "groups_before", "trend"], list[Figures]]


class Row(TypedDict):
    key: str
    label: str
    now: Decimal | None  # None is a ratio of nothing
    before: Decimal | None


class Section(TypedDict):
    currency: str
    totals: list[Row]  # by measure, the one asked for first
    table: list[Row]
    trend: list[Row]
    risers: list[Row]
    fallers: list[Row]


def groups_of(query: Query) -> Grouping:
    return "category" if query["by"] == "category" else "product"


def steps_of(query: Query, period: Period) -> Grouping:
    days = (period.last - period.first).days
    if step := next((step for step in TIMES if step == query["by"]), None):
        return step
    return "day" if days < 45 else "week" if days < 200 else "month"


def sections(query: Query, period: Period, results: Results) -> Iterator[Section]:
    measure = query["measure"]
    for currency in sorted({row["currency"] for row in [*results["total"], *results["total_before"]]}):
        if query["currency"] not in ("", currency):
            continue
        by_key = {
            name: {r["key"]: r for r in rows if r["currency"] == currency} for name, rows in results.items()
        }
        now, before = by_key["groups"], by_key["groups_before"]
        totals = [
            Row(
                key=name,
                label="",
                now=value(by_key["total"].get(""), name, query),
                before=value(by_key["total_before"].get(""), name, query),
            )
            for name in dict.fromkeys([measure, *query["also"], *TOTALS])
        ]
        trend = [
            Row(key=day, label=day, now=value(by_key["trend"].get(day), measure, query), before=None)
            for day in beginnings(query, period)
        ]
        table = (
            trend
            if query["by"] in TIMES
            else [
                row
                for row in rows_of(now, before, measure, query)
                if row["key"] in now or query["by"] == "name"
            ]
        )
        if query["top"] or query["by"] not in TIMES:
            sign = 1 if query["lowest"] else -1
            table = sorted(
                (row for row in table if row["now"] is not None), key=lambda row: sign * (row["now"] or 0)
            )
        moved = (
            sorted(rows_of(now, before, DRIVEN_BY.get(measure, measure), query), key=change) if before else []
        )
        yield Section(
            currency=currency,
            totals=totals,
            table=table[: query["top"]],
            trend=trend,
            risers=[row for row in reversed(moved) if change(row) > 0][:DRIVERS],
            fallers=[row for row in moved if change(row) < 0][:DRIVERS],
        )


def value(figures: Figures | None, measure: Measure, query: Query) -> Decimal | None:
    if measure == "refund_rate":
        paid = figures["revenue"] + figures.get("tax", 0) if figures else 0  # the first release stored no tax
        return figures["refunded"] / paid if figures and paid else None
    revenue = figures["revenue"] + (figures["tax"] if query["with_tax"] else 0) if figures else Decimal(0)
    if measure == "average_order":
        return revenue / figures["orders"] if figures and figures["orders"] else None
    return Decimal(figures[measure]) if figures and measure != "revenue" else revenue


def change(row: Row) -> Decimal:
    return (row["now"] or Decimal(0)) - (row["before"] or 0)


def rows_of(
    now: Mapping[str, Figures], before: Mapping[str, Figures], measure: Measure, query: Query
) -> list[Row]:
    return [
        Row(
            key=key,
            label=known["label"],
            now=value(now.get(key), measure, query),
            before=value(before.get(key), measure, query),
        )
        for key, known in sorted({**before, **now}.items())
    ]


def beginnings(query: Query, period: Period) -> list[str]:
    """Those without a sale too, or a chart would close the gaps."""
    step = steps_of(query, period)
    days = (period.first + n * DAY for n in range((period.last - period.first).days + 1))
    counted = (day for day in days if not any(first <= day <= last for first, last in query["skipped"]))
    return list(dict.fromkeys(around(day, step).first.isoformat() for day in counted))
