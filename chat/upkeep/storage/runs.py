"""The record of each job's runs, and the locks that keep jobs out of each other's way."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django import db
from django.utils import timezone

from chat.upkeep.storage.models import Run

MAX_PROBLEMS = 100


class JobRunning(Exception):
    pass


@contextmanager
def lock(name: str, *, wait: bool = True) -> Iterator[None]:
    """PostgreSQL frees it if the process is killed."""
    key = "(hashtext('storage'), hashtext(%s))"
    with db.connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock{key}", [name])
        if cursor.fetchone()[0] is False:
            raise JobRunning(f"Another job ({name}) is running. Try again when it has ended.")
    try:
        yield
    finally:
        with suppress(db.Error), db.connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_advisory_unlock{key}", [name])


@contextmanager
def recorded(job: Run.Job, **fields: Any) -> Iterator[Run]:
    with lock(job, wait=False):
        run = Run.objects.create(job=job, **fields)
        try:
            yield run
        except Exception as error:
            run.problems.insert(0, f"{type(error).__name__}: {error}".splitlines()[0])
            raise
        else:
            run.ended_at = timezone.now()
        finally:
            del run.problems[MAX_PROBLEMS:]
            with suppress(db.Error):
                run.save()


def last(job: Run.Job, **which: Any) -> Run | None:
    return Run.objects.filter(job=job, **which).order_by("-pk").first()
