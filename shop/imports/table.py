"""Finds the table in a file: its sheet or separator, its header and its layout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.columns import Column, Header, match_header
from shop.imports.files.source import Cell, RawRow, Source
from shop.imports.layouts.layout import Layout
from shop.imports.problems import Problem, Rejected, quoted
from shop.imports.values.texts import keyword, text_of

TOTAL = re.compile(r"(grand ?|sub-?)?totals?:?|sum:?|summe:?|gesamt:?|[合总小]计[:：]?", re.IGNORECASE)
WORD = re.compile(r"[^\W\d]{4}|@")
DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Table:
    source: Source
    layout: Layout
    header: Header
    header_line: int

    def rows(self) -> Iterator[tuple[RawRow, Header]]:
        """Those below the header that are not empty."""
        for row in self.source.rows():
            if row.names is not None:
                yield row, _header_of_object(row.names, self.layout.columns)
            elif row.line > self.header_line and any(map(text_of, row.cells)):
                yield row, self.header

    def is_decoration(self, row: RawRow, *, first: bool) -> bool:
        """A row of totals, the header once more, or a row of units below it."""
        if row.names is not None:
            return False
        label = next(filter(None, map(text_of, row.cells)))
        if TOTAL.fullmatch(label):
            return not any(map(WORD.search, _filled(row.cells)[1:]))
        if label in self.header.names:
            return _filled(row.cells) == _filled(self.header.names)
        return first and self._holds_units(row.cells)

    def _holds_units(self, cells: Sequence[Cell]) -> bool:
        texts = dict(enumerate(map(text_of, cells)))
        key = texts.get(self.header.positions.get(self.layout.columns[0].name, 0), "")
        has_numbers = any(column.holds != "text" for column in self.layout.columns)
        return (
            has_numbers
            and not keyword(key)
            and not any(len(t) > 12 or DIGIT.search(t) for t in texts.values())
        )


def find_table(sources: Sequence[Source], layouts: Sequence[Layout]) -> Table:
    tables, failures = [], []
    for source in sources:
        try:
            tables += _best_in(source, layouts)
        except Rejected as failure:  # under the wrong separator, good quotes look misplaced
            failures.append(failure)
    complete = [table for table in tables if not table.header.missing]
    if not complete:
        best = max(tables, key=_fit, default=None)
        raise failures[0] if failures and not (best and best.header.positions) else Rejected(_no_header(best))
    if len(sheets := [table.source.sheet for table in complete if table.source.sheet]) > 1:
        message = _("Several sheets could be imported: %s.") % ", ".join(map(quoted, sheets))
        raise Rejected(Problem(message, option="sheet"))
    table = max(complete, key=_fit)
    if table.header.faults:
        raise Rejected(*(Problem(fault, table.header_line) for fault in table.header.faults))
    return table


def _best_in(source: Source, layouts: Sequence[Layout]) -> list[Table]:
    """The first complete header, or else the nearest miss. Empty if there are no rows."""
    misses: list[Table] = []
    for row in islice(source.rows(), limits.ROWS_ABOVE_HEADER + 1):
        names = row.cells if row.names is None else row.names
        tables = [Table(source, one, match_header(names, one.columns), row.line) for one in layouts]
        if complete := [table for table in tables if not table.header.missing]:
            return complete[:1]
        misses += tables
    return sorted(misses, key=_fit, reverse=True)[:1]


def _fit(table: Table) -> int:
    return len(table.header.positions) - len(table.header.missing) * bool(table.header.positions) // 2


def _no_header(best: Table | None) -> Problem:
    if best is None:
        return Problem(_("The file has no rows."))
    message = _("the header lacks these columns: %(missing)s. It has: %(found)s.")
    found = ", ".join(map(quoted, _filled(best.header.names)[:20])) or "-"
    return Problem(message % {"missing": ", ".join(best.header.missing), "found": found}, best.header_line)


def _filled(cells: Sequence[Cell]) -> list[str]:
    return [text for text in map(text_of, cells) if text]


@lru_cache(maxsize=256)
def _header_of_object(names: tuple[str, ...], columns: tuple[Column, ...]) -> Header:
    return match_header(names, columns)
