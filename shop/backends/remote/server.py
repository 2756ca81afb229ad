"""The shop's side of the protocol, as a WSGI application over any `Shop`. Read it, then write your own.

STILLHERE_SHOP_SECRET=… python -m shop.backends.remote.server --port 8100
"""

import argparse
import hmac
import os
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from socketserver import ThreadingMixIn
from typing import Any
from urllib.parse import quote
from wsgiref.simple_server import WSGIServer, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from pydantic import validate_call
from pydantic_core import from_json, to_json

from agent.ports.shop import Refused, Shop, Unsupported
from shop.backends.remote.signature import is_fresh, sign
from shop.backends.sample import sample_shop

LARGEST_REQUEST = 256 * 1024

# The last part of the path: the port's method, and the field that holds its answer.
READS = {
    "order": ("order", "order"),
    "orders": ("orders_of", "orders"),
    "variants": ("variants", "products"),
    "categories": ("categories", "categories"),
    "products": ("products", "products"),
    "listings": ("listings", "products"),
}
EFFECTS = {
    "refund": ("refund", "refund"),
    "cancel": ("cancel", "settlement"),
    "change-items": ("change_items", "settlement"),
    "exchange": ("exchange", "settlement"),
    "change-address": ("change_address", "result"),
    "open-credit": ("open_credit", "reference"),
    "remove-items": ("remove_items", "settlement"),
    "compensate": ("compensate", "refund"),
    "replace": ("replace", "result"),
}


class ShopApplication:
    def __init__(self, shop: Shop, secret: str) -> None:
        self.secret = secret
        # The port's own annotations turn "12.50" into a Decimal, and reject what does not fit.
        self.operations: dict[str, tuple[Callable[..., object], str]] = {
            name: (validate_call(getattr(shop, method)), field)
            for name, (method, field) in (READS | EFFECTS).items()
            if hasattr(shop, method)
            if hasattr(shop, method)
        }

    def __call__(self, request: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        status, answer = self.answer(request)
        start_response(f"{status} {HTTPStatus(status).phrase}", [("Content-Type", "application/json")])
        return [to_json(answer)]

    def answer(self, request: WSGIEnvironment) -> tuple[int, dict[str, Any]]:
        length = request.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or int(length) > LARGEST_REQUEST:
            return 413, {"detail": f"Send a Content-Length of at most {LARGEST_REQUEST}."}
        body = request["wsgi.input"].read(int(length))
        path = quote(request.get("SCRIPT_NAME", "") + request["PATH_INFO"], encoding="latin-1")
        key, name = request.get("HTTP_IDEMPOTENCY_KEY", ""), path.rpartition("/")[2]

        timestamp = request.get("HTTP_STILLHERE_TIMESTAMP", "")
        expected = sign(self.secret, timestamp, request["REQUEST_METHOD"], path, key, body)
        given = request.get("HTTP_STILLHERE_SIGNATURE", "")
        if not (hmac.compare_digest(given.encode(), expected.encode()) and is_fresh(timestamp)):
            return 401, {"detail": "The signature is wrong or too old."}
        if request["REQUEST_METHOD"] != "POST" or name not in self.operations:
            return 404, {"detail": "There is no such operation."}
        if name in EFFECTS and not key:
            return 400, {"detail": "An effect needs an Idempotency-Key."}

        operation, field = self.operations[name]
        try:
            return 200, {field: operation(*([key] if name in EFFECTS else []), **from_json(body))}
        except Unsupported:
            return 501, {"detail": f"This shop cannot {name}."}
        except Refused as refusal:
            return 409, {"reason": refusal.reason}
        except (ValueError, TypeError):
            return 400, {"detail": f"The body does not fit {name}."}


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve a demo shop, kept in memory, on this machine only.")
    parser.add_argument("--port", type=int, default=8100)
    port = parser.parse_args().port
    if not (secret := os.environ.get("STILLHERE_SHOP_SECRET")):
        parser.error("set STILLHERE_SHOP_SECRET, to the same value as for Stillhere")
    shop = sample_shop()
    with make_server("127.0.0.1", port, ShopApplication(shop, secret), Server) as server:
        print(f"STILLHERE_SHOP_URL=http://127.0.0.1:{server.server_port}", flush=True)
        for order in shop.orders.values():
            print(f"Demo order {order['id']} of {order['email']} is {order['status']}", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    main()
