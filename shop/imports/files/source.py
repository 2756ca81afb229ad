from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

# Workbooks and JSON know a number or a date from a text, so those need no guessing.
Cell = str | Decimal | date
NOT_CALCULATED = "=..."  # a formula whose result the workbook does not hold


class RawRow(NamedTuple):
    line: int
    cells: Sequence[Cell]
    names: tuple[str, ...] | None = None  # a JSON object brings its own header


@dataclass(frozen=True)
class Source:
    """One way to see a file as rows: a sheet, a list in JSON, or the text split at one separator."""

    description: str
    rows: Callable[[], Iterator[RawRow]]
    sheet: str = ""
    first_rows: Sequence[RawRow] = ()  # if they are known without reading
    guessed_text: str = ""  # an example, if the encoding was a guess
