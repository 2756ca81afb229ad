"""A stand-in for WooCommerce's REST API, written from its docs and source, and never compared with a site."""

import base64
import hmac
import json
import math
import re
from datetime import timedelta
from decimal import Decimal as D
from urllib.parse import quote

from tests.shop.stores.stand_in import Answer, StandIn, noon, now

NO_REFUND = "woocommerce_rest_cannot_create_order_refund"
THROTTLED = Answer(429, "Too Many Requests", {"Retry-After": "0"})


def failure(status, code, message="Sorry."):
    return Answer(status, {"code": code, "message": message, "data": {"status": status}})


def gmt(moment):
    return moment.strftime("%Y-%m-%dT%H:%M:%S")


class WooCommerce(StandIn):
    name, key, secret = "woocommerce", "ck_key", "cs_secret"
    REFUND, READ = "POST orders/ID/refunds", "GET orders/ID"

    def __init__(self, *args):
        self.gateway = "pays"  # or "declines", or "hangs": PHP is killed while it waits for the gateway
        self.may_write, self.refunds, self.variations, self.webhooks = True, {}, {}, []
        words = {
            "rendered": "<p>Return anything within <b>45 days</b> of its delivery.</p>",
            "protected": False,
        }
        self.pages = [{"title": {"rendered": "Refund policy"}, "content": words}]
        super().__init__(*args)

    @property
    def environment(self):
        given = {"URL": self.url, "KEY": self.key, "SECRET": self.secret}
        return {"STILLHERE_SHOP": "woocommerce"} | {
            f"STILLHERE_WOOCOMMERCE_{name}": given[name] for name in given
        }

    # What staff do.

    def add_product(self, product):
        own = {
            "id": next(self.ids),
            "sku": product["sku"],
            "price": str(product["price"]),
            "status": "publish",
        }
        own |= {
            "stock_quantity": product["stock"],
            "stock_status": "instock" if product["stock"] else "outofstock",
        }
        own["permalink"] = f"https://shop.example.com/?p={own['id']}"
        shared = {
            "name": product["name"],
            "slug": product["family"],
            "catalog_visibility": "visible",
            "images": [],
        }
        shared |= {
            "categories": [{"name": product["category"]}] * bool(product["category"]),
            "attributes": [],
        }
        if not product["attributes"]:
            self.products[own["id"]] = own | shared | {"type": "simple"}
            return
        parent = next((one for one in self.products.values() if one["slug"] == product["family"]), None)
        parent = parent or own | shared | {"id": next(self.ids), "sku": "", "type": "variable"}
        self.products[parent["id"]] = parent
        options = [{"name": name.title(), "option": value} for name, value in product["attributes"].items()]
        self.variations[own["id"]] = own | {"attributes": options, "parent_id": parent["id"], "image": None}

    def variant(self, sku):
        return next(
            (one for one in [*self.variations.values(), *self.products.values()] if one["sku"] == sku), None
        )

    def described(self, own):
        shown = [
            {"key": one["name"].lower(), "display_key": one["name"], "value": one["option"]}
            for one in own["attributes"]
        ]
        variation = own["id"] if "parent_id" in own else 0
        return {
            "sku": own["sku"],
            "product_id": own.get("parent_id", own["id"]),
            "variation_id": variation,
            "meta_data": shown,
        }

    def a_line(self, line):
        listed, own = line["unit_price"] * line["quantity"], self.variant(line["sku"])
        item = {
            "id": int(line["id"]),
            "name": line["name"],
            "quantity": line["quantity"],
            "subtotal": str(listed),
        }
        item |= {
            "total": str(max(listed - line["discount"], -line["tax"])),
            "total_tax": str(line["tax"]),
            "subtotal_tax": str(line["tax"]),
        }
        item["taxes"] = [{"id": 1, "total": str(line["tax"])}] * bool(line["tax"])
        return item | (
            self.described(own)
            if own
            else {"sku": line["sku"], "product_id": 0, "variation_id": 0, "meta_data": []}
        )

    def add_order(self, order):
        lines, placed = list(map(self.a_line, order["lines"])), gmt(noon(order["placed_on"]))
        id = (
            int(order["id"]) if order["id"].isdecimal() else next(self.ids)
        )  # as with a plugin that numbers them
        raw = self.orders[order["id"]] = {
            "id": id,
            "number": order["id"],
            "status": "processing",
            "currency": order["currency"],
            "prices_include_tax": False,
            "date_created_gmt": placed,
            "date_paid_gmt": placed,
            "date_completed_gmt": None,
            "total": str(sum(D(one["total"]) + D(one["total_tax"]) for one in lines) + order["shipping"]),
            "billing": {"first_name": "Ann", "last_name": "Lee", "email": order["email"]},
            "shipping": {"address_1": "1 Example Street", "address_2": "", "city": "Springfield"}
            | {"state": "IL", "postcode": "62701", "country": "US"},
            "line_items": lines,
            "meta_data": [],
            "refunds": [],
        }
        self.refunds[id] = []
        if order["status"] in ("shipped", "delivered"):
            sent_on = order["delivered_on"] - timedelta(days=5) if order["delivered_on"] else now().date()
            self.ship(order["id"], sent_on, tracking=order["tracking"])
        return raw

    def ship(self, number, sent_on, tracking="", **others):
        parcel = {
            "tracking_number": tracking,
            "custom_tracking_link": f"https://carrier.example.com/{tracking}",
        }
        self.orders[number].update(status="completed", date_completed_gmt=gmt(noon(sent_on)))
        self.orders[number]["meta_data"] += [
            {"key": "_wc_shipment_tracking_items", "value": [parcel]}
        ] * bool(tracking)

    def refund_by_hand(self, number, amount, quantity=0):
        raw = self.orders[number]
        lines = [{"id": raw["line_items"][0]["id"], "quantity": quantity}] * bool(quantity)
        self.refund(raw, {"amount": amount, "reason": "By hand", "line_items": lines, "api_restock": False})

    def let_a_day_pass(self):
        for refund in (one for own in self.refunds.values() for one in own):
            refund["date_created_gmt"] = gmt(now() - timedelta(days=1))

    def restock(self, item, units):
        if own := self.variant(item["sku"]):
            own["stock_quantity"] += units

    def refund(self, raw, body):
        own, amount, pays = self.refunds[raw["id"]], D(body["amount"]), body.get("api_refund", True)
        if not 0 <= amount <= D(raw["total"]) - sum(D(one["amount"]) for one in own):
            raise failure(500, NO_REFUND, "Invalid refund amount.")
        if pays and self.gateway == "declines":  # it was saved, and is deleted again
            raise failure(
                500,
                NO_REFUND,
                "An error occurred while attempting to create the refund using the payment gateway API.",
            )
        lines = [
            {
                "quantity": -one["quantity"],
                "meta_data": [{"key": "_refunded_item_id", "value": str(one["id"])}],
            }
            for one in body["line_items"]
        ]
        refund = {"id": next(self.ids), "amount": str(amount), "reason": body["reason"], "line_items": lines}
        own.insert(
            0, refund | {"date_created_gmt": gmt(now()), "refunded_payment": pays and self.gateway == "pays"}
        )
        raw["refunds"].insert(0, {"id": refund["id"], "reason": body["reason"], "total": str(-amount)})
        if pays and self.gateway == "hangs":
            raise Answer(504, "Gateway Time-out")
        self.books += [(raw["number"], f"refund {amount:.2f}")] * pays
        for one in body["line_items"] if body.get("api_restock", True) else []:
            self.restock(next(item for item in raw["line_items"] if item["id"] == one["id"]), one["quantity"])
        if sum(D(one["amount"]) for one in own) == D(raw["total"]):
            raw["status"] = "refunded"
        return own[0]

    def update(self, raw, body):
        if body.get("status") == "cancelled" != raw["status"]:
            for item in raw["line_items"]:
                parts = [
                    p
                    for one in self.refunds[raw["id"]]
                    for p in one["line_items"]
                    if p["meta_data"][0]["value"] == str(item["id"])
                ]
                self.restock(item, item["quantity"] + sum(part["quantity"] for part in parts))
            raw["status"] = "cancelled"
        for new in body.get("line_items", []):
            [item] = [item for item in raw["line_items"] if item["id"] == new["id"]]
            item |= new | self.described(
                self.variations.get(new["variation_id"]) or self.products[new["product_id"]]
            )
        raw["shipping"] |= body.get("shipping", {})
        raw["meta_data"] += body["meta_data"]
        done = {"status": "cancelled", "line_items": "changed", "shipping": "moved"}
        self.books += [(raw["number"], what) for part, what in done.items() if part in body]
        return raw

    # The API.

    def operation_of(self, request):
        return f"{request.method} " + re.sub(
            r"/\d+", "/ID", re.sub(r"^/wp-json/w[cp]/v\d/", "", request.path)
        )

    def check_signature(self, request):
        """Over plain HTTP only OAuth 1.0a is taken, and Basic auth is passed over."""
        query = dict(request.query)
        given = query.pop("oauth_signature", None)
        pairs = "%26".join(
            quote(f"{quote(name, '')}={quote(value, '')}", "") for name, value in sorted(query.items())
        )
        signed = f"{request.method}&{quote(request.url, '')}&{pairs}".encode()
        wanted = base64.b64encode(hmac.digest(f"{self.secret}&".encode(), signed, "sha256")).decode()
        if given != wanted or query["oauth_consumer_key"] != self.key:
            raise failure(401, "woocommerce_rest_cannot_view", "Sorry, you cannot list resources.")
        if request.method != "GET" and not self.may_write:
            raise failure(
                401,
                "woocommerce_rest_authentication_error",
                "The API key provided does not have write permissions.",
            )

    def answer(self, request):
        if not request.path.startswith("/wp-json/"):
            return Answer(404, "<html>Nothing here</html>")
        if "/wc/" in request.path:
            self.check_signature(request)
        operation, query, body = self.operation_of(request), request.query, json.loads(request.body or "null")
        id = int(next(iter(re.findall(r"/(\d+)", request.path)), 0))
        raw = next((one for one in self.orders.values() if one["id"] == id), None)
        if operation.partition(" ")[2].startswith("orders/ID") and not raw:
            return failure(404, "woocommerce_rest_shop_order_invalid_id", "Invalid ID.")
        match operation:
            case "GET orders":
                # The search matches parts of emails, addresses and items' names.
                found = [
                    one
                    for one in self.orders.values()
                    if query.get("search", "").lower() in self.searched(one)
                ]
                return self.page(sorted(found, key=lambda one: one["date_created_gmt"], reverse=True), query)
            case "GET orders/ID":
                return Answer(200, raw)
            case "PUT orders/ID":
                return Answer(200, self.update(raw, body))
            case "GET orders/ID/refunds":
                return self.page(self.refunds[id], query)
            case "POST orders/ID/refunds":
                return Answer(201, self.refund(raw, body))
            case "GET products":
                return self.page(
                    [one for one in self.products.values() if query.get("status") in (None, one["status"])],
                    query,
                )
            case "GET products/ID":
                return (
                    Answer(200, self.products[id])
                    if id in self.products
                    else failure(404, "woocommerce_rest_product_invalid_id")
                )
            case "GET products/ID/variations":
                return self.page([one for one in self.variations.values() if one["parent_id"] == id], query)
            case "GET data/currencies/current":
                return Answer(200, {"code": "USD"})
            case "GET pages":
                return self.page(self.pages, query)
            case "GET webhooks":
                return self.page(self.webhooks, query)
            case "POST webhooks":
                self.webhooks.append(body | {"id": next(self.ids)})
                return Answer(201, self.webhooks[-1])
            case "PUT webhooks/ID":
                return Answer(200, next(one for one in self.webhooks if one["id"] == id) | body)
        return failure(404, "rest_no_route", "No route was found matching the URL and request method.")

    def searched(self, raw):
        return " ".join(
            [raw["number"], raw["billing"]["email"], *(item["name"] for item in raw["line_items"])]
        ).lower()

    def page(self, records, query):
        size, number = int(query.get("per_page", 10)), int(query.get("page", 1))
        if size > 100:
            return failure(400, "rest_invalid_param")
        headers = {"X-WP-Total": str(len(records)), "X-WP-TotalPages": str(math.ceil(len(records) / size))}
        return Answer(200, records[(number - 1) * size : number * size], headers)
