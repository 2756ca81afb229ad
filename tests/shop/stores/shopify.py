"""A stand-in for Shopify. Each request is validated and executed against the real schema, so an answer that
does not fit it is a violation. Its behaviour is from Shopify's docs, and was never compared with a store."""

import json
from datetime import timedelta
from decimal import Decimal as D
from functools import cache
from urllib.parse import parse_qsl

from graphql import execute_sync, parse, validate

from tests.shop.stores.admin_schema import schema
from tests.shop.stores.stand_in import CENT, Answer, StandIn, noon, now

SCOPES = ["write_orders", "write_order_edits", "write_returns", "read_products", "read_all_orders"]
NEEDS = {"Refund": "write_orders", "BeginEdit": "write_order_edits", "OpenReturn": "write_returns"}
THROTTLED = Answer(
    200,
    {
        "errors": [{"message": "Throttled", "extensions": {"code": "THROTTLED"}}],
        "extensions": {
            "cost": {
                "requestedQueryCost": 60,
                "throttleStatus": {"currentlyAvailable": 50, "restoreRate": 100},
            }
        },
    },
)


class UserError(Exception):
    pass


@cache
def checked(query):
    return (document := parse(query)), validate(schema(), document)


def bag(amount):
    return {"presentmentMoney": {"amount": str(amount)}}


def amount_of(money):
    return D(money["presentmentMoney"]["amount"])


def connection(nodes):
    def page(info, first, after=None, **others):
        assert 0 < first <= 250
        start = int(after or 0)
        more = {"hasNextPage": start + first < len(nodes), "endCursor": str(start + first)}
        return {"nodes": nodes[start : start + first], "pageInfo": more}

    return page


def mutation(errors="userErrors"):
    def wrap(method):
        def resolve(self, info, **arguments):
            try:
                return {errors: [], **method(self, info, **arguments)}
            except UserError as error:
                return {errors: [{"message": str(error)}]}

        return resolve

    return wrap


