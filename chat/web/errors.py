"""How the API and the websocket word what went wrong."""

from collections.abc import Iterable, Mapping
from typing import Any

DATABASE_DOWN = "The database is not answering, so nothing was saved. Please send it again shortly."
RETRY_SECONDS = 2


def describe(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's errors as one line."""

    def one(error: Mapping[str, Any]) -> str:
        where = error["loc"][-1] if error["loc"] else "body"
        message = str(error["msg"])
        return (
            f"{where} {message.removeprefix('Value error, ')}"
            if error["type"] == "value_error"
            else f"{where}: {message}"
        )

    return "; ".join(map(one, errors))
