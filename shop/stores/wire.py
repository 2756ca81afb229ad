"""HTTP to a store. Every way of getting no usable answer is `Unavailable`, with its cause."""

import base64
import hmac
import json
import time
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

import httpx
from django.db import connection

from agent.hosts import PublicOnly
from agent.ports.shop import Unavailable
from agent.text import clean

T = TypeVar("T")

TIMEOUT = 10
LARGEST_ANSWER = 32 * 2**20
LONGEST_PAUSE = 30  # seconds, for a job that no customer waits for
PAUSES = 8


class Unanswered(Unavailable):
    """The store may still be working on the request."""


class Throttled(Unavailable):
    pass


class Answer(NamedTuple):
    status: int
    headers: httpx.Headers
    data: Any  # None if it is not JSON


class Wire:
    def __init__(self, name: str, *, public_only: bool) -> None:
        self.name = name
        self._http = httpx.Client(timeout=TIMEOUT, transport=PublicOnly() if public_only else None)

    def send(self, method: str, url: str, **options: Any) -> Answer:
        if not connection.in_atomic_block:
            connection.close()  # back to the pool, since the store may take seconds
        body, deadline = bytearray(), time.monotonic() + TIMEOUT
        try:
            with self._http.stream(method, url, **options) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > LARGEST_ANSWER or time.monotonic() > deadline:
                        raise Unanswered(f"{self.name}'s answer was too long, or too slow")
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Unavailable(f"{self.name} cannot be reached: {error}") from None
        except httpx.HTTPError as error:
            raise Unanswered(f"{self.name} did not answer: {type(error).__name__}") from None
        status, wait = response.status_code, response.headers.get("Retry-After", "")
        if status == 429:
            raise Throttled(f"{self.name} asks us to slow down", float(wait) if wait.isdecimal() else 2)
        if status in (502, 503, 504):
            raise Unanswered(f"{self.name} is down or overloaded (status {status})")
        if response.is_redirect:
            there = httpx.URL(response.headers["Location"]).copy_with(query=None)
            raise Unavailable(f"{self.name} redirects to {there}. Give the store's own address")
        try:
            data = json.loads(body, parse_float=Decimal, object_hook=_cleaned)
        except (ValueError, RecursionError):
            data = None
        return Answer(status, response.headers, data)


def _cleaned(record: dict[str, Any]) -> dict[str, Any]:
    return {name: clean(value) if isinstance(value, str) else value for name, value in record.items()}


def patiently(call: Callable[[], T]) -> T:
    """Waits out the throttle. A turn never does: the runner comes back to it, and holds no worker."""
    for _ in range(PAUSES):
        try:
            return call()
        except Throttled as throttled:
            time.sleep(min(throttled.retry_after or 1, LONGEST_PAUSE))
    return call()


def signature(secret: str, body: bytes) -> str:
    return base64.b64encode(hmac.digest(secret.encode(), body, "sha256")).decode()


def is_signed(secret: str, body: bytes, given: str) -> bool:
    return bool(secret) and hmac.compare_digest(signature(secret, body).encode(), given.encode())
