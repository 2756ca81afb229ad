"""Arithmetic on what the query returned, for one currency at a time."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import Literal, TypedDict

from agent.flows.sales.periods import DAY, Period
from agent.flows.sales.question import Measure, Query
from agent.ports.sales import Figures, Grouping

TOTALS: list[Measure] = ["revenue", "orders", "units", "refund_rate"]
TIMES = ("day", "week", "month")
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
    if query["by"] and query["by"] in TIMES:
        return query["by"]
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
                now=value(by_key["total"].get(""), name),
                before=value(by_key["total_before"].get(""), name),
            )
            for name in dict.fromkeys([measure, *TOTALS])
        ]
        trend = [
            Row(key=day, label=day, now=value(by_key["trend"].get(day), measure), before=None)
            for day in beginnings(period, steps_of(query, period))
        ]
        table = (
            trend
            if query["by"] in TIMES
            else [row for row in rows_of(now, before, measure) if row["key"] in now]
        )
        if query["top"] or query["by"] not in TIMES:
            sign = 1 if query["lowest"] else -1
            table = sorted(
                (row for row in table if row["now"] is not None), key=lambda row: sign * (row["now"] or 0)
            )
        moved = sorted(rows_of(now, before, DRIVEN_BY.get(measure, measure)), key=change) if before else []
        yield Section(
            currency=currency,
            totals=totals,
            table=table[: query["top"]],
            trend=trend,
            risers=[row for row in reversed(moved) if change(row) > 0][:DRIVERS],
            fallers=[row for row in moved if change(row) < 0][:DRIVERS],
        )


def value(figures: Figures | None, measure: Measure) -> Decimal | None:
    if measure == "refund_rate":
        return figures["refunded"] / figures["revenue"] if figures and figures["revenue"] else None
    if measure == "average_order":
        return figures["revenue"] / figures["orders"] if figures else None
    return Decimal(figures[measure] if figures else 0)


def change(row: Row) -> Decimal:
    return (row["now"] or Decimal(0)) - (row["before"] or 0)


def rows_of(now: Mapping[str, Figures], before: Mapping[str, Figures], measure: Measure) -> list[Row]:
    return [
        Row(
            key=key,
            label=known["label"],
            now=value(now.get(key), measure),
            before=value(before.get(key), measure),
        )
        for key, known in sorted({**before, **now}.items())
    ]


def beginnings(period: Period, step: Grouping) -> list[str]:
    """Those without a sale too, or a chart would close the gaps."""

    def beginning(day: date) -> date:
        return day.replace(day=1) if step == "month" else day - day.weekday() * DAY if step == "week" else day

    days = (period.first + n * DAY for n in range((period.last - period.first).days + 1))
    return list(dict.fromkeys(beginning(day).isoformat() for day in days))
