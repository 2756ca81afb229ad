import tempfile
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from shop.imports import limits
from shop.imports.job import KINDS, Import, Report, check_size
from shop.imports.options import DATE_ORDERS, DECIMAL_MARKS, DELIVERY_DAYS, Options
from shop.imports.problems import Problem, Rejected

HINTS = {
    "date_order": "--date-order dmy or --date-order mdy",
    "decimal": "--decimal point or --decimal comma",
    "currency": "--currency CODE",
    "encoding": "--encoding NAME, such as windows-1252, gb18030 or big5",
    "sheet": "--sheet NAME",
    "site": "--site https://your.shop",
    "columns": "--column FIELD=HEADING, or on the Imports page",
}
LAYOUTS = sorted({layout.key for kind in KINDS.values() for layout in kind.layouts})


class Command(BaseCommand):
    help = "Import orders, products or articles: all of the file, or none of it. A second import updates."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("kind", choices=list(KINDS))
        add(
            "file",
            help="CSV, TSV, xlsx, JSON or JSON Lines; - for standard input; or a folder or zip of pages",
        )
        add("--dry-run", action="store_true", help="check the whole file, and import nothing")
        add("--date-order", default="", choices=DATE_ORDERS, help="how to read a date like 03/04/2026")
        add("--decimal", default="", choices=DECIMAL_MARKS, help="the decimal mark, for a number like 1.234")
        add("--currency", default="", metavar="CODE", help="of amounts that name none (default: the shop's)")
        add("--encoding", default="", metavar="NAME", help="of a text file that has no byte-order mark")
        add("--sheet", default="", metavar="NAME", help="of a workbook")
        add("--site", default="", metavar="URL", help="the shop's address, for links to its products")
        add("--layout", default="", choices=LAYOUTS, help="whose export it is, if that is not recognised")
        add(
            "--column",
            dest="columns",
            type=_field_and_heading,
            action="append",
            metavar="FIELD=HEADING",
            help="which column is which; it is remembered for later files with the same headings",
        )
        add(
            "--delivery-days",
            type=int,
            choices=DELIVERY_DAYS,
            metavar="N",
            help="where an export has no delivery date: the days from sending to delivery",
        )

    def handle(self, *, kind: str, file: str, dry_run: bool, **given: Any) -> None:
        given["columns"] = dict(given["columns"] or ())
        options = Options(**{option.name: given[option.name] for option in fields(Options)})
        try:
            with _rereadable(kind, Path("/dev/stdin" if file == "-" else file)) as path:
                job = Import(kind, path, options)
                report = job.check() if dry_run else job.save()
        except Rejected as rejection:
            raise CommandError(
                "\n".join(["Nothing was imported.", *map(_with_hint, rejection.problems)])
            ) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror or error}.") from None
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        for line in _summary(kind, report):
            self.stdout.write(line.encode(encoding, "backslashreplace").decode(encoding))


def _field_and_heading(text: str) -> tuple[str, str]:
    field, sign, heading = text.partition("=")
    if not sign:
        raise ArgumentTypeError("write it like order_id=Bestellnummer")
    return field.strip(), heading.strip()


@contextmanager
def _rereadable(kind: str, path: Path) -> Iterator[Path]:
    """A file is read more than once, which a pipe does not allow."""
    if path.is_file() or path.is_dir():
        yield path
        return
    with path.open("rb") as pipe, tempfile.NamedTemporaryFile() as copy:
        while chunk := pipe.read(limits.MB):
            copy.write(chunk)
            check_size(kind, copy.tell())
        copy.flush()
        yield Path(copy.name)


def _with_hint(problem: Problem) -> str:
    return f"{problem} Settle it with {HINTS[problem.option]}." if problem.option else str(problem)


def _summary(kind: str, report: Report) -> Iterator[str]:
    if report.format:
        yield f"Read as {report.layout} ({report.format})."
    if report.guessed_text:
        yield f"The encoding is a guess. If {report.guessed_text} looks wrong, give {HINTS['encoding']}."
    if report.unused_columns:
        yield f"Columns that were not used: {', '.join(report.unused_columns)}."
    yield from (f"{note}: {count:,}." for note, count in report.notes)
    if counts := report.counts:
        changes = f"{counts.added:,} added, {counts.updated:,} updated, {counts.unchanged:,} unchanged"
        yield f"Imported {kind}: {changes}."
    else:
        yield f"Checked {kind}: {report.records:,}, with no problems. Nothing was imported."
