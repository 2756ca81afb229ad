"""Each effect as Shopify's mutations, and how to tell from an order that it has been done."""

import json
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from uuid import NAMESPACE_URL, uuid5

from django.utils import timezone

from agent.ports.shop import Address, Refund
from shop.stores import sums
from shop.stores.platform import ZERO, CannotDo, Json, Outcome, Plan, Swapped
from shop.stores.shopify.client import Client, number_of
from shop.stores.shopify.orders import FAILED, as_refund, money, payments, payouts, total
from shop.stores.wire import Unanswered

POLLS = (0.2, 0.5, 1, 2, 3)  # seconds between looks at a cancellation's job
REFUND_FOLLOWS_WITHIN = timedelta(minutes=10)


def has_begun(raw: Json, plan: Plan) -> bool:
    note = (raw.get("cancellation") or {}).get("staffNote") or ""
    is_cancelled = raw["cancelledAt"] and (plan.mark in note or (plan.lines_before and not note))
    return bool(
        _marked_refund(raw, plan)
        or _marked_return(raw, plan)
        or (plan.kind in ("cancel", "remove") and is_cancelled)
        or (plan.kind == "change" and _is_edited(raw, plan))
    )


def outcome(raw: Json, plan: Plan) -> Outcome:
    currency, back = raw["presentmentCurrencyCode"], _marked_return(raw, plan)
    new = [one for one in raw["refunds"] if payouts(one) and number_of(one["id"]) not in plan.refunds_before]
    if back:
        refund = next((one for one in new if (one["return"] or {}).get("id") == back["id"]), None)
    else:
        refund = _marked_refund(raw, plan) or next(iter(new if raw["cancelledAt"] else []), None)
    if refund and payouts(refund):
        has_failed = all(one["status"] in FAILED for one in payouts(refund))
        why = "The refund is recorded in Shopify, and the gateway failed to pay it."
        return Outcome(as_refund(refund, currency), *(("pay", why) if has_failed else ()))
    name = back["name"] if back else raw["name"]
    owed = Refund(
        id=name, amount=plan.refund, currency=currency, status="issued", issued_on=timezone.localdate()
    )
    if back or not plan.refund:
        return Outcome(owed if plan.refund else None, "process" if back else "")
    is_coming = (
        raw["cancelledAt"] and timezone.now() - sums.moment(raw["cancelledAt"]) < REFUND_FOLLOWS_WITHIN
    )
    return Outcome(owed) if is_coming else Outcome(owed, "pay", "Shopify shows no refund for it.")


def _marked_refund(raw: Json, plan: Plan) -> Json | None:
    return next((refund for refund in raw["refunds"] if plan.mark in (refund["note"] or "")), None)


def _marked_return(raw: Json, plan: Plan) -> Json | None:
    for back in raw["returns"]["nodes"]:
        if any(plan.mark in part["returnReasonNote"] for part in back["returnLineItems"]["nodes"]):
            return dict(back)
    return None


def _is_edited(raw: Json, plan: Plan) -> bool:
    """An edit's note cannot be read back. Its new lines can."""
    added = [item for item in raw["lineItems"]["nodes"] if number_of(item["id"]) not in plan.lines_before]
    variants = {
        number_of(item["variant"]["id"]) for item in added if item["variant"] and item["currentQuantity"]
    }
    return bool(plan.lines_before) and {swap.variant for swap in plan.swaps} <= variants


