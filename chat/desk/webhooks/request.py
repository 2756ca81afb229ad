"""One signed request, as Standard Webhooks describes it."""

import asyncio
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import NamedTuple

import httpx
from django.conf import settings
from standardwebhooks import Webhook

TIMEOUT_SECONDS = 15

_tls = cache(httpx.create_ssl_context)


class Answer(NamedTuple):
    status: int | None = None
    retry_after: float = 0
    error: str = ""  # only its kind: a message might quote the URL


def post(url: str, webhook_id: str, body: str) -> Answer:
    now = datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Stillhere",
        "webhook-id": webhook_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(settings.STILLHERE_WEBHOOK_SECRET).sign(webhook_id, now, body),
    }
    try:
        # httpx times each read and not their sum, so an endpoint that trickles would hold the thread.
        return asyncio.run(asyncio.wait_for(_request(url, headers, body), TIMEOUT_SECONDS))
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        return Answer(error=type(error).__name__)


async def _request(url: str, headers: dict[str, str], body: str) -> Answer:
    """The answer's body is never read."""
    async with (
        httpx.AsyncClient(verify=_tls(), follow_redirects=False, timeout=None) as http,
        http.stream("POST", url, headers=headers, content=body) as response,
    ):
        return Answer(response.status_code, _seconds(response.headers.get("Retry-After", "")))


def _seconds(retry_after: str) -> float:
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    try:
        when = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
