"""Reads when a question is about: its period, the days left out of it, and what to compare it with."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from agent.flows.sales import periods
from agent.flows.sales.dates import Mention, fixed
from agent.flows.sales.filters import polarity
from agent.flows.sales.periods import DAY, Period
from agent.flows.sales.sentence import Piece, Sentence, use

YEARS = range(1970, 2100)
TIMES = ("period", "year", "earlier")


@dataclass
class Timeframe:
    sentence: Sentence
    today: date
    span: Period  # of the shop's orders
    near: Period | None  # of the question before

    def read(self) -> dict[str, Any]:
        """Raises ValueError for a period that there is not."""
        self._join_years()
        self._join_ranges()
        pieces = self.sentence.all(*TIMES)
        skipped = [piece for piece in pieces if polarity(self.sentence, piece, TIMES) == "excluding"]
        pieces = [piece for piece in pieces if piece not in skipped]
        other = self._comparator(pieces)
        period = self._main([piece for piece in pieces if piece is not other], other)
        period = period or (self.span if skipped and not self.near else None)
        given: dict[str, Any] = {"period": period} if period else {}
        for piece in self.sentence.take("against")[:1]:
            given["against"] = piece.value
            use(*self.sentence.all("versus", "compare"))
        if base := period or self.near:
            given |= {"against": self._against(other, base)} if other else {}
            given |= {"skipped": [self._days(piece, base.first.year) for piece in skipped]} if skipped else {}
        for first, last in [days for days in given.values() if isinstance(days, Period)] + given.get(
            "skipped", []
        ):
            if first > last or first.year not in YEARS or last.year not in YEARS:
                raise ValueError(first, last)
        return given

    @property
    def _latest(self) -> date:
        return min(self.today, self.span.last)

    def _join_years(self) -> None:
        """As in "March of 2025" and "去年三月"."""
        for year in self.sentence.all("year"):
            link = self.sentence.before(year, "of", "in", "and")
            link = None if link and self.sentence.text(link) in ("and", "or", "和", "与", "跟") else link
            for part in (self.sentence.before(link or year, "period"), self.sentence.after(year, "period")):
                leads = part and part.start < year.start
                if part and part.value.year is None and not (leads and self._leads_a_period(year)):
                    first, last = (part, year) if leads else (year, part)
                    first.kind, first.value = "period", part.value._replace(year=year.value)
                    self.sentence.join(first, last)
                    break

    def _leads_a_period(self, year: Piece) -> bool:
        return not self.sentence.text(year).isascii() and bool(self.sentence.after(year, "period"))

    def _join_ranges(self) -> None:
        for link in self.sentence.all("to", "until", "and"):
            start, end = (
                side(link, "period", "year") for side in (self.sentence.before, self.sentence.after)
            )
            if not (start and end) or (self.sentence.has("compare", "change", "versus") and self._only_two()):
                continue
            whole, between = self._range(start, end), self.sentence.before(start, "between")
            if link.kind != "and" or between or self._follows(start, end):
                use(between)
                start.kind, start.value = (
                    "period",
                    fixed(whole) if self._has_year(start, end) else self._moving(whole),
                )
                self.sentence.join(start, end)

    def _only_two(self) -> bool:
        """Then they are what is compared, unless the sentence compares something else."""
        others = self.sentence.has("against") or len(self.sentence.all("goods")) > 1
        return len(self.sentence.all(*TIMES)) == 2 and not others

    def _follows(self, start: Piece, end: Piece) -> bool:
        whole = self._range(start, end)
        return (
            self._days(start, whole.first.year, mark=False).last + DAY
            == self._days(end, whole.last.year, mark=False).first
        )

    def _has_year(self, *pieces: Piece) -> bool:
        return any(self._mention(piece).year for piece in pieces)

    def _moving(self, whole: Period) -> Mention:
        return Mention(lambda year: periods.years_on(whole, year - whole.first.year))

    def _range(self, start: Piece, end: Piece) -> Period:
        """An end with no year is as near to the other as it can be."""
        opening, closing = self._mention(start), self._mention(end)
        year = opening.year or closing.year or self._latest.year
        first, last = opening.in_year(year).first, closing.in_year(closing.year or year).last
        if first > last and not closing.year:
            last = closing.in_year(year + 1).last
        elif first > last and not opening.year:
            first = opening.in_year(year - 1).first
        return Period(first, last)

    def _comparator(self, pieces: list[Piece]) -> Piece | None:
        marked = [piece for piece in pieces if self.sentence.before(piece, "versus")]
        if (
            not marked
            and self.sentence.has("versus", "compare", "change")
            and not self.sentence.has("against")
        ):
            # 和三月相比 names the other period first, and so does "growth from March to April".
            marked = [piece for piece in pieces if self.sentence.after(piece, "versus", "compare")]
            marked = [piece for piece in marked if self.sentence.before(piece, "and")]
            if not marked and len(pieces) == 2:
                marked = [pieces[0 if self.sentence.before(pieces[0], "from", "between") else 1]]
        if not marked or (len(pieces) == 1 and not self.near):
            return None
        use(*self.sentence.all("versus", "compare", "between"))
        return marked[0]

    def _main(self, pieces: list[Piece], other: Piece | None) -> Period | None:
        """Several count only where each narrows the last, as in "after March and before June"."""
        period = self.span if self.sentence.take("always") else None
        year = self.near.first.year if self.near and self.sentence.has("refine") else None
        if other and pieces and other.kind == "period" and self.sentence.text(other)[-2:].isdigit():
            same = self._days(pieces[0], other.value.year, mark=False) == self._days(other, None, mark=False)
            year = year if same else other.value.year
        for piece in pieces:
            if period and not self._bound(piece):
                continue
            days = self._opened(piece, self._days(piece, year or (period.first.year if period else None)))
            period = Period(max(period.first, days.first), min(period.last, days.last)) if period else days
        return period

    def _bound(self, piece: Piece) -> Piece | None:
        leads = ["since", "after", "before", "until"] + ["to"] * (not self.sentence.has("compare", "change"))
        tail = self.sentence.after(piece, "onwards", "afterwards", "beforehand")
        return tail or self.sentence.before(piece, *leads)

    def _opened(self, piece: Piece, days: Period) -> Period:
        if not (bound := self._bound(piece)):
            return days
        use(bound, self.sentence.before(piece, "since"))
        if bound.kind in ("since", "onwards", "after", "afterwards"):
            first = days.last + DAY if bound.kind.startswith("after") else days.first
            return Period(first, self._latest if first <= self._latest else self.today)
        last = days.first - DAY if bound.kind.startswith("before") else days.last
        return Period(min(self.span.first, last), last)

    def _against(self, piece: Piece, period: Period) -> Period | str:
        if piece.kind == "period":
            other = self._days(piece, period.first.year)
            other = (
                periods.years_on(other, -1) if other.first > self._latest and not piece.value.year else other
            )
        elif piece.kind == "year":
            other = periods.years_on(period, piece.value - period.first.year)
        elif piece.value == "year":
            other = periods.years_on(period, -1)
        else:
            other = periods.around(period.first - DAY, piece.value) if piece.value else periods.before(period)
        use(piece)
        # By these names, a period that is not over is compared with as many days.
        usual = {period: "period", periods.before(period): "period", periods.years_on(period, -1): "year"}
        return usual.get(other, other)

    def _mention(self, piece: Piece) -> Mention:
        if piece.kind == "year":
            return fixed(periods.around(date(piece.value, 1, 1), "year"))
        if piece.kind == "earlier":
            base = self.near or periods.around(self.today, piece.value or "month")
            return fixed(
                periods.around(base.first - DAY, piece.value) if piece.value else periods.before(base)
            )
        mention: Mention = piece.value
        return mention

    def _days(self, piece: Piece, year: int | None, *, mark: bool = True) -> Period:
        """With no year, it is the latest one that had begun by the last sale."""
        piece.used |= mark
        mention = self._mention(piece)
        days = mention.in_year(mention.year or year or self._latest.year)
        too_late = days.first > self._latest and not (mention.year or year)
        return mention.in_year(self._latest.year - 1) if too_late else days
