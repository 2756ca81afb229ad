"""Checking the key ring at start, and moving everything to its first key while the product runs."""

from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import default_storage
from django.db import connection, transaction

from chat.desk import words
from chat.encryption import NAME_BYTES, Unreadable, key_ring
from chat.files import store
from chat.files.places import file_errors
from chat.models import Conversation
from chat.models.secrets import digest_key
from chat.upkeep.storage import archives, runs
from chat.upkeep.storage.litter import files_held
from chat.upkeep.storage.models import KeyInUse, Run
from chat.upkeep.storage.tables import EncryptedColumn, batches, sealed_columns
from chat.web.attachments.models import Attachment

BATCH = 500


def check() -> None:
    """Every process calls it before it starts, and so notes the key that it will encrypt with."""
    ring = key_ring()
    in_use = set(KeyInUse.objects.values_list("name", flat=True))
    if missing := in_use - {name.hex() for name in ring.ciphers}:
        raise ImproperlyConfigured(
            f"The database is encrypted with the key {min(missing)}, which is not in the key ring. "
            "Put it back in STILLHERE_KEYS, or else in the home's secrets/keys."
        )
    KeyInUse.objects.get_or_create(name=ring.first.hex())
    digest_key()


def encrypt_again() -> Run:
    """Until a pass finds nothing: a value that was sealed before the keys changed may commit after."""
    check()
    with runs.recorded(Run.Job.ROTATE) as run:
        run.counts = {"values": 0, "files": 0}
        while True:
            before, run.problems = dict(run.counts), []
            for sealed in sealed_columns():
                run.counts["values"] += _column(sealed, run.problems)
            run.counts["values"] += words.hash_again(run.problems)
            run.counts["files"] += _files(run.problems)
            if run.counts == before:
                break
        if not run.problems:
            KeyInUse.objects.exclude(name=key_ring().first.hex()).delete()
    return run


def _column(sealed: EncryptedColumn, problems: list[str]) -> int:
    ring, changed = key_ring(), 0
    key, value = ", ".join(sealed.key), sealed.read.format(f'"{sealed.column}"')
    marks = ", ".join(["%s"] * len(sealed.key))
    # Conditional, so that it never undoes a write that came between.
    update = f"""
        UPDATE {sealed.table} SET "{sealed.column}" = {sealed.write.format("%s")}
        WHERE ({key}) = ({marks}) AND {value} = %s
    """
    last: list[Any] = []
    with connection.cursor() as cursor:
        while True:
            cursor.execute(
                f"""SELECT {key}, {value} FROM {sealed.table}
                WHERE substring({value} FOR {NAME_BYTES}) <> %s {f"AND ({key}) > ({marks})" if last else ""}
                ORDER BY {key} LIMIT {BATCH}""",
                [ring.first, *last],
            )
            if not (rows := cursor.fetchall()):
                return changed
            # Each commits alone, so that it holds no lock while it waits for another.
            for *last, old in rows:
                try:
                    cursor.execute(update, [ring.seal(ring.open(bytes(old))), *last, old])
                    changed += 1
                except Unreadable as error:
                    problems.append(f"Cannot read {sealed.table} {'/'.join(map(str, last))}: {error}.")


def _files(problems: list[str]) -> int:
    changed = 0
    for model, field, key, name in _named_files():
        try:
            if not _is_under_first_key(name):
                with files_held():
                    new = archives.new_name(key) if field == "archive" else _sibling(name)
                    store.write(new, store.read(name))
                    with transaction.atomic():
                        if model.objects.filter(pk=key, **{field: name}).update(**{field: new}):
                            store.keep(new)
                            store.discard(name)
                changed += 1
        except Unreadable as error:
            if model.objects.filter(pk=key, **{field: name}).exists():
                problems.append(str(error))
    return changed


def _named_files() -> Iterator[tuple[Any, str, Any, str]]:
    for model, field in ((Attachment, "file"), (Conversation, "archive")):
        rows = model._default_manager.exclude(**{field: ""})
        for batch in batches(rows, BATCH):
            for key, name in rows.filter(pk__in=batch).values_list("pk", field):
                yield model, field, key, name


def _is_under_first_key(name: str) -> bool:
    try:
        with default_storage.open(name) as file:
            return bool(file.read(NAME_BYTES) == key_ring().first)
    except file_errors():
        return False  # and reading it says why


def _sibling(name: str) -> str:
    return f"{name.partition('.')[0]}.{uuid4().hex[:8]}"
