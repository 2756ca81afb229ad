"""The one way in, for the command and the upload page alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from shop.archives import is_archive
from shop.imports import limits
from shop.imports.column_choices import layouts_to_try, remember
from shop.imports.files.formats import sources_in
from shop.imports.files.workbook import is_workbook
from shop.imports.layout import Layout
from shop.imports.layouts import (
    marketplaces,
    plain_articles,
    plain_orders,
    plain_products,
    shopify_orders,
    shopify_products,
    woocommerce_products,
)
from shop.imports.options import Options
from shop.imports.plain_rows import PlainRow, rows_of
from shop.imports.problems import Problem, Rejected
from shop.imports.reader import Reader
from shop.imports.storage.articles import save_articles
from shop.imports.storage.orders import save_orders
from shop.imports.storage.products import save_products
from shop.imports.storage.staging_tables import Counts
from shop.imports.table import Table, find_table
from shop.knowledge.files import read_folder
from shop.knowledge.models import Article, demo_is_in_use
from shop.knowledge.pages import HTML, MARKDOWN

PREVIEW_ROWS = 10


class Kind(NamedTuple):
    layouts: list[Layout]  # the first that fits is taken, so the most particular comes first
    save: Callable[[Iterable[Any]], Counts]


KINDS = {
    "orders": Kind([shopify_orders.LAYOUT, *marketplaces.LAYOUTS, plain_orders.LAYOUT], save_orders),
    "products": Kind(
        [shopify_products.LAYOUT, woocommerce_products.LAYOUT, plain_products.LAYOUT, plain_products.UPDATE],
        save_products,
    ),
    "articles": Kind([plain_articles.LAYOUT, plain_articles.NAMED], save_articles),
}


@dataclass
class Report:
    format: str = ""
    guessed_text: str = ""  # an example, if the encoding was a guess
    layout: str = ""
    layout_key: str = ""
    headings: list[str] = field(default_factory=list)
    columns: list[tuple[str, str]] = field(default_factory=list)  # the file's name for each, and ours
    unused_columns: list[str] = field(default_factory=list)
    records: int = 0
    first_rows: list[list[str]] = field(default_factory=list)  # in the plain columns, under their names
    notes: list[tuple[str, int]] = field(default_factory=list)
    counts: Counts | None = None


class Import:
    """One file. `check` and `save` raise `Rejected`, and `report` then holds what was learnt until then."""

    def __init__(self, kind: str, path: Path, options: Options | None = None, name: str = "") -> None:
        self.kind, self.path, self.options = kind, path, options or Options()
        self.name = name or path.name  # which alone tells Markdown from a table
        self.report = Report()
        self._pages_read = 0
        self._reader: Reader | None = None

    @property
    def rows_read(self) -> int:
        return self._reader.rows_read if self._reader else self._pages_read

    def check(self) -> Report:
        for _record in self._records():
            pass
        return self.report

    def save(self) -> Report:
        self.report.counts = KINDS[self.kind].save(self._records())
        self.report.notes += self.report.counts.notes
        if self._reader:
            remember(self.kind, self._reader.table, self.options)
        return self.report

    def _records(self) -> Iterator[Any]:
        first_rows: list[PlainRow] = []
        for record in self._in_pages() if self._holds_pages() else self._in_table():
            self.report.records += 1
            if room := PREVIEW_ROWS - len(first_rows):
                first_rows += islice(rows_of(record), room)
            yield record
        if self.kind == "articles" and demo_is_in_use() and (count := Article.objects.count()):
            self.report.notes.append((_("Demo articles that are no longer used once these are saved"), count))
        self.report.first_rows = _as_table(first_rows)

    def _holds_pages(self) -> bool:
        if self.path.is_dir():
            return True
        check_size(self.kind, self.path.stat().st_size)
        if is_archive(self.path):
            return self.kind == "articles" and not is_workbook(self.path)
        suffix = Path(self.name).suffix.lower()
        return (
            self.kind == "articles" and suffix in MARKDOWN | HTML and (suffix != ".txt" or self._is_prose())
        )

    def _is_prose(self) -> bool:
        """A spreadsheet saves tables as .txt too."""
        try:
            self._table().check_header()
        except Rejected:
            with self.path.open("rb") as file:
                return b"\t" not in file.readline(1000)
        return False

    def _table(self) -> Table:
        layouts = layouts_to_try(self.kind, KINDS[self.kind].layouts, self.options)
        return find_table(sources_in(self.path, self.options), layouts)

    def _in_pages(self) -> Iterator[dict[str, str]]:
        if self.kind != "articles":
            raise Rejected(Problem(_("Only articles can be imported from a folder.")))
        notes: Counter[str] = Counter()
        try:
            for article in read_folder(self.path, lambda what: notes.update([what]), self.name):
                self._pages_read += 1
                yield article
        except ValueError as error:
            raise Rejected(Problem(str(error))) from None
        self.report.notes = list(notes.items())

    def _in_table(self) -> Iterator[Any]:
        table = self._table()
        self._describe(table)
        table.check_header()
        self._reader = Reader(table, self.options)
        yield from table.layout.read(self._reader)
        if not self._reader.rows_read:
            raise Rejected(Problem(_("The file has a header, but no rows.")))
        self.report.notes = list(self._reader.notes.items())

    def _describe(self, table: Table) -> None:
        header, report = table.header, self.report
        report.format, report.guessed_text = table.source.description, table.source.guessed_text
        report.layout, report.layout_key = str(table.layout.name), table.layout.key
        report.headings = [heading for heading in table.headings if heading]
        report.columns = [(table.headings[position], name) for name, position in header.positions.items()]
        if table.layout.reports_other_columns:
            report.unused_columns = [table.headings[position] for position in header.others.values()]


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
