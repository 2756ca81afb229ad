"""How the API and the websocket word what went wrong."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

DATABASE_DOWN = "The database is not answering, so nothing was saved. Please send it again shortly."
RETRY_SECONDS = 2
MOST_NAMED, LONGEST_NAME = 5, 60


def describe(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's errors as one line, which stays short however many there are."""

    def one(error: Mapping[str, Any]) -> str:
        names = [name for name in error["loc"] if isinstance(name, str) and name != "[key]"]
        where = names[-1][:LONGEST_NAME] if names else "body"
        message = str(error["msg"])
        return (
            f"{where} {message.removeprefix('Value error, ')}"
            if error["type"] == "value_error"
            else f"{where}: {message}"
        )

    return "; ".join(dict.fromkeys(map(one, islice(errors, MOST_NAMED))))
