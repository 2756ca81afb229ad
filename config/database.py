"""What a PostgreSQL session must be like, whether it is reached directly or through a pooler."""

from typing import Any
from weakref import WeakSet

import psycopg
from django.conf import settings

TIMEOUT = "idle_in_transaction_session_timeout"
SHARED_SESSIONS = "DATABASE_URL names a pooler that shares sessions, so two workers can hold one lock."
USE_SESSION_MODE = "Set its pool_mode to session, or name PostgreSQL itself."

_limited: WeakSet[psycopg.Connection[Any]] = WeakSet()


def limit_idle_transactions(connection: Any, **kwargs: Any) -> None:
    """So that a process which freezes inside a transaction loses its row locks.

    A statement, since PgBouncer refuses or drops a start-up option. The pool hands a session out many times.
    """
    session = connection.connection
    if session not in _limited and TIMEOUT not in connection.settings_dict["OPTIONS"].get("options", ""):
        with connection.wrap_database_errors:
            session.execute(f"SET {TIMEOUT} = '{settings.IDLE_IN_TRANSACTION}'")
        _limited.add(session)


def shares_sessions(url: str) -> bool:
    """A pooler in transaction mode lends an idle client's session to the next one that needs it."""
    ask = "SELECT pg_backend_pid()"
    with (
        psycopg.connect(url, autocommit=True, connect_timeout=5) as idle,
        psycopg.connect(url, connect_timeout=5) as busy,
    ):
        ours = idle.execute(ask).fetchone()
        return busy.execute(ask).fetchone() == ours or idle.execute(ask).fetchone() != ours
