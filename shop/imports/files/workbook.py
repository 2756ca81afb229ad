"""The sheets of an xlsx file, streamed by openpyxl.

python-calamine is faster, but it holds a whole sheet in memory and drops number formats, so that a discount
of 10% would be read as 0.10.
"""

import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from openpyxl import Workbook, load_workbook
from openpyxl.utils.escape import unescape

from agent.formulas import unguard
from shop import archives
from shop.imports import limits
from shop.imports.files.source import NOT_CALCULATED, Cell, RawRow, Source
from shop.imports.problems import Problem, Rejected, quoted

# openpyxl has no error of its own for a damaged file: it lets through whatever its parsers raise.
DAMAGE = (
    *archives.DAMAGE, OSError, SyntaxError, LookupError, ValueError, TypeError, RuntimeError, ArithmeticError,
    AttributeError,
)  # fmt: skip
SHEET = re.compile(r"xl/worksheets/[^/]+")
NEVER_READ = re.compile(r"xl/(media/.+|calcChain\.xml)")
ZERO_PADDED = re.compile("00+")

# About styles and extensions that it would lose on saving. We only read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def is_workbook(path: Path) -> bool:
    """Rather than a zip of other files."""
    with suppress(ValueError), archives.open_archive(path) as archive:
        return "[Content_Types].xml" in archive.namelist()
    return False


@contextmanager
def sheets(path: Path, only: str) -> Iterator[list[Source]]:
    _check_unpacked_size(path)
    with _opened(path, results=False) as book:
        chosen = [
            Source(f"xlsx, {quoted(sheet.title)}", partial(_rows, path, sheet), sheet.title)
            for sheet in book.worksheets
            if (sheet.title == only if only else sheet.sheet_state == "visible")
        ]
        if not chosen:
            message = _("There is no sheet %(name)s. The sheets are: %(names)s.")
            names = ", ".join(map(quoted, book.sheetnames))
            raise Rejected(Problem(message % {"name": quoted(only), "names": names}, option="sheet"))
        yield chosen


@contextmanager
def _opened(path: Path, *, results: bool) -> Iterator[Workbook]:
    with path.open("rb") as file:
        with _damage_rejected():
            book = load_workbook(file, read_only=True, data_only=results, keep_links=False)
        with closing(book):
            yield book


@contextmanager
def _damage_rejected() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Rejected(Problem(_("This is not an xlsx workbook, or it is damaged."))) from error


def _check_unpacked_size(path: Path) -> None:
    with _damage_rejected(), archives.open_archive(path) as archive:
        parts = [part for part in archive.infolist() if not NEVER_READ.fullmatch(part.filename)]
        in_memory = [part for part in parts if not SHEET.fullmatch(part.filename)]
        for counted, limit in ((parts, limits.UNPACKED_BYTES), (in_memory, limits.UNPACKED_BYTES_IN_MEMORY)):
            if sum(part.file_size for part in counted) > limit:
                message = _("The workbook unpacks to more than the limit of %s MB. Save it as CSV.")
                raise Rejected(Problem(message % (limit // limits.MB)))
        for part in parts:
            with archive.open(part) as content:
                while chunk := content.read(8 * limits.MB):
                    if len(chunk) == 8 * limits.MB and part not in in_memory and b"row>" not in chunk:
                        raise ValueError("a row that never ends")


def _rows(path: Path, sheet: Any) -> Iterator[RawRow]:
    """A workbook opens with its formulas or with their results. Only the two together show a missing one."""
    with _damage_rejected(), ExitStack() as stack:
        results = None
        for line, cells in _numbered(sheet):
            if line > limits.SHEET_ROWS:
                raise ValueError("more rows than a sheet can have")
            shown = cells
            if any(cell.data_type == "f" for cell in cells):
                results = results or _numbered(stack.enter_context(_opened(path, results=True))[sheet.title])
                shown = next(row for number, row in results if number == line)
            yield RawRow(line, [_cell(*pair) for pair in zip(cells, shown, strict=True)])


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # many programs state them wrongly
    return enumerate(islice(sheet.iter_rows(), limits.SHEET_ROWS + 1), 1)


def _cell(written: Any, shown: Any) -> Cell:
    match value := shown.value:
        case None:
            return NOT_CALCULATED if (written.data_type, shown.data_type) == ("f", "n") else ""
        case str():
            return unguard(unescape(value) if "_x00" in value else value)
        case bool():
            return str(value).lower()
        case int() | float():
            return _number(Decimal(value if isinstance(value, int) else f"{value:.15g}"), shown.number_format)
    return value.date() if isinstance(value, datetime) else str(value)


def _number(number: Decimal, shown_as: str) -> Cell:
    """As the sheet shows it, where that changes its meaning: 00042 is an id, and 10% is no amount."""
    if ZERO_PADDED.fullmatch(shown_as):
        return str(number).zfill(len(shown_as))
    return f"{(number * 100).normalize():f}%" if shown_as.endswith("%") else number