@dataclass
class Effect:
    client: Client
    raw: Json
    plan: Plan
    writing: Callable[[], None]

    def refund(self) -> None:
        if not _marked_refund(self.raw, self.plan):
            self._pay_back([line | {"restockType": "NO_RESTOCK"} for line in self._lines()])

    def remove(self) -> None:
        if has_begun(self.raw, self.plan):
            return
        # Only with CANCEL do the units leave the order, and that must name where their stock is.
        lines = [line | {"restockType": "CANCEL"} for line in self._lines()]
        suggested = self.client.ask("Restocking", id=self.raw["id"], lines=lines)["order"]["suggestedRefund"]
        places = {
            one["lineItem"]["id"]: (one["location"] or {}).get("id") for one in suggested["refundLineItems"]
        }
        self._pay_back([line | {"locationId": places.get(line["lineItemId"])} for line in lines])

    def cancel(self) -> None:
        if self.raw["cancelledAt"]:
            return
        job = self._write("Cancel", id=self.raw["id"], note=self.plan.mark)["jobResult"]["id"]
        for pause in POLLS:
            time.sleep(pause)
            now = self.client.ask("Cancelling", id=self.raw["id"], job=job)
            result = now["node"] or {}
            if result.get("status") == "FAILED" and not now["order"]["cancelledAt"]:
                raise CannotDo(f"Shopify: {' '.join(error['message'] for error in result['errors'])}")
            if result.get("status") != "STARTED" and now["order"]["cancelledAt"]:
                self.raw.update(now["order"])
                return
        raise Unanswered("Shopify is still cancelling the order")

    def change(self) -> None:
        if not _is_edited(self.raw, self.plan):
            self._edit()
        # The order has changed, so from here on a refusal only leaves the money to staff.
        with suppress(CannotDo):
            is_owed = 0 < self.plan.refund <= -money(self.raw["totalOutstandingSet"])
            if is_owed and not _marked_refund(self.raw, self.plan):
                self._pay_back([])
            if self.plan.due:
                self._write("Invoice", id=self.raw["id"])

    def exchange(self) -> None:
        if _marked_return(self.raw, self.plan):
            return
        sent = [p for f in self.raw["fulfillments"] if f["status"] == "SUCCESS" for p in _parts_of(f)]
        coming_back, wanted = [], self._swapped_out()
        for part in sent:
            if quantity := min(part["quantity"] or 0, wanted[line := number_of(part["lineItem"]["id"])]):
                note = {"returnReasonNote": self.plan.mark}
                coming_back.append({"fulfillmentLineItemId": part["id"], "quantity": quantity, **note})
                wanted[line] -= quantity
        going_out = [
            {"variantId": _variant(swap), "quantity": swap.quantity}
            | (
                {"appliedDiscount": {"value": {"percentage": off}}}
                if (off := self._percent_off(swap))
                else {}
            )
            for swap in self.plan.swaps
        ]
        given = {"orderId": self.raw["id"], "returnLineItems": coming_back, "exchangeLineItems": going_out}
        self.raw["returns"]["nodes"].append(self._write("OpenReturn", input=given)["return"])

    def replace(self) -> None:
        raise CannotDo("Shopify cannot send an item again without a new order.")

    def move(self, new: Address) -> None:
        """Setting the same address twice does no harm, so it needs no mark."""
        kept = {
            name: self.raw["shippingAddress"][name] for name in ("firstName", "lastName", "company", "phone")
        }
        parts = {
            "address1": new["street"],
            "address2": new["unit"],
            "city": new["city"],
            "zip": new["postcode"],
        }
        places = {"provinceCode": new["region"] or None, "countryCode": new["country"]}
        self._write("ChangeAddress", input={"id": self.raw["id"], "shippingAddress": kept | parts | places})

    def _write(self, operation: str, **variables: object) -> Json:
        self.writing()
        return self.client.change(operation, **variables)

    def _lines(self) -> list[Json]:
        units = self.plan.units
        return [{"lineItemId": f"gid://shopify/LineItem/{u['id']}", "quantity": u["quantity"]} for u in units]

    def _pay_back(self, lines: list[Json]) -> None:
        given = {
            "orderId": self.raw["id"],
            "note": self.plan.mark,
            "notify": True,
            "currency": self.raw["presentmentCurrencyCode"],
            "refundLineItems": lines,
            "transactions": self._transactions(),
        }
        key = uuid5(NAMESPACE_URL, json.dumps(given))  # Shopify refuses a key with other variables
        self.raw["refunds"].append(self._write("Refund", input=given, key=str(key))["refund"])

    def _transactions(self) -> list[Json]:
        """Without these, a refund is recorded and no money moves."""
        left, found = self.plan.refund, []
        earlier = [t for t in self.raw["transactions"] if t["kind"] == "REFUND" and t["status"] not in FAILED]
        for payment in payments(self.raw):
            own = [one for one in earlier if (one["parentTransaction"] or {}).get("id") == payment["id"]]
            if (share := min(left, money(payment["amountSet"]) - total(own, "amountSet"))) > 0:
                if payment["gateway"] in ("manual", "cash") or "(COD)" in (payment["gateway"] or ""):
                    raise CannotDo("It was not paid through a gateway, so Shopify cannot send the money.")
                where = {"orderId": self.raw["id"], "parentId": payment["id"], "gateway": payment["gateway"]}
                found.append(where | {"kind": "REFUND", "amount": str(share)})
                left -= share
        if left:
            raise CannotDo("Shopify has no payment that so much can go back to.")
        return found

    def _edit(self) -> None:
        """Nothing changes before the commit, so an edit that is cut off is just begun again."""
        edit = self.client.change("BeginEdit", id=self.raw["id"])["calculatedOrder"]["id"]
        for line, units in self._swapped_out().items():
            rest = self._item(line)["currentQuantity"] - units
            self.client.change(
                "SetQuantity", id=edit, line=f"gid://shopify/CalculatedLineItem/{line}", quantity=rest
            )
        for swap in self.plan.swaps:
            staged = self.client.change("AddVariant", id=edit, variant=_variant(swap), quantity=swap.quantity)
            if off := self._percent_off(swap):
                line = staged["calculatedLineItem"]["id"]
                staged = self.client.change("Discount", id=edit, line=line, discount={"percentValue": off})
        more = money(staged["calculatedOrder"]["totalOutstandingSet"]) - money(
            self.raw["totalOutstandingSet"]
        )
        if more != self.plan.due - self.plan.refund:
            raise CannotDo(f"With its taxes and discounts Shopify makes the difference {more}.")
        self.raw.update(self._write("CommitEdit", id=edit, note=self.plan.mark)["order"])

    def _swapped_out(self) -> Counter[str]:
        return sum((Counter({swap.line: swap.quantity}) for swap in self.plan.swaps), Counter())

    def _item(self, line: str) -> Json:
        return next(item for item in self.raw["lineItems"]["nodes"] if number_of(item["id"]) == line)

    def _percent_off(self, swap: Swapped) -> float:
        """The old line's discount, which a new line does not get by itself."""
        item = self._item(swap.line)
        listed: Decimal = money(item["originalUnitPriceSet"]) * item["quantity"]
        return float(
            100 * total(item["discountAllocations"], "allocatedAmountSet") / listed if listed else ZERO
        )


def _parts_of(fulfillment: Json) -> list[Json]:
    return list(fulfillment["fulfillmentLineItems"]["nodes"])


def _variant(swap: Swapped) -> str:
    return f"gid://shopify/ProductVariant/{swap.variant}"
