import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from shop.imports import limits
from shop.imports.importing import KINDS, Import, Report, check_size
from shop.imports.options import DATE_ORDERS, DECIMAL_MARKS, DELIVERY_DAYS, Options
from shop.imports.problems import Problem, Rejected

HINTS = {
    "date_order": "--date-order dmy or --date-order mdy",
    "decimal": "--decimal point or --decimal comma",
    "currency": "--currency CODE",
    "encoding": "--encoding NAME, such as windows-1252, gb18030 or big5",
    "sheet": "--sheet NAME",
}


class Command(BaseCommand):
    help = "Import orders, products or articles: all of the file, or none of it. A second import updates."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("kind", choices=list(KINDS))
        add("file", help="CSV, TSV, xlsx, JSON or JSON Lines; - for standard input; or a folder of articles")
        add("--dry-run", action="store_true", help="check the whole file, and import nothing")
        add("--date-order", default="", choices=DATE_ORDERS, help="how to read a date like 03/04/2026")
        add("--decimal", default="", choices=DECIMAL_MARKS, help="the decimal mark, for a number like 1.234")
        add("--currency", default="", metavar="CODE", help="of amounts that name none (default: the shop's)")
        add("--encoding", default="", metavar="NAME", help="of a text file that has no byte-order mark")
        add("--sheet", default="", metavar="NAME", help="of a workbook")
        add(
            "--delivery-days",
            type=int,
            choices=DELIVERY_DAYS,
            metavar="N",
            help="a Shopify order counts as delivered this many days after it was fulfilled",
        )

    def handle(self, *, kind: str, file: str, dry_run: bool, **given: Any) -> None:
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
    if report.unused_columns:
        yield f"Columns that were not used: {', '.join(report.unused_columns)}."
    yield from (f"{note}: {count:,}." for note, count in report.notes)
    if counts := report.counts:
        changes = f"{counts.added:,} added, {counts.updated:,} updated, {counts.unchanged:,} unchanged"
        yield f"Imported {kind}: {changes}."
    else:
        yield f"Checked {kind}: {report.records:,}, with no problems. Nothing was imported."
