"""A limit on a request's size. It wraps Django, which stores a whole body before a view can refuse it."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from django import db
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http import parse_cookie

from chat.realtime.hub import in_thread
from chat.web import limits

App = Callable[[Any, Any, Any], Awaitable[None]]


class TooLarge(Exception):
    pass


def with_body_limit(app: App) -> App:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        limit, received = limits.MAX_BODY_BYTES, 0

        async def counting() -> Any:
            nonlocal limit, received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                limit = await _most_for(scope)
            if received > limit:
                raise TooLarge
            return message

        try:
            await app(scope, counting, send)
        except TooLarge:
            unless = " until you sign in" if _is_console(scope) and limit == limits.MAX_BODY_BYTES else ""
            detail = f"The request is too large: the limit is {limit:,} bytes{unless}."
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})

    return limited


async def _most_for(scope: Any) -> int:
    is_an_upload = scope["path"].startswith("/api/") and scope["path"].endswith("/attachments")
    if is_an_upload or scope["path"] == "/store/webhook":
        return limits.MAX_FILE_BYTES + limits.MAX_BODY_BYTES
    if _is_console(scope) and await in_thread(_is_signed_in, scope):
        return limits.MAX_CONSOLE_BYTES
    return limits.MAX_BODY_BYTES


def _is_console(scope: Any) -> bool:
    return bool(scope["path"].startswith("/admin/"))


def _is_signed_in(scope: Any) -> bool:
    """Or anyone could fill the disk, a gigabyte at a time."""
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie").decode("latin-1")
    try:
        return SESSION_KEY in SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    except (db.Error, ValueError):
        return False
