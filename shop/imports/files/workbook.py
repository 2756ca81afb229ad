import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import openpyxl
from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.files.formulas import unguard
from shop.imports.files.source import NOT_CALCULATED, Cell, RawRow, Source
from shop.imports.problems import Problem, Rejected, quoted

# openpyxl has no error of its own for a damaged file: it lets through whatever its parsers raise.
DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    SyntaxError,
    LookupError,
    ValueError,
    TypeError,
    RuntimeError,
)
NOT_HELD_IN_MEMORY = re.compile(r"xl/(worksheets/[^/]+|media/.+|calcChain\.xml)")
FORMULA_WITHOUT_RESULT = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>')
ZERO_PADDED = re.compile("00+")
ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")
LAST_ROW = 1_048_576

# About styles and extensions that it would lose on saving. We only read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


@contextmanager
def sheets(path: Path, only: str) -> Iterator[list[Source]]:
    with path.open("rb") as file:
        with _rejecting_damage():
            _check_unpacked_size(path)
            calculated = not _has_formula_without_result(path)
            book = openpyxl.load_workbook(file, read_only=True, data_only=calculated, keep_links=False)
        with closing(book):
            chosen = [s for s in book.worksheets if (s.title == only if only else s.sheet_state == "visible")]
            if not chosen:
                message = _("There is no sheet %(name)s. The sheets are: %(names)s.")
                names = ", ".join(map(quoted, book.sheetnames))
                raise Rejected(Problem(message % {"name": quoted(only), "names": names}, option="sheet"))
            yield [Source(f"xlsx, {quoted(s.title)}", partial(_rows, s), s.title) for s in chosen]


@contextmanager
def _rejecting_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Rejected(Problem(_("This is not an xlsx workbook, or it is damaged."))) from error


def _check_unpacked_size(path: Path) -> None:
    """The stated sizes can be trusted: zipfile never unpacks more than a part states."""
    with ZipFile(path) as archive:
        parts = archive.infolist()
    in_memory = [part for part in parts if not NOT_HELD_IN_MEMORY.fullmatch(part.filename)]
    for counted, limit in ((parts, limits.UNPACKED_BYTES), (in_memory, limits.UNPACKED_BYTES_IN_MEMORY)):
        if sum(part.file_size for part in counted) > limit:
            message = _("The workbook unpacks to more than the limit of %s MB. Save it as CSV.")
            raise Rejected(Problem(message % (limit // limits.MB)))


def _has_formula_without_result(path: Path) -> bool:
    """As in a workbook that a program wrote. Read for its values, such a cell would pass for empty."""
    with ZipFile(path) as archive:
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            with archive.open(name) as part:
                for chunk in iter(partial(part.read, limits.MB), b""):
                    if b"</f>" in chunk and FORMULA_WITHOUT_RESULT.search(chunk):
                        return True
    return False


def _rows(sheet: Any) -> Iterator[RawRow]:
    sheet.reset_dimensions()  # some programs state them wrongly, and rows past them would be dropped
    with _rejecting_damage():
        for line, cells in enumerate(sheet.iter_rows(), 1):
            if line > LAST_ROW:
                raise ValueError("more rows than the format allows")
            yield RawRow(line, [_cell(cell) for cell in cells])


def _cell(cell: Any) -> Cell:
    value = cell.value
    if cell.data_type == "f":
        return NOT_CALCULATED
    if isinstance(value, str):
        return unguard(ESCAPED_CONTROL.sub(_control_character, value))
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if type(value) in (int, float):
        return _number(value, cell.number_format)
    return "" if value is None else str(value).lower()


def _control_character(code: re.Match[str]) -> str:
    return chr(int(code[1], 16))


def _number(value: float, shown_as: str) -> Cell:
    """As the sheet shows it, where that changes its meaning: 00042 is an id, and 10% is no amount."""
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if ZERO_PADDED.fullmatch(shown_as):
        return str(number).zfill(len(shown_as))
    return f"{(number * 100).normalize():f}%" if shown_as.endswith("%") else number
