"""What the jobs know of the tables, LangGraph's among them."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.apps import apps
from django.db.models import QuerySet

from chat.encryption import EncryptedField
from chat.models import Case

CHECKPOINT_TABLES = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")


class EncryptedColumn(NamedTuple):
    """An encrypted column."""

    table: str
    column: str
    key: tuple[str, ...]  # its table's primary key
    read: str = "{}"  # SQL from the column to the ciphertext
    write: str = "{}"  # ... and back


def sealed_columns() -> list[EncryptedColumn]:
    return [
        EncryptedColumn("checkpoint_blobs", "blob", ("thread_id", "checkpoint_ns", "channel", "version")),
        EncryptedColumn(
            "checkpoint_writes", "blob", ("thread_id", "checkpoint_ns", "checkpoint_id", "task_id", "idx")
        ),
        EncryptedColumn(
            "store",
            "value",
            ("prefix", "key"),
            read="decode({} ->> 'sealed', 'base64')",
            write="value || jsonb_build_object('sealed', encode({}, 'base64'))",
        ),
        *(
            EncryptedColumn(model._meta.db_table, str(field.column), (str(model._meta.pk.column),))
            for model in apps.get_models()
            for field in model._meta.fields
            if isinstance(field, EncryptedField)
        ),
    ]


def threads_of(*conversations: UUID, finished_cases_only: bool = False) -> list[str]:
    cases = Case.objects.filter(conversation__in=conversations)
    cases = cases.filter(current_step="") if finished_cases_only else cases
    return [
        *(f"{agent}-{key}" for key in conversations for agent in ("chat", "graph")),
        *(f"wf-{key}" for key in cases.values_list("pk", flat=True)),
    ]


def batches(rows: QuerySet[Any], size: int = 100) -> Iterator[list[Any]]:
    """Their keys, in flat memory and with no transaction held open."""
    keys = rows.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:size])
    while batch:
        yield batch
        batch = list(keys.filter(pk__gt=batch[-1])[:size])
