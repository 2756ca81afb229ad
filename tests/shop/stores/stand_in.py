"""What the stand-ins of both platforms share: a server, the books, and faults on request."""

import json
from collections import defaultdict
from contextlib import contextmanager
from datetime import UTC, datetime, time
from decimal import Decimal
from itertools import count
from threading import RLock
from typing import NamedTuple
from urllib.parse import parse_qsl

from tests.shop.remote_shop import serving

CENT = Decimal("0.01")


class Request(NamedTuple):
    method: str
    url: str
    path: str
    query: dict
    headers: dict  # as WSGI names them
    body: bytes


class Answer(Exception):
    """Raised, it is the response."""

    def __init__(self, status, data, headers=()):
        self.status, self.data, self.headers = status, data, dict(headers)


def now():
    return datetime.now(UTC)


def noon(day):
    return datetime.combine(day, time(12), UTC)


class StandIn:
    """`faults[operation]` lists what befalls its next calls: an `Answer`, "lost" or "500 after"."""

    def __init__(self, orders=(), products=()):
        self.orders, self.products, self.ids = {}, {}, count(1001)
        self.books, self.calls, self.faults, self.violations = [], [], defaultdict(list), []
        self.lock = RLock()
        for product in products:
            self.add_product(product)
        for order in orders:
            self.add_order(order)
            for refund in order["refunds"]:
                self.refund_by_hand(order["id"], refund["amount"])

    @contextmanager
    def running(self):
        with serving(self) as url:
            self.url = url.removesuffix("/stillhere")
            yield self
        assert self.violations == []

    def effects(self, *numbers):
        """What has really happened: "refund 12.00" is money that has left."""
        return [what for number, what in self.books if number in numbers or not numbers]

    def __call__(self, environ, start_response):
        path, body = environ["PATH_INFO"], environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
        query = dict(parse_qsl(environ["QUERY_STRING"], keep_blank_values=True))
        request = Request(
            environ["REQUEST_METHOD"], f"http://{environ['HTTP_HOST']}{path}", path, query, environ, body
        )
        if len(body) < int(environ.get("CONTENT_LENGTH") or 0):  # its sender was killed
            start_response("400 Cut short", [])
            return []
        with self.lock:
            self.calls.append(operation := self.operation_of(request))
            fault = self.faults[operation].pop(0) if self.faults[operation] else None
            try:
                answer = fault if isinstance(fault, Answer) else self.answer(request)
            except Answer as raised:
                answer = raised
            answer = Answer(500, "Internal Server Error") if fault == "500 after" else answer
            text = answer.data if isinstance(answer.data, str) else json.dumps(answer.data, default=str)
        content = text.encode()
        start_response(f"{answer.status} -", [("Content-Length", str(len(content))), *answer.headers.items()])
        return [content[:1] if fault == "lost" else content]
