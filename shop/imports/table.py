"""Finds the table in a file: its sheet or separator, its header and its layout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.columns import SCALE, Header
from shop.imports.files.source import Cell, RawRow, Source
from shop.imports.layout import Layout
from shop.imports.problems import Problem, Rejected, quoted
from shop.imports.values.currencies import currencies_meant_by
from shop.imports.values.texts import keyword, text_of

TOTAL = re.compile(r"(grand ?|sub-?)?totals?:?|sum:?|summe:?|gesamt:?|[合总小]计[:：]?", re.IGNORECASE)
EBAY_FOOTER = re.compile(r"\d+ record\(s\) downloaded.*|Seller ID ?:.*")
WORD = re.compile(r"[^\W\d]{4}|@")
DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Table:
    source: Source
    layout: Layout
    header: Header
    header_line: int
    headings: tuple[str, ...]  # as they are written, with no units

    def rows(self) -> Iterator[tuple[RawRow, Header]]:
        """Those below the header that are not empty."""
        for row in self.source.rows():
            if row.names is not None:
                yield row, _header_of_object(row.names, self.layout)
            elif row.line > self.header_line and any(map(text_of, row.cells)):
                yield row, self.header

    def check_header(self) -> None:
        if self.header.missing:
            message = _("the header lacks these columns: %(missing)s. It has: %(found)s.")
            found = ", ".join(map(quoted, _filled(self.header.names)[:20])) or "-"
            faults = [message % {"missing": ", ".join(self.header.missing), "found": found}]
        else:
            faults = self.header.faults
        if faults:
            raise Rejected(*(Problem(fault, self.header_line, option="columns") for fault in faults))

    def is_decoration(self, row: RawRow, *, first: bool) -> bool:
        """A row of totals, the header once more, or a row of units below it."""
        if row.names is not None:
            return False
        label = next(filter(None, map(text_of, row.cells)))
        if TOTAL.fullmatch(label):
            return not any(map(WORD.search, _filled(row.cells)[1:]))
        if label in self.header.names:
            return _filled(row.cells) == _filled(self.header.names)
        if EBAY_FOOTER.fullmatch(" ".join(map(str, row.cells[:2]))):
            return True
        return first and self._holds_units(row.cells)

    def with_units(self) -> "Table":
        """A row of units is read as part of the headings above it: "discount (%)"."""
        row = None if self.source.first_rows else next((row for row, _header in self.rows()), None)
        if row is None or not self._holds_units(row.cells):
            return self
        names, units = list(self.header.names), dict(enumerate(map(text_of, row.cells)))
        for column in self.layout.columns:
            if column.holds in ("money", "count") and column.name in self.header.positions:
                position = self.header.positions[column.name]
                unit = units.get(position, "").strip("()[] ").removeprefix("in ")
                if SCALE.search(unit) or (column.holds == "money" and currencies_meant_by(unit)):
                    names[position] += f" ({'%' if unit.lower() in ('percent', 'pct') else unit})"
        renamed = dict(zip(self.header.names, names, strict=True))
        columns = (replace(c, chosen=renamed.get(c.chosen or "") or c.chosen) for c in self.layout.columns)
        return replace(self, header=replace(self.layout, columns=tuple(columns)).header(names))

    def _holds_units(self, cells: Sequence[Cell]) -> bool:
        texts = dict(enumerate(map(text_of, cells)))
        key = texts.get(self.header.positions.get(self.layout.columns[0].name, 0), "")
        has_numbers = any(column.holds in ("money", "count") for column in self.layout.columns)
        return (
            has_numbers
            and not keyword(key)
            and not any(len(t) > 12 or DIGIT.search(t) for t in texts.values())
        )


def find_table(sources: Sequence[Source], layouts: Sequence[Layout]) -> Table:
    """The best one. If none has a whole header, the nearest miss, whose columns the owner can name."""
    tables, failures = [], []
    for source in sources:
        try:
            tables += _best_in(source, layouts)
        except Rejected as failure:  # under the wrong separator, good quotes look misplaced
            failures.append(failure)
    whole = [table for table in tables if not table.header.missing]
    whole = [table for table in whole if not table.layout.last_resort] or whole
    if not whole:
        best = max(tables, key=_nearness, default=None)
        if best is None or (failures and len(_filled(best.header.names)) < 2):
            raise failures[0] if failures else Rejected(Problem(_("The file has no rows.")))
        return best
    if len(sheets := [table.source.sheet for table in whole if table.source.sheet]) > 1:
        message = _("Several sheets could be imported: %s.") % ", ".join(map(quoted, sheets))
        raise Rejected(Problem(message, option="sheet"))
    return max(whole, key=lambda table: len(table.header.positions)).with_units()


def _best_in(source: Source, layouts: Sequence[Layout]) -> list[Table]:
    """The first whole header, or else the nearest miss. Empty if there are no rows."""
    misses: list[Table] = []
    for row in source.first_rows or islice(source.rows(), limits.ROWS_ABOVE_HEADER + 1):
        names = row.cells if row.names is None else row.names
        if len(names) > limits.COLUMNS and len(names := _without_empty_end(names)) > limits.COLUMNS:
            raise Rejected(Problem(_("the row has more than %s columns.") % limits.COLUMNS, row.line))
        headers = [(layout, layout.header(names)) for layout in layouts if _may_fit(layout, names)]
        tables = [Table(source, layout, header, row.line, header.names) for layout, header in headers]
        if whole := [table for table in tables if not table.header.missing]:
            return whole[:1]
        misses += reversed(tables)  # the plain columns come last, and win a tie
    return sorted(misses, key=_nearness, reverse=True)[:1]


def _may_fit(layout: Layout, names: Sequence[Cell]) -> bool:
    return layout.claims is None or layout.claims([name.lower() for name in _filled(names)])


def _nearness(table: Table) -> tuple[bool, int, int]:
    """A row that looks like headings, and a program's layout only if most of what it needs is there."""
    names = _filled(table.header.names)
    wanted = sum(column.required for column in table.layout.columns)
    is_likely = table.layout.key == "plain" or 3 * len(table.header.missing) <= wanted
    words = sum(not DIGIT.search(name) and "@" not in name for name in names)
    return is_likely and not table.layout.last_resort, words, len(table.header.positions)


def _filled(cells: Sequence[Cell]) -> list[str]:
    return [text for text in map(text_of, cells) if text]


def _without_empty_end(cells: Sequence[Cell]) -> Sequence[Cell]:
    return cells[: max((i + 1 for i, cell in enumerate(cells) if cell != ""), default=0)]


@lru_cache(maxsize=256)
def _header_of_object(names: tuple[str, ...], layout: Layout) -> Header:
    return layout.header(names)
