"""Rows wait in temporary tables, where they lock nothing, until the whole file has proved good."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

T = TypeVar("T")


@dataclass
class Counts:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    notes: list[tuple[str, int]] = field(default_factory=list)


@contextmanager
def import_transaction(kind: str) -> Iterator[CursorWrapper]:
    with transaction.atomic(), connection.cursor() as cursor:
        # Reading a large file takes longer than a transaction may usually idle, but it holds no row locks.
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '30min'")
        cursor.execute("SET LOCAL jit = off")
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"import {kind}"])
        yield cursor


def begin_locking(cursor: CursorWrapper) -> None:
    """From here on customers may wait for us, so a frozen process must lose its locks as any other does."""
    cursor.execute("SET LOCAL idle_in_transaction_session_timeout = %s", [settings.IDLE_IN_TRANSACTION])


class Staging:
    """A temporary table. Its `position` keeps the order in which the rows came."""

    def __init__(self, cursor: CursorWrapper, name: str, /, **columns: str) -> None:
        self.cursor, self.name, self.columns = cursor, name, list(columns)
        definitions = ", ".join(f"{column} {sql_type}" for column, sql_type in columns.items())
        cursor.execute(f"DROP TABLE IF EXISTS pg_temp.{name}")
        cursor.execute(f"CREATE TEMPORARY TABLE {name} ({definitions}, position bigserial) ON COMMIT DROP")

    def copy(self, rows: Iterable[Sequence[Any]]) -> None:
        statement = f"COPY {self.name} ({', '.join(self.columns)}) FROM STDIN"
        with connection.wrap_database_errors, self.cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)


def batches(items: Iterable[T], size: int, weight: Callable[[T], int] = lambda item: 1) -> Iterator[list[T]]:
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        if (filled := filled + weight(item)) >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
