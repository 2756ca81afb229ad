"""Moving a finished conversation's bulk to one file, and back.

Its own row stays, as do its cases, approvals and effects. So it can be found, counted and audited.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from chat.encryption import Unreadable, key_ring
from chat.files import store
from chat.models import Case, Conversation, Input
from chat.upkeep.storage import runs
from chat.upkeep.storage.litter import files_held
from chat.upkeep.storage.models import Run
from chat.upkeep.storage.tables import CHECKPOINT_TABLES, batches, sealed_columns, threads_of

FORMAT = 1
MOVED = {
    "chat_event": "conversation_id = %(id)s",
    "chat_input": """conversation_id = %(id)s AND state = 'done'
        AND id NOT IN (SELECT input_id FROM trace_intervention WHERE conversation_id = %(id)s)""",
    **dict.fromkeys(CHECKPOINT_TABLES, "thread_id = ANY(%(threads)s)"),
}

Rows = dict[str, list[dict[str, Any]]]  # by table


def finished() -> QuerySet[Conversation]:
    return Conversation.objects.filter(
        ~Exists(Case.objects.filter(conversation=OuterRef("pk")).exclude(current_step="")),
        ~Exists(Input.objects.filter(conversation=OuterRef("pk"), state=Input.State.PENDING)),
        updated_at__lt=timezone.now() - timedelta(days=settings.STILLHERE_ARCHIVE_DAYS),
        archive="",
        erased=False,  # no bulk is left, and no file may bear its name
        last_seq__gt=0,
        taken_over=False,
        wants_person_since=None,
        snoozed_until=None,
    )


def archive_finished() -> Run:
    with runs.recorded(Run.Job.ARCHIVE) as run:
        run.counts["conversations"] = 0
        for batch in batches(finished()):
            with files_held():
                for key in batch:
                    try:
                        run.counts["conversations"] += archive(key)
                    except Unreadable as error:
                        run.problems.append(f"Conversation {key} was left as it is: {error}")
        with files_held():
            return run


def archive(key: UUID) -> bool:
    """False if it has come to life meanwhile. No row is locked while the file is written."""
    standing, name = _standing(key), new_name(key)
    which: dict[str, Any] = {"id": key, "threads": threads_of(key)}
    rows: Rows = {}
    with connection.cursor() as cursor:
        for table, theirs in MOVED.items():
            cursor.execute(f"SELECT to_json(t) FROM {table} t WHERE {theirs}", which)
            rows[table] = [row for (row,) in cursor]
    # Encrypted once, as a whole: it compresses far better, and a new key has one thing to encrypt.
    _recode(rows, key_ring().open)
    store.write(name, json.dumps({"format": FORMAT, "conversation": str(key), "rows": rows}).encode())
    with transaction.atomic(), connection.cursor() as cursor:
        row = Conversation.objects.filter(pk=key)
        list(row.select_for_update(no_key=True).values_list("pk"))
        if _standing(key) != standing or not finished().filter(pk=key).exists():
            return False
        for table, theirs in MOVED.items():
            cursor.execute(f"DELETE FROM {table} WHERE {theirs}", which)
        row.update(archive=name)
        store.keep(name)
    return True


def new_name(key: UUID) -> str:
    return f"archives/{key.hex[:2]}/{key}-{uuid4().hex[:8]}"


@transaction.atomic
def reopen(key: UUID) -> bool:
    """Whether it was archived. Raises Unreadable, and then has changed nothing."""
    archived = Conversation.objects.filter(pk=key).exclude(archive="")
    if not (name := archived.select_for_update(no_key=True).values_list("archive", flat=True).first()):
        return False
    stored = json.loads(store.read(name))
    if (stored["format"], stored["conversation"]) != (FORMAT, str(key)):
        raise Unreadable(f"The file {name} is another conversation's, or was written by a later release.")
    _recode(stored["rows"], key_ring().seal)
    with connection.cursor() as cursor:
        for table in MOVED:
            if rows := stored["rows"][table]:
                # A column that has been added since takes its database default.
                present = connection.introspection.get_table_description(cursor, table)
                columns = ", ".join(f'"{column.name}"' for column in present if column.name in rows[0])
                source = f"json_populate_recordset(NULL::{table}, %s)"
                cursor.execute(
                    f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {source}", [json.dumps(rows)]
                )
    archived.update(archive="")
    store.discard(name)
    return True


def said_in(name: str) -> list[str]:
    """What customers and operators wrote, read without bringing it back."""
    events = json.loads(store.read(name))["rows"]["chat_event"]
    theirs = (event["text"] for event in events if event["author"] != "assistant")
    return [json.loads(bytes.fromhex(value.removeprefix("\\x"))) for value in theirs]


def _standing(key: UUID) -> object:
    """It changes with any input, and again when that is done."""
    newest = Input.objects.filter(conversation=key).order_by("-pk").values_list("pk", "state").first()
    return newest, Conversation.objects.filter(pk=key).values_list("last_seq", "archive").first()


def _recode(rows: Rows, change: Callable[[bytes], bytes]) -> None:
    for sealed in sealed_columns():
        for row in rows.get(sealed.table, []):
            if value := row.get(sealed.column):
                row[sealed.column] = "\\x" + change(bytes.fromhex(value.removeprefix("\\x"))).hex()
