import json
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal
from email.utils import parsedate_to_datetime
from urllib.parse import quote

import httpx

from agent.emails import canonical_email
from agent.ports.shop import (
    Order,
    Product,
    Refund,
    Refusal,
    Refused,
    Settlement,
    Swap,
    Unavailable,
    Units,
    Unsupported,
)
from agent.text import clean
from shop.backends.remote import answers
from shop.backends.remote.signature import sign
from shop.catalogue import MOST_ORDERS, MOST_PRODUCTS, could_exist, order_key, search_words

LARGEST_ANSWER = 4 * 1024 * 1024
LONGEST_WAIT = 24 * 3600
OPTIONAL = ("listings", "remove-items", "compensate", "replace")


class RemoteShop:
    """Asks once and never sleeps: after `Unavailable`, the runner retries durably and holds no worker."""

    def __init__(self, url: str, secret: str, timeout: float = 10) -> None:
        base = httpx.URL(url)
        if base.scheme not in ("http", "https") or not base.host or base.query:
            raise ValueError("The shop's URL must start with http:// or https://, and have no query.")
        if not secret:
            raise ValueError("A remote shop needs a secret to sign its requests: set STILLHERE_SHOP_SECRET.")
        self._secret, self._timeout = secret, timeout
        self._http = httpx.Client(
            base_url=base,
            timeout=timeout,
            follow_redirects=False,
            # Uncompressed, so that the size limit bounds memory too.
            headers={"Content-Type": "application/json", "Accept-Encoding": "identity"},
        )

    def close(self) -> None:
        self._http.close()

    def order(self, order_id: str) -> Order | None:
        if not could_exist(order_id) or not order_key(order_id):
            return None
        order = answers.read(self._post("order", order_id=order_key(order_id)), "order", answers.ORDER)
        if order and order_key(order["id"]) != order_key(order_id):
            raise Unavailable("The shop answered with another order than the one asked for")
        return order

    def orders_of(self, email: str) -> list[Order]:
        if not could_exist(email):
            return []
        email = canonical_email(email)
        orders = answers.read(self._post("orders", email=email), "orders", answers.ORDERS)
        if any(order["email"] != email for order in orders):
            raise Unavailable("The shop answered with another customer's order")
        return sorted(orders, key=lambda order: order["placed_on"], reverse=True)[:MOST_ORDERS]

    def variants(self, sku: str) -> list[Product]:
        if not could_exist(sku):
            return []
        return answers.read(self._post("variants", sku=sku), "products", answers.PRODUCTS)

    def categories(self) -> list[str]:
        return answers.read(self._post("categories"), "categories", answers.CATEGORIES)

    def products(
        self, *, category: str = "", words: Sequence[str] = (), max_price: Decimal | None = None
    ) -> list[Product]:
        if (category and not could_exist(category)) or (words and not search_words(words)):
            return []
        body = self._post("products", category=category, words=search_words(words), max_price=max_price)
        return [
            product
            for product in answers.read(body, "products", answers.PRODUCTS)
            if product["stock"] and (max_price is None or product["price"] <= max_price)
        ][:MOST_PRODUCTS]

    def listings(
        self,
        *,
        category: str = "",
        words: Sequence[str] = (),
        max_price: Decimal | None = None,
        cheapest_first: bool = False,
        offset: int = 0,
    ) -> list[Product]:
        if (category and not could_exist(category)) or (words and not search_words(words)):
            return []
        query = {"category": category, "words": search_words(words), "max_price": max_price}
        try:
            body = self._post("listings", "", **query, cheapest_first=cheapest_first, offset=offset)
        except Unavailable as error:
            # Shops refuse an unknown operation in many ways. One that is down will fail `products` too.
            raise Unsupported from error
        return answers.read(body, "products", answers.PRODUCTS)[:MOST_PRODUCTS]

    def refund(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        body = self._effect("refund", key, order_id, units=units, amount=amount, reason=clean(reason))
        return answers.read(body, "refund", answers.REFUND)

    def cancel(self, key: str, order_id: str, amount: Decimal, reason: str) -> Settlement:
        body = self._effect("cancel", key, order_id, amount=amount, reason=clean(reason))
        return answers.read(body, "settlement", answers.SETTLEMENT)

    def change_items(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        body = self._effect("change-items", key, order_id, swaps=swaps, difference=difference)
        return answers.read(body, "settlement", answers.SETTLEMENT)

    def exchange(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        body = self._effect("exchange", key, order_id, swaps=swaps, difference=difference)
        return answers.read(body, "settlement", answers.SETTLEMENT)

    def change_address(self, key: str, order_id: str, address: str) -> None:
        # Read, though it holds nothing: some proxy's page with status 200 must not pass for success.
        body = self._effect("change-address", key, order_id, address=clean(address))
        answers.read(body, "result", answers.NOTHING)

    def open_credit(self, key: str, email: str, amount: Decimal, currency: str, months: int) -> str:
        body = self._post("open-credit", key, email=email, amount=amount, currency=currency, months=months)
        return answers.read(body, "reference", answers.REFERENCE)

    def remove_items(self, key: str, order_id: str, units: list[Units], amount: Decimal) -> Settlement:
        body = self._effect("remove-items", key, order_id, units=units, amount=amount)
        return answers.read(body, "settlement", answers.SETTLEMENT)

    def compensate(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        body = self._effect("compensate", key, order_id, units=units, amount=amount, reason=clean(reason))
        return answers.read(body, "refund", answers.REFUND)

    def replace(self, key: str, order_id: str, units: list[Units], reason: str) -> None:
        body = self._effect("replace", key, order_id, units=units, reason=clean(reason))
        answers.read(body, "result", answers.NOTHING)

    def _effect(self, operation: str, key: str, order_id: str, **fields: object) -> bytes:
        if not could_exist(order_id):
            raise Refused("unknown_order")
        return self._post(operation, key, order_id=order_id, **fields)

    def _post(self, operation: str, key: str = "", **fields: object) -> bytes:
        status, headers, body = self._send(self._signed(operation, key, fields))
        if status in (200, 201):
            return body
        if operation in OPTIONAL and status in (404, 405, 501):
            raise Unsupported
        retry_after = _seconds(headers.get("Retry-After", ""))
        # With Retry-After, a 409 means that the first try with this key is still running, and may yet pay.
        if key and status in (409, 422) and retry_after is None:
            raise Refused(_refusal(body))
        raise Unavailable(f"The shop answered {operation} with status {status}", retry_after)

    def _signed(self, operation: str, key: str, fields: dict[str, object]) -> httpx.Request:
        body = json.dumps(fields, default="{:f}".format).encode()
        request = self._http.build_request("POST", operation, content=body)
        timestamp, key = str(int(time.time())), quote(key, safe=":/")
        if key:
            request.headers["Idempotency-Key"] = key
        request.headers["Stillhere-Timestamp"] = timestamp
        request.headers["Stillhere-Signature"] = sign(
            self._secret, timestamp, request.method, request.url.raw_path.decode(), key, body
        )
        return request

    def _send(self, request: httpx.Request) -> tuple[int, httpx.Headers, bytes]:
        deadline, body = time.monotonic() + self._timeout, bytearray()
        try:
            response = self._http.send(request, stream=True)
            try:
                for chunk in response.iter_raw():
                    body += chunk
                    if len(body) > LARGEST_ANSWER:
                        raise Unavailable(f"The shop's answer is larger than {LARGEST_ANSWER:,} bytes")
                    if time.monotonic() > deadline:  # httpx times each read, not their sum
                        raise Unavailable("The shop's answer took too long")
            finally:
                response.close()
        except httpx.HTTPError as error:
            raise Unavailable(f"The shop did not answer: {type(error).__name__}") from error
        return response.status_code, response.headers, bytes(body)


def _refusal(body: bytes) -> Refusal:
    try:
        return answers.read(body, "reason", answers.REFUSAL)
    except Unavailable:
        return "wrong_status"


def _seconds(retry_after: str) -> float | None:
    if retry_after.isascii() and retry_after.isdigit():
        return min(float(retry_after), LONGEST_WAIT)
    try:
        when = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return None
    wait = when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)
    return min(max(wait.total_seconds(), 0), LONGEST_WAIT)
