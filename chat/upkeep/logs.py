"""Logs as JSON lines, with the ids that they are about and without anything that a customer wrote."""

import json
import logging
import traceback
from datetime import UTC, datetime

from chat.encryption import Unreadable
from chat.runtime import hooks

EXTRAS = ("case", "cases", "kind", "attempt", "ms")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            **({"conversation": conversation} if (conversation := hooks.running.get()) else {}),
            **{name: getattr(record, name) for name in EXTRAS if hasattr(record, name)},
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An error's own words may quote the customer, and Celery repeats them in its message.
            line["error"] = str(error) if isinstance(error, Unreadable) else type(error).__name__
            line["traceback"] = "".join(traceback.format_tb(error.__traceback__))
            if record.name.startswith("celery"):
                line["message"] = line["message"].partition(":")[0]
        return json.dumps(line, default=str, ensure_ascii=False)
