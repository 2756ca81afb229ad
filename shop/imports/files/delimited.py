import csv
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from django.utils.translation import gettext as _

from agent.formulas import unguard
from shop.imports import limits
from shop.imports.files.source import RawRow, Source
from shop.imports.problems import Problem, Rejected

FORMATS = {",": "CSV", ";": "CSV (;)", "\t": "TSV", "|": "CSV (|)"}

csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))


def sources(path: Path, encoding: str) -> list[Source]:
    """One for each separator. The right one is that under which a header appears."""
    return [
        Source(f"{name}, {encoding}", partial(_rows, path, encoding, separator))
        for separator, name in FORMATS.items()
    ]


def _rows(path: Path, encoding: str, separator: str) -> Iterator[RawRow]:
    with path.open(encoding=encoding, newline="") as file:
        # Unless it is strict, the reader lets an unclosed quote swallow the rest of the file.
        reader = csv.reader(_lines(file), delimiter=separator, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                if len(cells) != 1 or not cells[0].startswith("```"):
                    yield RawRow(line, [unguard(cell) for cell in cells])
                line = reader.line_num + 1
        except csv.Error:
            message = _("a quotation mark is not closed, or one inside a quoted value is not doubled.")
            raise Rejected(Problem(message, line)) from None


def _lines(file: TextIO) -> Iterator[str]:
    for line, text in enumerate(iter(partial(file.readline, limits.ROW_CHARACTERS + 1), ""), 1):
        if len(text) > limits.ROW_CHARACTERS:
            raise Rejected(Problem(_("the row has more than %s characters.") % limits.ROW_CHARACTERS, line))
        yield text.removeprefix("\ufeff")
