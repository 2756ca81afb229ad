"""JSON Lines, a JSON array, or an array under a key such as "orders", read one object at a time."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.files.source import Cell, RawRow, Source
from shop.imports.problems import Problem, Rejected

PREAMBLE = re.compile(r"(?:[\s\ufeff]|//.*|```.*)*+")
BETWEEN = re.compile(r"(?:[\s\ufeff,]|//.*|```.*)*+")
_SIMPLE_PAIR = r'"[^"]*"\s*:\s*(?:"[^"]*"|[\w.+-]+|\{[^{}]*\})'
_LIST_KEY = r'"(?i:orders|products|articles|data|rows|records|results)"'
OPEN_WRAPPER = re.compile(rf"\{{\s*(?:{_SIMPLE_PAIR}\s*,\s*)*{_LIST_KEY}\s*:\s*\[(?=\s*[{{\]])")
CLOSE_WRAPPER = re.compile(rf"\](?:\s*,\s*{_SIMPLE_PAIR})*[\s,]*\}}")
OPEN_ARRAY, CLOSE_ARRAY = re.compile(r"\["), re.compile(r"\]")
DECODER = json.JSONDecoder(parse_float=Decimal, parse_int=Decimal, parse_constant=str, strict=False)


def source(path: Path, encoding: str) -> Source:
    return Source(f"JSON, {encoding}", partial(_rows, path, encoding))


class Window:
    """Moves over a text, always with at least the longest allowed row in view."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.text, self.position, self.line = file, "", 0, 1

    def at_end(self) -> bool:
        while self.skip(BETWEEN):
            pass
        return self.position == len(self.text)

    def skip(self, pattern: re.Pattern[str]) -> bool:
        if len(self.text) - self.position < limits.ROW_CHARACTERS and (
            more := self.file.read(limits.ROW_CHARACTERS)
        ):
            self.text, self.position = self.text[self.position :] + more, 0
        match = pattern.match(self.text, self.position)
        return match is not None and self._move_to(match.end())

    def take_object(self) -> RawRow:
        line = self.line
        try:
            value, end = DECODER.raw_decode(self.text, self.position)
            cells = dict(_cells(value)) if isinstance(value, dict) else None
        except json.JSONDecodeError as error:
            message = _("this is not valid JSON: %(reason)s. A row may have up to %(limit)s characters.")
            reason = error.msg.removesuffix(" at")
            raise Rejected(
                Problem(message % {"reason": reason, "limit": limits.ROW_CHARACTERS}, line)
            ) from None
        except (RecursionError, ArithmeticError):
            raise Rejected(
                Problem(_("the JSON is nested too deeply, or a number is too large."), line)
            ) from None
        if cells is None:
            raise Rejected(Problem(_("each row must be a JSON object."), line))
        self._move_to(end)
        return RawRow(line, list(cells.values()), tuple(cells))

    def _move_to(self, end: int) -> bool:
        start, self.position = self.position, end
        self.line += self.text.count("\n", start, end)
        return end > start


def _rows(path: Path, encoding: str) -> Iterator[RawRow]:
    with path.open(encoding=encoding) as file:
        window = Window(file)
        while not window.at_end():
            if window.skip(OPEN_ARRAY):
                yield from _array(window, CLOSE_ARRAY)
            elif window.skip(OPEN_WRAPPER):
                yield from _array(window, CLOSE_WRAPPER)
            else:
                yield window.take_object()


def _array(window: Window, close: re.Pattern[str]) -> Iterator[RawRow]:
    while not window.at_end():
        if window.skip(close):
            return
        yield window.take_object()
    raise Rejected(Problem(_("the file ends before its JSON array does."), window.line))


def _cells(row: dict[str, Any]) -> Iterator[tuple[str, Cell]]:
    for name, value in row.items():
        if isinstance(value, dict) and name.lower() in ("attributes", "options"):
            yield from ((f"option {key}" if key in row else key, _cell(v)) for key, v in value.items())
        else:
            yield name, _cell(value)


def _cell(value: Any) -> Cell:
    if isinstance(value, str | Decimal):
        return value
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return ", ".join(str(cell) for cell in map(_cell, parts) if cell != "")
    return "" if value is None else json.dumps(value)
