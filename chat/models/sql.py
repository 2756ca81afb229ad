"""Prepared statements, for the few that every message runs. Everything else uses the ORM.

The ORM takes several times longer to build such a statement than PostgreSQL takes to run it, and with it
a turn takes a fifth more CPU. tests/chat/models/test_sql.py holds these to what the ORM reads and writes.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import psycopg
from django.db import connection, models
from psycopg.rows import tuple_row

from chat.encryption import EncryptedField, unseal

M = TypeVar("M", bound=models.Model)
Values = Sequence[Any] | Mapping[str, Any]


def run(statement: str, values: Values, on: psycopg.Connection[Any] | None = None) -> list[Any]:
    """The rows that it returns. It is on Django's connection, and in its transaction, unless told."""
    if on is None:
        connection.ensure_connection()
    with connection.wrap_database_errors:
        cursor = psycopg.Cursor(on or connection.connection, row_factory=tuple_row)
        cursor.execute(statement, values, prepare=True)
        return [] if cursor.rownumber is None else cursor.fetchall()


@cache
def fields(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.fields}


def columns(model: type[models.Model]) -> str:
    return ", ".join(f'{model._meta.db_table}."{field.column}"' for field in fields(model).values())


def load(model: type[M], row: Sequence[Any]) -> M:
    """From its `columns`."""
    values = [
        unseal(value) if isinstance(field, EncryptedField) else value
        for field, value in zip(fields(model).values(), row, strict=True)
    ]
    return model.from_db(connection.alias, list(fields(model)), values)


def stored(row: models.Model, names: Sequence[str]) -> list[Any]:
    known = fields(type(row))
    return [known[name].get_prep_value(known[name].pre_save(row, True)) for name in names]


def insert(rows: Sequence[models.Model], names: Sequence[str], otherwise: str = "") -> None:
    """Of one model. `otherwise` is an ON CONFLICT clause."""
    marks = ", ".join([f"({', '.join(['%s'] * len(names))})"] * len(rows))
    statement = f"INSERT INTO {rows[0]._meta.db_table} ({', '.join(names)}) VALUES {marks} {otherwise}"
    run(statement, [value for row in rows for value in stored(row, names)])
