"""One snapshot of every table, with the files that it names. It needs no pg_dump of the server's version."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from chat.files.places import storage_at
from chat.models import Conversation, Litter
from chat.upkeep.storage import backup_file, runs
from chat.upkeep.storage.backup_file import Section
from chat.upkeep.storage.litter import files_held
from chat.upkeep.storage.models import Run
from chat.upkeep.storage.tables import CHECKPOINT_TABLES

IDS_LEFT_OUT = 10**8
COLUMNS = """
    SELECT attname FROM pg_attribute
    WHERE attrelid = quote_ident(%s)::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY attnum
"""


class CannotRestore(Exception):
    pass


def back_up(places: Sequence[str]) -> tuple[str, Run]:
    """The name that it has in each place, where it has been read back."""
    name = f"stillhere-{timezone.now():%Y%m%d-%H%M%S-%f}.backup"
    with runs.recorded(Run.Job.BACKUP) as run, tempfile.TemporaryFile(dir=settings.STILLHERE_HOME) as draft:
        with files_held(), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            backup_file.write(draft, _sections(cursor, run))
        run.counts["bytes"] = draft.tell()
        for storage in map(storage_at, places):
            draft.seek(0)
            with storage.open(storage.save(name, _Lent(draft))) as written:
                backup_file.verify(written)
    return name, run


class _Lent(File):
    def close(self) -> None:
        """S3's library closes what it has uploaded, and the next place needs it."""


def _sections(cursor: Any, run: Run) -> Iterator[Section]:
    tables = {}
    for table in _tables():
        cursor.execute(COLUMNS, [table])
        tables[table] = [name for (name,) in cursor.fetchall()]
    applied = sorted(MigrationExecutor(connection).loader.applied_migrations)
    # Sessions are signed with the secret key, and a session is a customer's way back to their case.
    about: dict[str, Any] = {"migrations": applied, "tables": tables, "secret_key": settings.SECRET_KEY}
    about["ids"] = {table: _last_id(cursor, table) for table in ("chat_event", "chat_input")}
    yield "about", [json.dumps(about).encode()]
    for name in _file_names():
        try:
            with default_storage.open(name) as file:
                yield f"file {name}", file.chunks()
        except FileNotFoundError:
            run.problems.append(f"The file {name} is missing or forbidden, so the backup is without it.")
    for table, columns in tables.items():
        with cursor.copy(f"COPY {_named(table, columns)} TO STDOUT") as rows:
            yield f"table {table}", rows


def _last_id(cursor: Any, table: str) -> int:
    cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
    return int(cursor.fetchone()[0] or 1)


def _tables() -> list[str]:
    djangos = connection.introspection.django_table_names(only_existing=True, include_views=False)
    return sorted([*djangos, *CHECKPOINT_TABLES, "store"])


def _named(table: str, columns: Iterable[str]) -> str:
    quoted = connection.ops.quote_name
    return f"{quoted(table)} ({', '.join(map(quoted, columns))})"


def _file_names() -> Iterator[str]:
    naming: list[tuple[Any, str]] = [(Conversation, "archive")]
    for model in apps.get_models():
        naming += [(model, field.name) for field in model._meta.fields if isinstance(field, models.FileField)]
    for model, name in naming:
        yield from model.objects.exclude(**{name: ""}).values_list(name, flat=True).iterator()


def restore(file: IO[bytes]) -> str:
    """All of it or none, in place of an unused installation's rows. Returns the backup's secret key."""
    backup_file.verify(file)
    sections = backup_file.read(file)
    about = json.loads(b"".join(next(sections)[1]))
    with files_held(), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute(f"TRUNCATE {', '.join(map(connection.ops.quote_name, _tables()))}")
        _migrate_back_to({(app, name) for app, name in about["migrations"]})
        for name, pieces in sections:
            kind, _, name = name.partition(" ")
            if kind == "file":
                _put_back(name, pieces)
            else:
                with cursor.copy(f"COPY {_named(name, about['tables'][name])} FROM STDIN") as rows:
                    for piece in pieces:
                        rows.write(piece)
        connection.check_constraints()
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models(True)):
            cursor.execute(statement)
        # Archives hold ids that no table shows. And an input since the backup may have lent its id to an
        # effect's key, which a remote shop remembers.
        for table, last in about["ids"].items():
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last + IDS_LEFT_OUT]
            )
        Litter.objects.all().delete()
    return str(about["secret_key"])


def _migrate_back_to(applied: set[tuple[str, str]]) -> None:
    """While the tables are empty. Once the rows are in, the migrations run forward over them."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if unknown := sorted(applied - set(graph.nodes)):
        raise CannotRestore(
            f"It was made by a later release, which has the migration {'.'.join(unknown[0])}."
        )
    plan = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    later = [(each, True) for each, _ in reversed(plan) if (each.app_label, each.name) not in applied]
    if later:
        executor.migrate([], plan=later)


def _put_back(name: str, pieces: Iterable[bytes]) -> None:
    # Names are never used twice, so a file that is there is this one.
    if not default_storage.exists(name):
        with tempfile.SpooledTemporaryFile(backup_file.FRAME_BYTES) as content:
            content.writelines(pieces)
            default_storage.save(name, File(content))
