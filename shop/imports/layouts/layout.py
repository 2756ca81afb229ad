from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.utils.functional import Promise

from shop.imports.columns import Column

if TYPE_CHECKING:
    from shop.imports.reading import Reading


@dataclass(frozen=True)
class Layout:
    """The columns that one program writes, and how they become records."""

    name: str | Promise
    columns: tuple[Column, ...]  # the first says what a row belongs to
    read: Callable[["Reading"], Iterator[Any]]
    reports_other_columns: bool = False