class Shopify(StandIn):
    name, client_id, secret = "shopify", "an-id", "a client secret"
    REFUND, READ = "Refund", "Orders"

    def __init__(self, *args):
        self.scopes, self.tokens, self.gateway = list(SCOPES), {"a-token"}, "SUCCESS"
        self.keys, self.edits, self.jobs, self.webhooks = {}, {}, {}, []
        self.policies = [
            {
                "title": "Refund policy",
                "body": "<p>Return anything within <b>45 days</b> of its delivery.</p>",
            }
        ]
        schema()
        super().__init__(*args)

    @property
    def environment(self):
        return {
            "STILLHERE_SHOP": "shopify",
            "STILLHERE_SHOPIFY_URL": self.url,
            "STILLHERE_SHOPIFY_TOKEN": "a-token",
        }

    def gid(self, kind):
        return f"gid://shopify/{kind}/{next(self.ids)}"

    # What staff do.

    def add_product(self, product):
        family = next(
            (v["product"] for v in self.products.values() if v["product"]["handle"] == product["family"]),
            None,
        )
        family = family or {
            "id": self.gid("Product"),
            "handle": product["family"],
            "title": product["name"],
            "productType": product["category"],
            "vendor": "Example",
            "status": "ACTIVE",
            "onlineStoreUrl": f"https://shop.example.com/products/{next(self.ids)}",
        }
        options = [{"name": name.title(), "value": value} for name, value in product["attributes"].items()]
        variant = {"id": self.gid("ProductVariant"), "sku": product["sku"], "price": str(product["price"])}
        variant |= {"inventoryQuantity": product["stock"], "product": family}
        variant["selectedOptions"] = options or [{"name": "Title", "value": "Default Title"}]
        variant["availableForSale"] = lambda info: variant["inventoryQuantity"] > 0
        self.products[variant["id"]] = variant

    def variant(self, sku):
        return next((one for one in self.products.values() if one["sku"] == sku), None)

    def a_line(self, name, sku, quantity, price, discount=0, tax=0):
        discount = min(discount, price * quantity + tax)
        line = {
            "id": self.gid("LineItem"),
            "title": name,
            "sku": sku,
            "variant": self.variant(sku),
            "isGiftCard": False,
        }
        line |= dict.fromkeys(["quantity", "currentQuantity", "unfulfilledQuantity"], quantity)
        line |= {"originalUnitPriceSet": bag(price), "taxLines": [{"priceSet": bag(tax)}]}
        line["discountAllocations"] = [{"allocatedAmountSet": bag(discount)}]
        return line | {"worth": price * quantity - discount + tax}

    def add_order(self, order):
        parts = ("name", "sku", "quantity", "unit_price", "discount", "tax")
        lines = [self.a_line(*(line[part] for part in parts)) for line in order["lines"]]
        for line, given in zip(lines, order["lines"], strict=True):
            line["id"] = f"gid://shopify/LineItem/{given['id']}"
        paid = sum(line["worth"] for line in lines) + order["shipping"]
        sale = {
            "id": self.gid("OrderTransaction"),
            "kind": "SALE",
            "status": "SUCCESS",
            "amountSet": bag(paid),
        }
        raw = self.orders[order["id"]] = {
            "id": self.gid("Order"),
            "number_here": order["id"],
            "name": f"#{order['id']}",
            "email": order["email"] or None,
            "createdAt": noon(order["placed_on"]).isoformat(),
            "cancelledAt": None,
            "presentmentCurrencyCode": order["currency"],
            "taxesIncluded": False,
            "displayFinancialStatus": "PAID",
            "totalOutstandingSet": bag(0),
            "shippingAddress": {"firstName": "Ann", "lastName": "Lee", "address1": "1 Example Street"}
            | {"city": "Springfield", "provinceCode": "IL", "zip": "62701", "countryCodeV2": "US"},
            "shippingLines": connection([{"discountedPriceSet": bag(order["shipping"]), "taxLines": []}]),
            "lines": lines,
            "lineItems": connection(lines),
            "transactions": [sale | {"gateway": "shopify_payments"}],
            "fulfillments": [],
            "refunds": [],
            "back": (back := []),
            "returns": connection(back),
        }
        if order["status"] in ("shipped", "delivered"):
            self.ship(order["id"], order["placed_on"], order["delivered_on"], order["tracking"])
        return raw

    def ship(self, number, sent_on, delivered_on=None, tracking="", *, is_reported=True):
        raw = self.orders[number]
        parts = [
            {"id": self.gid("FulfillmentLineItem"), "quantity": one["unfulfilledQuantity"], "lineItem": one}
            for one in raw["lines"]
        ]
        for line in raw["lines"]:
            line["unfulfilledQuantity"] = 0
        parcel = {"status": "SUCCESS", "createdAt": noon(sent_on).isoformat(), "parts": parts}
        parcel["displayStatus"] = (
            "DELIVERED" if delivered_on else "IN_TRANSIT" if is_reported else "FULFILLED"
        )
        parcel["deliveredAt"] = delivered_on and noon(delivered_on).isoformat()
        parcel["trackingInfo"] = [
            {"number": tracking, "url": f"https://carrier.example.com/{tracking}"}
        ] * bool(tracking)
        raw["fulfillments"].append(parcel | {"fulfillmentLineItems": connection(parts)})

    def refund_by_hand(self, number, amount, quantity=0):
        raw = self.orders[number]
        self.refund(raw, D(amount), [(raw["lines"][0], quantity)] * bool(quantity), "By hand")

    def let_a_day_pass(self):
        self.keys.clear()
        self.tokens &= {"a-token"}

    def settle(self, number, status="SUCCESS"):
        for payout in self.orders[number]["transactions"]:
            if payout["status"] == "PENDING":
                payout["status"] = status
                self.books += [(number, f"refund {amount_of(payout['amountSet']):.2f}")] * (
                    status == "SUCCESS"
                )

    def left(self, raw):
        signs = {"SALE": 1, "REFUND": -1}
        return sum(
            signs[t["kind"]] * amount_of(t["amountSet"])
            for t in raw["transactions"]
            if t["status"] != "FAILURE"
        )

    def refund(self, raw, amount, units, note, *, restock=False):
        if amount > self.left(raw) or any(quantity > line["currentQuantity"] for line, quantity in units):
            raise UserError("The refund is greater than what is left to refund.")
        for line, quantity in units:
            line["currentQuantity"] -= quantity
            line["unfulfilledQuantity"] = max(line["unfulfilledQuantity"] - quantity, 0)
            if restock and line["variant"]:
                line["variant"]["inventoryQuantity"] += quantity
        sale = raw["transactions"][0]
        payout = {"id": self.gid("OrderTransaction"), "kind": "REFUND", "status": self.gateway}
        payouts = [
            payout | {"amountSet": bag(amount), "gateway": sale["gateway"], "parentTransaction": sale}
        ] * bool(amount)
        raw["transactions"] += payouts
        self.books += [(raw["number_here"], f"refund {amount:.2f}")] * (
            bool(amount) and self.gateway == "SUCCESS"
        )
        if not units:
            raw["totalOutstandingSet"] = bag(min(amount_of(raw["totalOutstandingSet"]) + amount, 0))
        refund = {
            "id": self.gid("Refund"),
            "note": note,
            "createdAt": now().isoformat(),
            "transactions": connection(payouts),
        }
        refund["refundLineItems"] = connection(
            [{"quantity": quantity, "lineItem": line} for line, quantity in units]
        )
        raw["refunds"].append(refund)
        return refund

    # The API.

    def operation_of(self, request):
        return (
            "token"
            if request.path == "/admin/oauth/access_token"
            else json.loads(request.body)["operationName"]
        )

    def answer(self, request):
        if (operation := self.operation_of(request)) == "token":
            wanted = {
                "grant_type": "client_credentials",
                "client_id": self.client_id,
                "client_secret": self.secret,
            }
            if dict(parse_qsl(request.body.decode())) != wanted:
                return Answer(400, {"error": "invalid_client"})
            self.tokens.add(token := f"token-{next(self.ids)}")
            return Answer(200, {"access_token": token, "expires_in": 86399})
        if request.path != "/admin/api/2026-10/graphql.json":
            return Answer(404, {"errors": "Not Found"})
        if request.headers.get("HTTP_X_SHOPIFY_ACCESS_TOKEN") not in self.tokens:
            return Answer(401, {"errors": "[API] Invalid API key or access token"})
        if (
            scope := NEEDS.get(operation, "write_orders" * (operation == "Orders"))
        ) and scope not in self.scopes:
            denied = {
                "message": f"Access denied. Required access: `{scope}`.",
                "extensions": {"code": "ACCESS_DENIED"},
            }
            return Answer(200, {"data": None, "errors": [denied]})
        body = json.loads(request.body)
        document, errors = checked(body["query"])
        result = execute_sync(schema(), document, Root(self), variable_values=body["variables"])
        self.violations += [*errors, *(result.errors or [])]
        return Answer(200, result.formatted)


