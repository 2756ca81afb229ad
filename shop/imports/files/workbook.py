import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet

from shop.imports import limits
from shop.imports.files.source import RawRow, Source
from shop.imports.files.worksheet import Cells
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
    ArithmeticError,
    AttributeError,
)
NOT_HELD_IN_MEMORY = re.compile(r"xl/(worksheets/[^/]+|media/.+|calcChain\.xml)")
EAST_ASIAN_DATES = dict.fromkeys([*range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd")  # built-in formats

# About styles and extensions that it would lose on saving. We only read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


@contextmanager
def sheets(path: Path, only: str) -> Iterator[list[Source]]:
    with path.open("rb") as file:
        with _rejecting_damage():
            reader: Any = ExcelReader(file, read_only=True, keep_links=False)
            _check_unpacked_size(reader.archive)
            cells = _read_all_but_sheets(reader)
            found = [(sheet, link.target) for sheet, link in reader.parser.find_sheets()]
        chosen = [
            Source(f"xlsx, {quoted(sheet.name)}", partial(_rows, reader.archive, part, cells), sheet.name)
            for sheet, part in found
            if (sheet.name == only if only else sheet.state == "visible")
        ]
        if not chosen:
            message = _("There is no sheet %(name)s. The sheets are: %(names)s.")
            names = ", ".join(quoted(sheet.name) for sheet, _part in found)
            raise Rejected(Problem(message % {"name": quoted(only), "names": names}, option="sheet"))
        yield chosen


@contextmanager
def _rejecting_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Rejected(Problem(_("This is not an xlsx workbook, or it is damaged."))) from error


def _check_unpacked_size(archive: ZipFile) -> None:
    """The stated sizes can be trusted: zipfile never unpacks more than a part states."""
    parts = archive.infolist()
    in_memory = [part for part in parts if not NOT_HELD_IN_MEMORY.fullmatch(part.filename)]
    for counted, limit in ((parts, limits.UNPACKED_BYTES), (in_memory, limits.UNPACKED_BYTES_IN_MEMORY)):
        if sum(part.file_size for part in counted) > limit:
            message = _("The workbook unpacks to more than the limit of %s MB. Save it as CSV.")
            raise Rejected(Problem(message % (limit // limits.MB)))


def _read_all_but_sheets(reader: Any) -> Cells:
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    book = reader.wb
    apply_stylesheet(reader.archive, book)
    formats = (
        BUILTIN_FORMATS | EAST_ASIAN_DATES | dict(enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE))
    )
    by_style = [formats.get(style.numFmtId, "General") for style in book._cell_styles]
    return Cells(reader.shared_strings, by_style, book.epoch)


def _rows(archive: ZipFile, part: str, cells: Cells) -> Iterator[RawRow]:
    with _rejecting_damage(), archive.open(part) as sheet:
        yield from cells.rows(sheet)
