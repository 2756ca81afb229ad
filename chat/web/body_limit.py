"""A limit on a request's size. It wraps Django, which stores a whole body before a view can refuse it."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

App = Callable[[Any, Any, Any], Awaitable[None]]


class TooLarge(Exception):
    pass


def with_body_limit(app: App, limit_for: Callable[[str], int]) -> App:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        limit, received = limit_for(scope["path"]), 0

        async def counting() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise TooLarge
            return message

        try:
            await app(scope, counting, send)
        except TooLarge:
            body = json.dumps({"detail": f"The request is too large: the limit is {limit:,} bytes."}).encode()
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": body})

    return limited
