"""The one way in, for the command and the upload page alike."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.files.opening import sources_in
from shop.imports.layouts import (
    plain_articles,
    plain_orders,
    plain_products,
    shopify_orders,
    shopify_products,
    woocommerce_products,
)
from shop.imports.layouts.layout import Layout
from shop.imports.options import Options
from shop.imports.plain_rows import PlainRow, rows_of
from shop.imports.problems import Problem, Rejected
from shop.imports.reading import Reading
from shop.imports.saving.articles import save_articles
from shop.imports.saving.orders import save_orders
from shop.imports.saving.products import save_products
from shop.imports.saving.staging import Counts
from shop.imports.table import Table, find_table
from shop.knowledge.loading import read_folder

PREVIEW_ROWS = 10


class Kind(NamedTuple):
    layouts: list[Layout]  # the first that fits is taken, so the most particular comes first
    save: Callable[[Iterable[Any]], Counts]


KINDS = {
    "orders": Kind([shopify_orders.LAYOUT, plain_orders.LAYOUT], save_orders),
    "products": Kind(
        [shopify_products.LAYOUT, woocommerce_products.LAYOUT, plain_products.LAYOUT], save_products
    ),
    "articles": Kind([plain_articles.LAYOUT], save_articles),
}


@dataclass
class Report:
    format: str = ""
    layout: str = ""
    columns: list[tuple[str, str]] = field(default_factory=list)  # the file's name for each, and ours
    unused_columns: list[str] = field(default_factory=list)
    records: int = 0
    first_rows: list[list[str]] = field(default_factory=list)  # in the plain columns, under their names
    notes: list[tuple[str, int]] = field(default_factory=list)
    counts: Counts | None = None


class Import:
    """One file. `check` and `save` raise `Rejected`, and `report` then holds what was learnt until then."""

    def __init__(self, kind: str, path: Path, options: Options | None = None) -> None:
        self.kind, self.path, self.options = kind, path, options or Options()
        self.report = Report()
        self._reading: Reading | None = None

    @property
    def rows_read(self) -> int:
        return self._reading.rows_read if self._reading else 0

    def check(self) -> Report:
        for _record in self._records():
            pass
        return self.report

    def save(self) -> Report:
        self.report.counts = KINDS[self.kind].save(self._records())
        self.report.notes += self.report.counts.notes
        return self.report

    def _records(self) -> Iterator[Any]:
        first_rows: list[PlainRow] = []
        for record in self._in_folder() if self.path.is_dir() else self._in_file():
            self.report.records += 1
            if room := PREVIEW_ROWS - len(first_rows):
                first_rows += islice(rows_of(record), room)
            yield record
        self.report.first_rows = _as_table(first_rows)

    def _in_folder(self) -> Iterator[dict[str, str]]:
        if self.kind != "articles":
            raise Rejected(Problem(_("Only articles can be imported from a folder.")))
        try:
            yield from read_folder(self.path)
        except ValueError as error:
            raise Rejected(Problem(str(error))) from None

    def _in_file(self) -> Iterator[Any]:
        check_size(self.kind, self.path.stat().st_size)
        with sources_in(self.path, self.options) as sources:
            table = find_table(sources, KINDS[self.kind].layouts)
            self._describe(table)
            self._reading = Reading(table, self.options)
            yield from table.layout.read(self._reading)
        if not self._reading.rows_read:
            raise Rejected(Problem(_("The file has a header, but no rows.")))
        self.report.notes = list(self._reading.notes.items())

    def _describe(self, table: Table) -> None:
        header = table.header
        self.report.format, self.report.layout = table.source.description, str(table.layout.name)
        self.report.columns = [(header.names[position], name) for name, position in header.positions.items()]
        if table.layout.reports_other_columns:
            self.report.unused_columns = [header.names[position] for position in header.others.values()]


def _as_table(rows: list[PlainRow]) -> list[list[str]]:
    cells = [
        {name: str(value)[:200] for name, value in row.items() if value not in ("", None)} for row in rows
    ]
    names = [name for name in {n: None for row in rows for n in row} if any(name in row for row in cells)]
    return [names, *([row.get(name, "") for name in names] for row in cells)]


def check_size(kind: str, size: int) -> None:
    if size > limits.file_bytes(kind):
        raise Rejected(Problem(too_large(kind)))


def too_large(kind: str) -> str:
    megabytes = limits.file_bytes(kind) // limits.MB
    return _("The file is larger than the limit of %s MB. Split it, and import each part.") % megabytes
