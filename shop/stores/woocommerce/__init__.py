"""WooCommerce, through version 3 of its REST API."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from html import unescape
from itertools import islice

from agent.emails import same_email
from agent.ports.shop import Address, Order
from shop.catalogue import order_key
from shop.imports.limits import UNCOUNTED_STOCK
from shop.imports.records import ProductRecord
from shop.stores import chores
from shop.stores.platform import Json, Outcome, Plan, Variant
from shop.stores.wire import is_signed, signature
from shop.stores.woocommerce import effects, orders
from shop.stores.woocommerce.client import Client, Failure

MOST_SEARCHED = 500
TOPICS = ("product.created", "product.updated", "product.deleted")


class WooCommerce:
    name = "WooCommerce"
    has_begun = staticmethod(effects.has_begun)
    outcome = staticmethod(effects.outcome)

    def __init__(self, *credentials: str, public_only: bool = False) -> None:
        self.client = Client(*credentials, public_only=public_only)
        self._webhook_secret = signature(self.client.secret, b"webhooks")
        self._has_fulfillments = True  # until the site says otherwise
        self._currency = ""

    def find(self, number: str) -> Json | None:
        """A plugin can make an order's number differ from its id."""
        by_id = self._one(f"orders/{number}") if re.fullmatch("[0-9]{1,18}", number) else None
        found = iter([by_id]) if by_id and order_key(str(by_id["number"])) == number else self._search(number)
        exact = (raw for raw in found if order_key(str(raw["number"])) == number)
        raw = next((raw for raw in exact if raw["status"] not in orders.NOT_ORDERS), None)
        return self._with_parcels(self._with_refunds(raw)) if raw else None

    def find_by_email(self, email: str, most: int) -> list[Json]:
        """The search also matches parts of other emails, of addresses and of items' names."""
        found = (raw for raw in self._search(email) if same_email(raw["billing"]["email"] or "", email))
        return list(
            map(self._with_refunds, islice((r for r in found if r["status"] not in orders.NOT_ORDERS), most))
        )

    def days_in_view(self) -> None:
        return None

    def as_order(self, raw: Json) -> tuple[Order, dict[str, str]]:
        return orders.as_order(raw, self.client.url)

    def carry_out(
        self, raw: Json, plan: Plan, address: Address | None, writing: Callable[[], None]
    ) -> Outcome:
        effect = effects.Effect(self.client, raw, plan, writing)
        effect.move(address) if address else getattr(effect, plan.kind)()
        return self.outcome(raw, plan)

    def variants(self, product: str = "") -> Iterator[Variant]:
        if not (product and self._currency):
            self._currency = self.client.get("data/currencies/current")["code"]
        wanted = filter(None, [self._one(f"products/{product}")]) if product else self._published("products")
        for parent in (one for one in wanted if one["status"] == "publish" and one["type"] != "variation"):
            has_variations = parent["type"].startswith("variable")
            for own in self._published(f"products/{parent['id']}/variations") if has_variations else [parent]:
                if own["price"] not in ("", None) and parent["type"] not in ("grouped", "external"):
                    yield Variant(str(own["id"]), str(parent["id"]), _record(parent, own, self._currency))

    def pages(self) -> Iterator[tuple[str, str]]:
        for page in self.client.every("wp/v2/pages", waits=True):
            if (
                not page["content"].get("protected")
                and "woocommerce" not in page["content"]["rendered"][:300]
            ):
                yield page["title"]["rendered"], page["content"]["rendered"]

    def subscribe(self, url: str) -> str:
        """WooCommerce turns a webhook off after a few failures, so each is set again every time."""
        known = {
            one["topic"]: one["id"] for one in self.client.every("webhooks") if one["delivery_url"] == url
        }
        for topic in TOPICS:
            method, path = ("PUT", f"webhooks/{known[topic]}") if topic in known else ("POST", "webhooks")
            hook = {"name": "Stillhere", "topic": topic, "delivery_url": url, "status": "active"}
            self.client.send(method, path, hook | {"secret": self._webhook_secret})
        return f"{len(TOPICS)} topics"

    def news_in(self, headers: Mapping[str, str], body: bytes) -> list[str] | None:
        if re.fullmatch(rb"webhook_id=\d+", body):
            return []  # the unsigned ping for a new webhook
        if not is_signed(self._webhook_secret, body, headers.get("X-WC-Webhook-Signature", "")):
            return None
        if not headers.get("X-WC-Webhook-Topic", "").startswith("product."):
            return ["refunds"]
        product = json.loads(body)
        return [f"{chores.PRODUCT}{int(product.get('parent_id') or product['id'])}"]

    def check(self) -> str:
        for raw in self.client.get("orders", per_page=1):
            self.as_order(self._with_refunds(raw))
        next(self.variants(), None)
        return f"The store ({self._currency}) answers. Only a first change can show that the key may write."

    def _one(self, path: str) -> Json | None:
        try:
            return dict(self.client.get(path))
        except Failure as failure:
            if failure.status in (400, 404) and "invalid" in failure.code and failure.code.endswith("id"):
                return None
            raise

    def _search(self, text: str) -> Iterator[Json]:
        return islice(self.client.every("orders", search=text), MOST_SEARCHED)

    def _published(self, path: str) -> Iterator[Json]:
        return self.client.every(path, waits=True, status="publish", orderby="id", order="asc")

    def _with_refunds(self, raw: Json) -> Json:
        return raw | {
            "refunds": list(self.client.every(f"orders/{raw['id']}/refunds")) if raw["refunds"] else []
        }

    def _with_parcels(self, raw: Json) -> Json:
        if self._has_fulfillments and raw["status"] == "completed" and not orders.parcels_in(raw):
            try:
                raw["fulfillments"] = self.client.get(f"orders/{raw['id']}/fulfillments")
            except Failure as failure:
                self._has_fulfillments = failure.status != 404
        return raw


def _record(parent: Json, own: Json, currency: str) -> ProductRecord:
    shared = [one for one in parent["attributes"] if one.get("visible") and not one.get("variation")]
    attributes = {one["name"].lower(): ", ".join(one["options"]) for one in shared}
    attributes |= {one["name"].lower(): one["option"] for one in own["attributes"] if "option" in one}
    images = [image for image in [own.get("image"), *parent["images"]] if image]
    counted = max(own["stock_quantity"] or 0, 0)
    return ProductRecord(
        # A variation with no SKU shows its parent's.
        sku="" if own is not parent and own["sku"] == parent["sku"] else own["sku"] or "",
        name=unescape(parent["name"]),
        family=parent["slug"],
        category=unescape(parent["categories"][0]["name"]) if parent["categories"] else "",
        price=Decimal(str(own["price"])),
        currency=currency,
        stock=0 if own["stock_status"] == "outofstock" else counted or UNCOUNTED_STOCK,
        attributes={unescape(name): unescape(value) for name, value in attributes.items()},
        url=own["permalink"],
        image=images[0]["src"] if images else None,
        listed=parent["catalog_visibility"] != "hidden",
        shown_in_its_shop=tuple(attributes),
    )
