from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.functional import Promise

from shop.imports.columns import Column, Header, match_header


@dataclass(frozen=True, eq=False)
class Layout:
    """The columns that one program writes, and how they become records."""

    key: str
    name: str | Promise
    columns: tuple[Column, ...]  # the first says what a row belongs to
    read: Callable[[Any], Iterator[Any]]  # from a `Reader`
    reports_other_columns: bool = False
    last_resort: bool = False  # it asks for so little that it counts only if no other fits anywhere
    claims: Callable[[list[str]], bool] | None = None  # for a file that only some headings give away
    by_position: Callable[[Sequence[str]], Mapping[str, str]] | None = None  # headings in any language

    def header(self, cells: Sequence[object]) -> Header:
        placed = self.by_position([str(cell) for cell in cells]) if self.by_position else {}
        return match_header(cells, self.with_headings(placed).columns if placed else self.columns)

    def with_headings(self, headings: Mapping[str, str]) -> "Layout":
        """With these fields tied to these headings, unless they are tied already."""
        columns = (
            c if c.chosen is not None else replace(c, chosen=headings.get(c.name)) for c in self.columns
        )
        return replace(self, columns=tuple(columns))
