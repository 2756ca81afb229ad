"""Shopify, through its Admin GraphQL API."""

import json
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any

from agent.emails import same_email
from agent.ports.shop import Address, Order, Unavailable
from shop.catalogue import order_key
from shop.imports.limits import UNCOUNTED_STOCK
from shop.imports.records import ProductRecord
from shop.stores import chores
from shop.stores.platform import Json, Outcome, Plan, Variant
from shop.stores.shopify import effects, orders
from shop.stores.shopify.client import Client, number_of
from shop.stores.wire import is_signed, patiently

NEEDED_SCOPES = ("write_orders", "write_order_edits", "write_returns", "read_products")
DAYS_WITHOUT_ALL_ORDERS = 60
MOST_SEARCHED = 50
TOPICS = (
    "PRODUCTS_CREATE",
    "PRODUCTS_UPDATE",
    "PRODUCTS_DELETE",
    "ORDER_TRANSACTIONS_CREATE",
    "REFUNDS_CREATE",
)


class Shopify:
    name = "Shopify"
    has_begun = staticmethod(effects.has_begun)
    outcome = staticmethod(effects.outcome)

    def __init__(self, *credentials: str, public_only: bool = False) -> None:
        self.client = Client(*credentials, public_only=public_only)
        self._scopes: set[str] = set()

    def find(self, number: str) -> Json | None:
        found = (raw for raw in self._search("name", number, 2) if order_key(raw["name"]) == number)
        return next(map(self._with_all_lines, found), None)

    def find_by_email(self, email: str, most: int) -> list[Json]:
        found = (raw for raw in self._search("email", email, 5) if same_email(raw["email"] or "", email))
        return list(map(self._with_all_lines, islice(found, most)))

    def days_in_view(self) -> int | None:
        return None if "read_all_orders" in self._scopes else DAYS_WITHOUT_ALL_ORDERS

    def as_order(self, raw: Json) -> tuple[Order, dict[str, str]]:
        return orders.as_order(raw, self.client.url)

    def carry_out(
        self, raw: Json, plan: Plan, address: Address | None, writing: Callable[[], None]
    ) -> Outcome:
        effect = effects.Effect(self.client, raw, plan, writing)
        effect.move(address) if address else getattr(effect, plan.kind)()
        return self.outcome(raw, plan)

    def variants(self, product: str = "") -> Iterator[Variant]:
        for page in self._pages(
            "Variants", "productVariants", query=f"product_id:{product}" if product else None
        ):
            for node in page["productVariants"]["nodes"]:
                if product in ("", own := number_of(node["product"]["id"])):
                    yield Variant(number_of(node["id"]), own, _record(node, page["shop"]["currencyCode"]))

    def pages(self) -> Iterator[tuple[str, str]]:
        for policy in patiently(partial(self.client.ask, "Policies"))["shop"]["shopPolicies"]:
            yield policy["title"], policy["body"]
        for page in self._pages("Pages", "pages"):
            yield from ((one["title"], one["body"]) for one in page["pages"]["nodes"] if one["isPublished"])

    def subscribe(self, url: str) -> str:
        if not self.client.secret:
            return "none, since there is no client secret to check them with"
        known = {
            one["topic"] for one in self.client.ask("Webhooks", uri=url)["webhookSubscriptions"]["nodes"]
        }
        for topic in sorted(set(TOPICS) - known):
            self.client.change("Subscribe", topic=topic, uri=url)
        return f"{len(TOPICS)} topics"

    def news_in(self, headers: Mapping[str, str], body: bytes) -> list[str] | None:
        if not is_signed(self.client.secret, body, headers.get("X-Shopify-Hmac-SHA256", "")):
            return None
        if headers.get("X-Shopify-Topic", "").startswith("products/"):
            return [f"{chores.PRODUCT}{int(json.loads(body)['id'])}"]
        return ["refunds"]

    def check(self) -> str:
        store = self.client.ask("Store")
        self._note_scopes(store)
        # A scope to write includes reading.
        if lacking := [s for s in NEEDED_SCOPES if not {s, s.replace("read_", "write_")} & self._scopes]:
            raise Unavailable(f"The Shopify app lacks these scopes: {', '.join(lacking)}")
        for raw in self.client.ask("Orders", query="", first=1)["orders"]["nodes"]:
            self.as_order(raw)
        next(self.variants(), None)
        limit = " Without read_all_orders it sees only the last 60 days' orders." * bool(self.days_in_view())
        return f"{store['shop']['name']} ({store['shop']['currencyCode']}) answers.{limit}"

    def _search(self, field: str, value: str, first: int) -> Iterator[Json]:
        """It is a search, which also finds what is only like the value. Larger pages cost over the limit."""
        query, after = f"{field}:{json.dumps(value, ensure_ascii=False)}", None
        for _ in range(MOST_SEARCHED // first):
            page = self.client.ask("Orders", query=query, first=first, after=after)
            self._note_scopes(page)
            yield from page["orders"]["nodes"]
            if not (after := _next(page["orders"])):
                return

    def _with_all_lines(self, raw: Json) -> Json:
        lines = raw["lineItems"]
        while after := _next(lines):
            more = self.client.ask("MoreLines", id=raw["id"], after=after)["order"]["lineItems"]
            lines.update(nodes=lines["nodes"] + more["nodes"], pageInfo=more["pageInfo"])
        return raw

    def _note_scopes(self, answer: Json) -> None:
        self._scopes = {scope["handle"] for scope in answer["currentAppInstallation"]["accessScopes"]}

    def _pages(self, operation: str, field: str, **variables: Any) -> Iterator[Json]:
        after = None
        while True:
            yield (page := patiently(partial(self.client.ask, operation, after=after, **variables)))
            if not (after := _next(page[field])):
                return


def _next(connection: Json) -> str | None:
    return connection["pageInfo"]["endCursor"] if connection["pageInfo"]["hasNextPage"] else None


def _record(variant: Json, currency: str) -> ProductRecord:
    product, counted = variant["product"], max(variant["inventoryQuantity"] or 0, 0)
    is_on_sale = variant["availableForSale"] and product["status"] in ("ACTIVE", "UNLISTED")
    image = ((product["featuredMedia"] or {}).get("preview") or {}).get("image") or {}
    return ProductRecord(
        sku=variant["sku"] or "",
        name=product["title"],
        family=product["handle"],
        category=product["productType"],
        price=Decimal(variant["price"]),
        currency=currency,
        stock=(counted or UNCOUNTED_STOCK) if is_on_sale else 0,
        attributes={"vendor": product["vendor"], **orders.options_of(variant)},
        url=product["onlineStoreUrl"],
        image=image.get("url"),
        listed=product["status"] == "ACTIVE",
        shown_in_its_shop=("vendor", *orders.options_of(variant)),
    )
