"""The rows of one xlsx sheet. openpyxl's own row reader is several times slower."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import IO, cast
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel

from agent.formulas import unguard
from shop.imports import limits
from shop.imports.files.source import NOT_CALCULATED, Cell, RawRow

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
VALUE, FORMULA, TEXT, RUN = (MAIN + tag for tag in ("v", "f", "t", "r"))
ZERO_PADDED = re.compile("00+")
ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")
CHUNK = 16 * 1024
ROW_BYTES = 16 * limits.MB


@dataclass
class Cells:
    """What a workbook's cells refer to."""

    texts: Sequence[str]
    number_formats: Sequence[str]  # by style
    epoch: datetime

    def __post_init__(self) -> None:
        self._is_date = [is_date_format(shown_as) for shown_as in self.number_formats]

    def rows(self, sheet: IO[bytes]) -> Iterator[RawRow]:
        line = 0
        for row in _row_elements(sheet):
            line = int(row.get("r") or line + 1)
            cells: list[Cell] = []
            for cell in row:
                if place := cell.get("r"):  # empty cells are left out
                    cells += [""] * (column_index_from_string(place.rstrip("0123456789")) - 1 - len(cells))
                cells.append(self._cell(cell))
            yield RawRow(line, cells)

    def _cell(self, cell: Element) -> Cell:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            # Text runs, but not the phonetic guides beside them.
            parts = (part for string in cell for part in string if part.tag in (TEXT, RUN))
            return _text("".join(part.findtext(TEXT) or part.text or "" for part in parts))
        if not (value := cell.findtext(VALUE)):
            return NOT_CALCULATED if kind != "str" and cell.find(FORMULA) is not None else ""
        if kind == "n":
            return self._number(value, int(cell.get("s", 0)))
        if kind == "b":
            return "true" if value == "1" else "false"
        return _text(self.texts[int(value)] if kind == "s" else value)

    def _number(self, value: str, style: int) -> Cell:
        """As the sheet shows it, where that changes its meaning: 00042 is an id, and 10% is no amount."""
        number = Decimal(value if value.isdigit() else f"{float(value):.15g}")
        if self._is_date[style] and 1 <= number < 100_000:
            return cast(datetime, from_excel(int(number), self.epoch)).date()  # only below 1 is it a time
        shown_as = self.number_formats[style]
        if ZERO_PADDED.fullmatch(shown_as):
            return str(number).zfill(len(shown_as))
        return f"{(number * 100).normalize():f}%" if shown_as.endswith("%") else number


def _text(text: str) -> str:
    return unguard(ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text)


def _row_elements(sheet: IO[bytes]) -> Iterator[Element]:
    """Takes each finished row out of the growing tree, so the tree stays small."""
    builder = TreeBuilder()
    document, parser, unfinished = builder.start("document", {}), XMLParser(target=builder), 0
    while chunk := sheet.read(CHUNK):
        parser.feed(chunk)
        unfinished += len(chunk)
        if (data := document.find(f"*/{MAIN}sheetData")) is not None:
            if data is not document[0][-1]:  # something follows it, so the last row is finished too
                yield from data
                return
            if finished := data[:-1]:
                del data[:-1]
                unfinished = 0
                yield from finished
        if unfinished > ROW_BYTES:
            raise ValueError("a row that never ends")
    parser.close()
    yield from document.iterfind(f"*/{MAIN}sheetData/*")
