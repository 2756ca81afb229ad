"""The sheets of an xlsx file, read by python-calamine."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache, partial
from pathlib import Path
from zipfile import ZipFile

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineSheet, SheetTypeEnum, SheetVisibleEnum, load_workbook

from agent.formulas import unguard
from shop import archives
from shop.imports import limits
from shop.imports.files.cell_marks import Marks, marks_in
from shop.imports.files.source import Cell, RawRow, Source
from shop.imports.problems import Problem, Rejected, quoted

DAMAGE = (*archives.DAMAGE, CalamineError, OSError, SyntaxError, LookupError, ValueError, OverflowError)


def is_workbook(path: Path) -> bool:
    """Rather than a zip of other files."""
    with suppress(ValueError), archives.open_archive(path) as archive:
        return "[Content_Types].xml" in archive.namelist()
    return False


def sheets(path: Path, only: str) -> list[Source]:
    with _damage_rejected(), archives.open_archive(path) as archive, path.open("rb") as file:
        _check_unpacked_size(archive)
        book = load_workbook(file)

    @lru_cache(maxsize=1)  # a sheet is gone through several times, and one at a time is held in memory
    def load(name: str) -> tuple[Marks, CalamineSheet]:
        with archives.open_archive(path) as archive:
            return marks_in(archive, name), book.get_sheet_by_name(name)

    def rows(name: str) -> Iterator[RawRow]:
        with _damage_rejected():
            marks, sheet = load(name)
            left = sheet.start[1] if sheet.start else 0  # it leaves out the empty columns before that
            for line, values in enumerate(sheet.iter_rows(), 1):
                cells: list[Cell] = [*[""] * left, *map(_cell, values)]
                yield RawRow(line, marks.applied(line, cells))

    chosen = [
        Source(f"xlsx, {quoted(sheet.name)}", partial(rows, sheet.name), sheet.name)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
        and (sheet.name == only if only else sheet.visible == SheetVisibleEnum.Visible)
    ]
    if not chosen:
        message = _("There is no sheet %(name)s. The sheets are: %(names)s.")
        names = ", ".join(map(quoted, book.sheet_names))
        raise Rejected(Problem(message % {"name": quoted(only), "names": names}, option="sheet"))
    return chosen


@contextmanager
def _damage_rejected() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Rejected(Problem(_("This is not an xlsx workbook, or it is damaged."))) from error


def _check_unpacked_size(archive: ZipFile) -> None:
    if (
        sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename)
        > limits.UNPACKED_BYTES
    ):
        message = _("The workbook unpacks to more than the limit of %s MB. Save it as CSV.")
        raise Rejected(Problem(message % (limits.UNPACKED_BYTES // limits.MB)))


def _cell(value: object) -> Cell:
    match value:
        case str():
            return unguard(value)
        case bool():
            return str(value).lower()
        case int() | float():
            return Decimal(int(value) if value % 1 == 0 else f"{value:.15g}")
        case date():
            return value.date() if isinstance(value, datetime) else value
    return str(value)
