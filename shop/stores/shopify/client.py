"""Shopify's Admin GraphQL API: signing in, one operation at a time, and what its errors mean."""

import re
import time
from functools import cache
from pathlib import Path
from typing import Any

from agent.ports.shop import Unavailable
from shop.stores.platform import CannotDo, Json
from shop.stores.wire import Answer, Throttled, Wire

VERSION = "2026-10"
RENEW_EARLY = 300  # seconds
CAUSES = {
    401: "Shopify does not accept the token. It may have expired, or the app was uninstalled",
    402: "Shopify has frozen this store until its bill is paid",
    403: "Shopify refuses this app. Check its scopes, and that it is installed",
    404: "Shopify has no store at that address. Give the one that ends in myshopify.com",
    423: "Shopify has locked this store",
}


@cache
def document(name: str) -> str:
    """That definition in operations.graphql, with the fragments that it uses."""
    source = Path(__file__).with_name("operations.graphql").read_text()
    definitions = {text.split()[1].partition("(")[0]: text for text in re.split(r"\n(?=[qmf])", source)[1:]}
    names = [name]
    for each in names:
        names += sorted(set(re.findall(r"\.\.\.(\w+)", definitions[each])) - set(names))
    return "\n".join(definitions[each].strip() for each in names)


def number_of(gid: str) -> str:
    return gid.rpartition("/")[2]


class Client:
    def __init__(self, url: str, token: str, client_id: str, secret: str, *, public_only: bool) -> None:
        self.url, self.secret, self._client_id = url.rstrip("/"), secret, client_id
        self._wire, self._token = Wire("Shopify", public_only=public_only), token
        self._is_fixed, self._good_until = bool(token), 0.0

    def ask(self, operation: str, **variables: Any) -> Json:
        body = {"query": document(operation), "operationName": operation, "variables": variables}
        answer = self._post(body)
        if answer.status == 401 and not self._is_fixed:
            self._good_until = 0
            answer = self._post(body)
        if answer.status != 200 or not isinstance(answer.data, dict):
            raise Unavailable(CAUSES.get(answer.status, f"Shopify failed with status {answer.status}"))
        if errors := answer.data.get("errors"):
            raise _error(errors, answer.data.get("extensions") or {})
        return dict(answer.data["data"])

    def change(self, operation: str, **variables: Any) -> Json:
        [payload] = self.ask(operation, **variables).values()
        if refusals := payload["userErrors"]:
            raise CannotDo(f"Shopify: {' '.join(refusal['message'] for refusal in refusals)}")
        return dict(payload)

    def _post(self, body: Json) -> Answer:
        if not self._is_fixed and time.monotonic() >= self._good_until:
            self._sign_in()
        url, headers = f"{self.url}/admin/api/{VERSION}/graphql.json", {"X-Shopify-Access-Token": self._token}
        return self._wire.send("POST", url, json=body, headers=headers)

    def _sign_in(self) -> None:
        form = {
            "grant_type": "client_credentials",
            "client_id": self._client_id,
            "client_secret": self.secret,
        }
        answer = self._wire.send("POST", f"{self.url}/admin/oauth/access_token", data=form)
        if not isinstance(answer.data, dict) or "access_token" not in answer.data:
            refused = "Shopify does not accept the client ID and secret. Is the app installed on this store?"
            raise Unavailable(refused if answer.status in (400, 401) else CAUSES.get(answer.status, refused))
        self._token = answer.data["access_token"]
        self._good_until = time.monotonic() + int(answer.data.get("expires_in", 86399)) - RENEW_EARLY


def _error(errors: Any, extensions: Json) -> Unavailable:
    """They come with status 200, and may come beside a part of the data, which is then of no use."""
    first = errors[0] if isinstance(errors, list) else {"message": errors}
    code, message = (first.get("extensions") or {}).get("code"), str(first.get("message"))[:300]
    if code == "THROTTLED":
        cost = extensions.get("cost") or {}
        bucket = cost.get("throttleStatus") or {}
        short = float(cost.get("requestedQueryCost", 100) - bucket.get("currentlyAvailable", 0))
        return Throttled(
            "Shopify asks us to slow down", max(short / float(bucket.get("restoreRate") or 50), 0)
        )
    if code == "ACCESS_DENIED":
        return Unavailable(f"The Shopify app lacks a scope, or access to protected customer data: {message}")
    return Unavailable(f"Shopify failed: {message}")
