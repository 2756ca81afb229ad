"""What python-calamine drops from a sheet, though it changes a cell's meaning.

It gives 0.1 for 10%, 42 for the id 00042, and an empty cell for #REF! or for a formula with no result.
"""

import re
from collections import defaultdict
from decimal import Decimal
from functools import reduce
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.files.source import NOT_CALCULATED, Cell
from shop.imports.problems import Problem, Rejected

MEANINGFUL = re.compile(r"00+|.*%")  # of number formats
BUILT_IN = {"9": "0%", "10": "0.00%"}
# The start of a row, or of a cell that is not empty: place, style, type, and then its formula or its error.
TAG = re.compile(
    rb"<(?:\w+:)?(row|c)(?=[\s>])(?:\s+(?:r=.([A-Z]*)(\d+).|s=.(\d+).|t=.(\w+).|[^\s>/]+))*+\s*>"
    rb"\s*(<(?:\w+:)?f\b[^>]*>(?:[^<]*</[\w:]+>)?)?\s*(?:<(?:\w+:)?v>([^<]*))?"
)


class Marks(defaultdict[int, dict[int, str]]):
    """By line and column: a number format, or the text to read in the cell's place."""

    def applied(self, line: int, cells: list[Cell]) -> list[Cell]:
        for column, mark in self.get(line, {}).items():
            cells += [""] * (column - len(cells))
            if not MEANINGFUL.fullmatch(mark):
                cells[column - 1] = mark
            elif isinstance(number := cells[column - 1], Decimal):
                in_percent = f"{(number * 100).normalize():f}%"
                cells[column - 1] = in_percent if mark.endswith("%") else str(number).zfill(len(mark))
        return cells


def marks_in(archive: ZipFile, sheet: str) -> Marks:
    """It also checks the sheet's extent, for all of which calamine would reserve memory."""
    formats, marks = _formats(archive), Marks(dict)
    line = column = height = width = 0
    for tag in TAG.finditer(archive.read(_part_of(archive, sheet))):
        name, letters, number, style, kind, formula, value = tag.groups()
        if name == b"row":
            line, column = int(number or line + 1), 0
            continue
        column = reduce(lambda n, letter: 26 * n + letter - 64, letters, 0) if letters else column + 1
        height, width = max(height, line, int(number or 0)), max(width, column)
        if kind == b"e" or (formula and not value and kind != b"str"):
            marks[line][column] = value.decode() if value else NOT_CALCULATED
        elif style in formats:
            marks[line][column] = formats[style]
    if height * width > limits.SHEET_CELLS:
        raise Rejected(Problem(_("The sheet spans more than %s cells. Save it as CSV.") % limits.SHEET_CELLS))
    return marks


def _formats(archive: ZipFile) -> dict[bytes, str]:
    """The meaningful ones, by the number of the style."""
    codes = BUILT_IN | {f["numFmtId"]: f["formatCode"] for f in _listed(archive, "styles.xml", "{*}numFmts")}
    used = (
        codes.get(style.get("numFmtId", ""), "") for style in _listed(archive, "styles.xml", "{*}cellXfs")
    )
    return {b"%d" % number: code for number, code in enumerate(used) if MEANINGFUL.fullmatch(code)}


def _part_of(archive: ZipFile, sheet: str) -> str:
    [named] = [each for each in _listed(archive, "workbook.xml", "{*}sheets") if each["name"] == sheet]
    links = _listed(archive, "_rels/workbook.xml.rels")
    targets = {link["Id"]: link["Target"] for link in links}
    [target] = [targets[value] for key, value in named.items() if key.endswith("}id")]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _listed(archive: ZipFile, part: str, parent: str = ".") -> list[dict[str, str]]:
    if f"xl/{part}" not in archive.namelist():
        return []
    return [each.attrib for each in fromstring(archive.read(f"xl/{part}")).iterfind(f"{parent}/*")]
