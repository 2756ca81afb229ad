"""Logs as JSON lines, with the ids that they are about and without anything that a customer wrote."""

import json
import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from chat.encryption import Unreadable

_about: ContextVar[dict[str, Any]] = ContextVar("about")
EXTRAS = ("case", "cases", "kind", "attempt", "ms")


@contextmanager
def about(**ids: Any) -> Iterator[None]:
    outer = _about.set(_about.get({}) | ids)
    try:
        yield
    finally:
        _about.reset(outer)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            **_about.get({}),
            **{name: getattr(record, name) for name in EXTRAS if hasattr(record, name)},
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An error's own words may quote the customer, and Celery repeats them in its message.
            line["error"] = str(error) if isinstance(error, Unreadable) else type(error).__name__
            line["traceback"] = "".join(traceback.format_tb(error.__traceback__))
            if record.name.startswith("celery"):
                line["message"] = line["message"].partition(":")[0]
        return json.dumps(line, default=str, ensure_ascii=False)
