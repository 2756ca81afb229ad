"""WooCommerce's REST API: signing in, paging, and what its errors mean."""

import secrets
import time
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote

from agent.ports.shop import Unavailable
from shop.stores.platform import Json
from shop.stores.wire import Answer, Wire, patiently, signature

PER_PAGE = 100


class Failure(Unavailable):
    """WooCommerce's own error, as against its web server's."""

    def __init__(self, answer: Answer) -> None:
        self.status, self.code = answer.status, str(answer.data["code"])
        self.said = str(answer.data.get("message"))[:300]
        cause = "does not accept the key, or it is not Read/Write" if self.status in (401, 403) else "failed"
        super().__init__(f"WooCommerce {cause}: {self.said}")


class Client:
    def __init__(self, url: str, key: str, secret: str, *, public_only: bool) -> None:
        self.url, self._key, self.secret = url.rstrip("/"), key, secret
        self._wire, self._takes_header = Wire("WooCommerce", public_only=public_only), True

    def send(self, method: str, path: str, body: Json | None = None, **query: Any) -> Answer:
        """A path is under wc/v3, unless it begins with wp/."""
        is_public = path.startswith("wp/")
        url = f"{self.url}/wp-json/{path if is_public else f'wc/v3/{path}'}"
        answer = self._try(method, url, body, query, None if is_public else self._takes_header)
        if answer.status == 401 and self._takes_header and not is_public:
            answer = self._try(method, url, body, query, False)  # some web servers drop the header
            self._takes_header = answer.status == 401
        if answer.status >= 400 and isinstance(answer.data, dict) and "code" in answer.data:
            raise Failure(answer)
        if answer.status >= 500:
            raise Unavailable(f"The WooCommerce site failed with status {answer.status}")
        if answer.status >= 400 or answer.data is None:
            raise Unavailable(
                f"There is no REST API at that address (status {answer.status}). Check that permalinks "
                "are not set to Plain, and that no firewall stands before /wp-json"
            )
        return answer

    def get(self, path: str, **query: Any) -> Any:
        return self.send("GET", path, **query).data

    def every(self, path: str, *, waits: bool = False, **query: Any) -> Iterator[Json]:
        page, pages = 0, 1
        while (page := page + 1) <= pages:
            fetch = partial(self.send, "GET", path, per_page=PER_PAGE, page=page, **query)
            answer = patiently(fetch) if waits else fetch()
            pages = int(answer.headers.get("X-WP-TotalPages", 1))
            yield from answer.data

    def _try(self, method: str, url: str, body: Json | None, query: Json, by_header: bool | None) -> Answer:
        if by_header is False:
            is_secure = url.startswith("https:")
            keys = {"consumer_key": self._key, "consumer_secret": self.secret}
            query = query | keys if is_secure else self._with_oauth(method, url, query)
        auth = (self._key, self.secret) if by_header else None
        return self._wire.send(method, url, json=body, params=query, auth=auth)

    def _with_oauth(self, method: str, url: str, query: Json) -> Json:
        """Over plain HTTP, as on a developer's machine, WooCommerce takes nothing else."""
        query = query | {
            "oauth_consumer_key": self._key,
            "oauth_nonce": secrets.token_hex(16),
            "oauth_signature_method": "HMAC-SHA256",
            "oauth_timestamp": int(time.time()),
        }
        escaped = partial(quote, safe="")
        pairs = "&".join(f"{escaped(name)}={escaped(str(value))}" for name, value in sorted(query.items()))
        signed = "&".join([method, escaped(url), escaped(pairs)])
        return query | {"oauth_signature": signature(f"{self.secret}&", signed.encode())}
