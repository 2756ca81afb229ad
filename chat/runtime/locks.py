"""One owner at a time: a PostgreSQL advisory lock for each conversation.

It is held on the saver's own connection. So it is free the instant that a worker dies, and a worker that
has lost it can no longer write a checkpoint.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from uuid import UUID

import psycopg
from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

APPLICATION_NAME = "stillhere turn"
HEARTBEAT_SECONDS = 2
SILENCE_SECONDS = 8
# Celery's thread pool has no time limits. A turn that passes this gets no more heartbeats.
TURN_DEADLINE_SECONDS = 120
MODEL_WAITS = 5  # but a slow model may take its whole timeout this often in one turn

OWNERS = """
    FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND objsubid = 1 AND granted
      AND datname = current_database() AND application_name = %s
"""


def lock_key(conversation: UUID) -> int:
    return conversation.int >> 65


@dataclass(eq=False)
class Ownership:
    """A lock that this process holds, and keeps alive by heartbeats."""

    conn: psycopg.Connection[Any]
    in_use: AbstractContextManager[Any]  # whoever uses the connection holds this
    since: float = field(default_factory=time.monotonic)


_owned: set[Ownership] = set()


@contextmanager
def own(
    conversation: UUID, conn: psycopg.Connection[Any], in_use: AbstractContextManager[Any]
) -> Iterator[bool]:
    """False if someone else has it."""
    key = [lock_key(conversation)]
    if not conn.execute("SELECT 1 WHERE pg_try_advisory_lock(%s::bigint)", key).fetchone():
        yield False
        return
    ownership = Ownership(conn, in_use)
    _start_heartbeat()
    _owned.add(ownership)
    try:
        yield True
    finally:
        with in_use:
            _owned.discard(ownership)
            try:
                conn.execute("SELECT pg_advisory_unlock(%s::bigint)", key)
            except psycopg.Error:
                conn.close()  # it must not go back to the pool with the lock


@cache
def _start_heartbeat() -> None:
    threading.Thread(target=_beat, name="heartbeat", daemon=True).start()


def _beat() -> None:
    while True:
        time.sleep(HEARTBEAT_SECONDS)
        patience = MODEL_WAITS * settings.STILLHERE_MODEL_TIMEOUT if settings.STILLHERE_MODEL else 0
        for ownership in list(_owned):
            if time.monotonic() - ownership.since < max(TURN_DEADLINE_SECONDS, patience):
                with ownership.in_use, suppress(psycopg.Error):
                    if ownership in _owned:
                        ownership.conn.execute("SELECT 1")


def held_keys() -> set[int]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT classid::bigint << 32 | objid::bigint {OWNERS}", [APPLICATION_NAME])
        return {key for (key,) in cursor}


def end_silent_owners() -> None:
    """PostgreSQL's own timeouts miss a worker that freezes in the middle of a statement."""
    silent = "AND wait_event_type = 'Client' AND state_change < now() - make_interval(secs => %s)"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT pg_terminate_backend(pid) {OWNERS} {silent}", [APPLICATION_NAME, SILENCE_SECONDS]
        )
        if cursor.rowcount:
            logger.warning("Took %d conversations from workers that had gone silent", cursor.rowcount)
