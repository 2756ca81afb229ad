from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from django.conf import settings
from django.utils.translation import gettext as _

from shop.catalogue import is_web_address
from shop.imports import limits
from shop.imports.columns import Header
from shop.imports.context import Context
from shop.imports.files.source import Cell, RawRow
from shop.imports.options import Options
from shop.imports.problems import BadRow, Problem, Rejected, quoted
from shop.imports.row import Row
from shop.imports.table import Table
from shop.imports.values.convention import Convention
from shop.imports.values.currencies import CODES
from shop.imports.values.dates import date_order_clue
from shop.imports.values.numbers import decimal_clue
from shop.imports.values.texts import text_of

T = TypeVar("T")
U = TypeVar("U")


class Reader(Context):
    """One pass over a table, with what it has learnt and what it has found wrong."""

    def __init__(self, table: Table, options: Options) -> None:
        currency = options.currency.upper() or settings.STILLHERE_CURRENCY
        if currency not in CODES:
            raise Rejected(Problem(_("%s is not a currency code.") % quoted(currency), option="currency"))
        if options.site and not is_web_address(options.site):
            message = _("%s is not an address that begins with https://.") % quoted(options.site)
            raise Rejected(Problem(message, option="site"))
        date_order = Convention(
            "date_order", options.date_order, lambda: map(date_order_clue, self._cells_holding("date"))
        )
        decimals = Convention(
            "decimal",
            options.decimal,
            lambda: map(decimal_clue, self._cells_holding("money", "count", "rate")),
        )
        super().__init__(options, currency, date_order, decimals)
        self.table = table
        self.rows_read = 0
        self.problems: list[Problem] = []

    def rows(self) -> Iterator[Row]:
        for raw, header in self.table.rows():
            if self.table.is_decoration(raw, first=not self.rows_read):
                self.note(_("Rows of totals, units or headings that were left out"))
                continue
            self.rows_read += 1
            if fault := _misshapen(raw, header, is_sheet=bool(self.table.source.sheet)):
                self._add(Problem(fault, raw.line))
            else:
                yield Row(raw.line, raw.cells, header, self)

    def look_ahead(self) -> Iterator[Row]:
        """The rows once more, uncounted and unchecked."""
        return (Row(raw.line, raw.cells, header, self) for raw, header in self.table.rows())

    def each(self, items: Iterable[T], read: Callable[[T], U | None]) -> Iterator[U]:
        """What `read` makes of each item. A bad one is recorded and passed over."""
        for item in items:
            try:
                result = read(item)
            except BadRow as error:
                self._add(error.problem)
            else:
                if result is not None:
                    yield result
        if self.problems:
            raise Rejected(*self.problems)

    def _add(self, problem: Problem) -> None:
        # One option settles every value of its kind, so one example is enough.
        if problem.option and any(problem.option == known.option for known in self.problems):
            return
        self.problems.append(problem)
        if len(self.problems) == limits.PROBLEMS:
            raise Rejected(*self.problems, Problem(_("The rest of the file was not checked.")))

    def _cells_holding(self, *kinds: str) -> Iterator[Cell]:
        fields = [column.name for column in self.table.layout.columns if column.holds in kinds]
        return (row.cell(field) for row in self.look_ahead() for field in fields)


def _misshapen(row: RawRow, header: Header, *, is_sheet: bool) -> str:
    """A separator too many or too few moves the later values into the wrong columns."""
    if row.names is not None:
        return "".join(header.faults[:1])
    if is_sheet or len(row.cells) == len(header.names):
        return ""
    too_many = any(map(text_of, row.cells[len(header.names) :]))
    if too_many or len(row.cells) <= header.positions.get("currency", -1):
        message = _("the row has %(cells)s values, but the header has %(columns)s columns.")
        return message % {"cells": len(row.cells), "columns": len(header.names)}
    return ""
