"""An analysis in words, charts and tables. Every figure here is one of a `Section`'s."""

from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from babel.dates import format_skeleton

from agent.charts import Point, chart
from agent.flows.sales import replies
from agent.flows.sales.analysis import DRIVEN_BY, Row, Section, change, groups_of, steps_of
from agent.flows.sales.periods import Period
from agent.flows.sales.query import TIMES, Query
from agent.wording import Text, listing, money, verbatim

SHOWN_ROWS, CHARTED_ROWS, NAMED_ROWS = 31, 10, 5
SHAPES = {"month": "yMMM", "quarter": "yQQQ", "year": "y"}
DASH = verbatim("–")


def subject_of(measure: str, group: str | None) -> Text:
    name = replies.MEASURES[measure]()
    return replies.BY(measure=name, group=replies.GROUPS[group]()) if group else name


@dataclass(frozen=True)
class Presenter:
    query: Query
    period: Period
    section: Section
    compares: bool

    @property
    def measure(self) -> str:
        return self.query["measure"]

    @property
    def driver(self) -> str:
        return DRIVEN_BY.get(self.query["measure"], self.measure)

    @property
    def grouping(self) -> str:
        return self.query["by"] or "product"

    def findings(self) -> list[Text]:
        found = [self.total(row) for row in self.section["totals"][: 1 + len(self.query["also"])]]
        if self.query["by"] and (self.query["top"] or self.grouping not in TIMES) and self.section["table"]:
            leaders = [
                replies.NAMED(name=self.label(row, self.grouping), value=self.shown(row["now"], self.measure))
                for row in self.section["table"][:NAMED_ROWS]
            ]
            ranking = (replies.LOWEST if self.query["lowest"] else replies.HIGHEST)(names=listing(leaders))
            found.append(ranking)
        for reply, rows in ((replies.ROSE, self.section["risers"]), (replies.FELL, self.section["fallers"])):
            if names := [replies.NAMED(name=point.label, value=point.shown) for point in self.moves(rows)]:
                found.append(reply(measure=subject_of(self.driver, None), names=listing(names)))
        return found

    def total(self, row: Row) -> Text:
        name, figures = subject_of(row["key"], None), self.compared(row, row["key"])
        if not self.compares:
            return replies.ALONE(measure=name, now=figures["now"])
        reply = replies.CHANGED if row["before"] and row["now"] is not None else replies.NOTHING_BEFORE
        return reply(measure=name, **figures)

    def charts(self) -> list[dict[str, Any]]:
        step = steps_of(self.query, self.period)
        charts = [chart(subject_of(self.measure, step), "columns", self.points(self.section["trend"], step))]
        if self.grouping not in TIMES:
            leaders = self.points(self.section["table"][:CHARTED_ROWS], self.grouping)
            charts.append(chart(subject_of(self.measure, self.grouping), "bars", leaders))
        moves = self.moves([*self.section["risers"], *reversed(self.section["fallers"])])
        charts.append(chart(replies.DRIVERS(measure=subject_of(self.driver, None)), "bars", moves))
        return [each for each in charts if each["points"]]

    def totals(self) -> list[dict[str, Text]]:
        return [
            {"label": subject_of(row["key"], None), **self.compared(row, row["key"])}
            for row in self.section["totals"]
        ]

    def table(self) -> dict[str, Any]:
        columns = [replies.NOW()]
        if self.compares and self.grouping not in TIMES:
            columns += [replies.BEFORE(), replies.CHANGE()]
        rows = [
            [self.label(row, self.grouping), *list(self.compared(row, self.measure).values())[: len(columns)]]
            for row in self.section["table"][:SHOWN_ROWS]
        ]
        return {"columns": [subject_of(self.measure, self.grouping), *columns], "rows": rows}

    def compared(self, row: Row, measure: str) -> dict[str, Text]:
        moved = DASH
        if row["now"] is not None and row["before"] is not None and measure == "refund_rate":
            moved = replies.POINTS(change=f"{100 * change(row):+.1f}")
        elif row["now"] is not None and row["before"]:
            moved = verbatim(f"{change(row) / row['before']:+.1%}")
        return {
            "now": self.shown(row["now"], measure),
            "before": self.shown(row["before"], measure),
            "change": moved,
        }

    def points(self, rows: list[Row], group: str) -> list[Point]:
        return [
            Point(self.label(row, group), row["now"] or 0, self.shown(row["now"], self.measure))
            for row in rows
        ]

    def moves(self, rows: list[Row]) -> list[Point]:
        def signed(amount: Decimal) -> Text:
            size, sign = self.shown(abs(amount), self.driver), "+" if amount > 0 else "-"
            return Text(en=sign + size["en"], zh=sign + size["zh"])

        return [
            Point(self.label(row, groups_of(self.query)), change(row), signed(change(row))) for row in rows
        ]

    def shown(self, figure: Decimal | None, measure: str) -> Text:
        if figure is None:
            return DASH
        if measure in ("units", "orders", "refund_rate"):
            return verbatim(f"{figure:.1%}" if measure == "refund_rate" else f"{figure:,}")
        return money(figure, self.section["currency"])

    def label(self, row: Row, group: str) -> Text:
        if group not in TIMES:
            return verbatim(row["label"]) if row["label"] else replies.UNCATEGORISED()
        when, shape = (
            date.fromisoformat(row["key"]),
            SHAPES.get(group, "yMMMd" if self.query["top"] else "MMMd"),
        )
        return Text(
            en=format_skeleton(shape, when, locale="en"), zh=format_skeleton(shape, when, locale="zh")
        )


def spreadsheet(query: Query, sections: list[Section]) -> list[list[Any]]:
    """Every row of the table, as plain numbers."""

    def plain(figure: Decimal | None) -> Decimal | None:
        return figure and Decimal(f"{figure.quantize(Decimal('1e-4'), ROUND_HALF_UP).normalize():f}")

    group = replies.GROUPS[query["by"] or "product"]()
    heading = [replies.CURRENCY(), "id", group, subject_of(query["measure"], None), replies.BEFORE()]
    return [heading] + [
        [section["currency"], row["key"], row["label"], plain(row["now"]), plain(row["before"])]
        for section in sections
        for row in section["table"]
    ]