class Root:
    """The fields of QueryRoot and Mutation, by Shopify's names."""

    def __init__(self, store):
        self.store = store
        self.shop = {"name": "Example Shop", "currencyCode": "USD", "shopPolicies": store.policies}
        self.currentAppInstallation = {"accessScopes": [{"handle": scope} for scope in store.scopes]}
        self.pages = connection([{"title": "Draft", "body": "Not for customers. " * 9, "isPublished": False}])
        self.webhookSubscriptions = connection(store.webhooks)

    def orders(self, info, query, **page):
        field, _, quoted = query.partition(":")
        value = json.loads(quoted or '""').lower()
        since = "" if "read_all_orders" in self.store.scopes else (now() - timedelta(days=60)).isoformat()
        # It is a search, which also finds what only contains the value.
        found = [
            o
            for o in self.store.orders.values()
            if value in (o.get(field) or "").lower() and o["createdAt"] > since
        ]
        return connection(sorted(found, key=lambda order: order["createdAt"], reverse=True))(info, **page)

    def order(self, info, id):
        raw = next(order for order in self.store.orders.values() if order["id"] == id)
        place = {"id": "gid://shopify/Location/1"}
        raw["suggestedRefund"] = lambda info, refundLineItems, **others: {
            "refundLineItems": [
                {"lineItem": self.line(raw, one["lineItemId"]), "location": place} for one in refundLineItems
            ]
        }
        return raw

    def line(self, raw, id):
        return next(line for line in raw["lines"] if line["id"].rpartition("/")[2] == id.rpartition("/")[2])

    def node(self, info, id):
        return self.store.jobs[id]()

    def productVariants(self, info, query=None, **page):
        own = f"/{query.removeprefix('product_id:')}" if query else ""
        return connection([v for v in self.store.products.values() if v["product"]["id"].endswith(own)])(
            info, **page
        )

    @mutation()
    def refundCreate(self, info, input):
        [key] = [
            one.arguments[0].value.name.value
            for one in info.field_nodes[0].directives
            if one.name.value == "idempotent"
        ]
        key = getattr(info.variable_values, "coerced", info.variable_values)[key]
        if key in self.store.keys:
            if self.store.keys[key][0] != input:
                raise UserError("The same idempotency key was used with other arguments.")
            return self.store.keys[key][1]
        raw = self.order(info, input["orderId"])
        assert all(one["parentId"] == raw["transactions"][0]["id"] for one in input["transactions"])
        assert all(
            one.get("locationId") for one in input["refundLineItems"] if one["restockType"] == "CANCEL"
        )
        units = [(self.line(raw, one["lineItemId"]), one["quantity"]) for one in input["refundLineItems"]]
        restock = any(one["restockType"] == "CANCEL" for one in input["refundLineItems"])
        amount = sum(D(one["amount"]) for one in input["transactions"])  # with none, no money moves
        self.store.keys[key] = (
            input,
            {"refund": self.store.refund(raw, amount, units, input["note"], restock=restock)},
        )
        return self.store.keys[key][1]

    @mutation("orderCancelUserErrors")
    def orderCancel(self, info, orderId, staffNote, restock, **others):
        raw, store, looks = self.order(info, orderId), self.store, []
        if raw["cancelledAt"] or raw["fulfillments"]:
            raise UserError("Cannot cancel an order that is cancelled or has outstanding fulfillments.")
        units = [(line, line["currentQuantity"]) for line in raw["lines"] if line["currentQuantity"]]
        store.refund(raw, store.left(raw), units, None, restock=restock)
        raw.update(cancelledAt=now().isoformat(), cancellation={"staffNote": staffNote})
        store.books.append((raw["number_here"], "cancelled"))

        def job():
            looks.append(1)
            return {
                "__typename": "OrderCancelJobResult",
                "status": "SUCCEEDED" if looks[1:] else "STARTED",
                "errors": [],
            }

        store.jobs[id := store.gid("OrderCancelJobResult")] = job
        return {"jobResult": {"id": id}}

    @mutation()
    def orderUpdate(self, info, input):
        raw, new = self.order(info, input["id"]), dict(input["shippingAddress"])
        if new["countryCode"] == "US" and not new["provinceCode"]:
            raise UserError("Province can't be blank")
        new["countryCodeV2"] = new.pop("countryCode")
        self.store.books += [(raw["number_here"], "moved")] * (new != raw["shippingAddress"])
        raw["shippingAddress"] = new
        return {}

    @mutation()
    def orderEditBegin(self, info, id):
        raw = self.order(info, id)
        edit = {"id": self.store.gid("CalculatedOrder"), "raw": raw, "taken": [], "added": []}

        def outstanding(info=None):
            less = sum(
                (line["worth"] * units / line["quantity"]).quantize(CENT) for line, units in edit["taken"]
            )
            return bag(
                amount_of(raw["totalOutstandingSet"]) - less + sum(line["worth"] for line in edit["added"])
            )

        self.store.edits[edit["id"]] = edit | {"totalOutstandingSet": outstanding}
        return {"calculatedOrder": edit}

    @mutation()
    def orderEditSetQuantity(self, info, id, lineItemId, quantity, restock):
        edit = self.store.edits[id]
        line = self.line(edit["raw"], lineItemId)
        if (units := line["currentQuantity"] - quantity) > line["unfulfilledQuantity"]:
            raise UserError("The line item cannot be edited because it is fulfilled.")
        edit["taken"].append((line, units))
        return {}

    @mutation()
    def orderEditAddVariant(self, info, id, variantId, quantity, **others):
        edit, variant = self.store.edits[id], self.store.products[variantId]
        edit["added"].append(
            self.store.a_line(variant["product"]["title"], variant["sku"], quantity, D(variant["price"]))
        )
        return {"calculatedLineItem": edit["added"][-1], "calculatedOrder": edit}

    @mutation()
    def orderEditAddLineItemDiscount(self, info, id, lineItemId, discount):
        [line] = [line for line in self.store.edits[id]["added"] if line["id"] == lineItemId]
        off = (line["worth"] * D(discount["percentValue"]) / 100).quantize(CENT)
        line.update(worth=line["worth"] - off, discountAllocations=[{"allocatedAmountSet": bag(off)}])
        return {"calculatedOrder": self.store.edits[id]}

    @mutation()
    def orderEditCommit(self, info, id, **others):
        edit = self.store.edits.pop(id)
        raw, outstanding = edit["raw"], edit["totalOutstandingSet"]()
        self.store.refund(raw, 0, edit["taken"], None, restock=True)
        for line in edit["added"]:
            line["variant"]["inventoryQuantity"] -= line["quantity"]
        raw["lines"] += edit["added"]
        raw["totalOutstandingSet"] = outstanding
        self.store.books.append((raw["number_here"], "changed"))
        return {"order": raw}

    @mutation()
    def orderInvoiceSend(self, info, id):
        self.store.books.append((self.order(info, id)["number_here"], "invoiced"))
        return {}

    @mutation()
    def returnCreate(self, info, returnInput):
        raw = self.order(info, returnInput["orderId"])
        sent = {part["id"]: part for parcel in raw["fulfillments"] for part in parcel["parts"]}
        parts = [
            {"__typename": "ReturnLineItem", "fulfillmentLineItem": sent[one["fulfillmentLineItemId"]]}
            | {"unprocessedQuantity": one["quantity"], "returnReasonNote": one["returnReasonNote"]}
            for one in returnInput["returnLineItems"]
        ]
        assert all(one["variantId"] in self.store.products for one in returnInput["exchangeLineItems"])
        back = {
            "id": self.store.gid("Return"),
            "name": f"{raw['name']}-R{len(raw['back']) + 1}",
            "status": "OPEN",
        }
        raw["back"].append(back | {"returnLineItems": connection(parts)})
        self.store.books.append((raw["number_here"], "exchanged"))
        return {"return": raw["back"][-1]}

    @mutation()
    def webhookSubscriptionCreate(self, info, topic, webhookSubscription):
        self.store.webhooks.append({"topic": topic, **webhookSubscription})
        return {}
