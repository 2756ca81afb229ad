"""Each effect as WooCommerce's requests, and how to tell from an order that it has been done."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from agent.ports.shop import Address, Refund, Unavailable, whole_coins
from shop.stores import sums
from shop.stores.platform import CannotDo, Json, Outcome, Plan
from shop.stores.woocommerce.client import Client, Failure
from shop.stores.woocommerce.orders import amount, as_refund, meta

GATEWAY_ANSWERS_WITHIN = timedelta(minutes=2)
NO_REFUND = "woocommerce_rest_cannot_create_order_refund"


def has_begun(raw: Json, plan: Plan) -> bool:
    return bool(_marked_refund(raw, plan)) or _meta_key(plan) in meta(raw)


def outcome(raw: Json, plan: Plan) -> Outcome:
    refund, currency = _marked_refund(raw, plan), raw["currency"]
    if refund and refund["refunded_payment"]:
        return Outcome(as_refund(refund, currency))
    if refund:
        why = "WooCommerce recorded the refund, and never heard from the gateway. Look there before you pay."
        return Outcome(as_refund(refund, currency), "pay", why)
    if not plan.refund:
        return Outcome()
    today = timezone.localdate()
    owed = Refund(
        id=str(raw["number"]), amount=plan.refund, currency=currency, status="issued", issued_on=today
    )
    return Outcome(owed, "pay", "The order is cancelled, and the gateway did not refund it.")


def _marked_refund(raw: Json, plan: Plan) -> Json | None:
    """The reason is saved before the gateway is called. Meta data would be saved only after."""
    return next((refund for refund in raw["refunds"] if plan.mark in (refund["reason"] or "")), None)


def _meta_key(plan: Plan) -> str:
    return f"stillhere_{sha256(plan.key.encode()).hexdigest()[:16]}"


@dataclass
class Effect:
    client: Client
    raw: Json
    plan: Plan
    writing: Callable[[], None]

    def refund(self, *, restock: bool = False) -> None:
        if made := _marked_refund(self.raw, self.plan):
            age = timezone.now() - sums.moment(made["date_created_gmt"])
            if not made["refunded_payment"] and age < GATEWAY_ANSWERS_WITHIN:
                # Should the gateway fail, WooCommerce deletes this refund again.
                raise Unavailable("WooCommerce is still waiting for the gateway", 30)
            return
        body: Json = {"amount": str(self.plan.refund), "reason": self.plan.mark, "line_items": self._lines()}
        body |= {"api_refund": bool(self.plan.refund), "api_restock": restock}
        path = f"orders/{self.raw['id']}/refunds"
        self.writing()
        try:
            self.raw["refunds"].append(self.client.send("POST", path, body).data)
        except Failure as failure:
            if failure.code != NO_REFUND and failure.status != 400:
                raise
            self.raw["refunds"] = list(self.client.every(path))
            if not _marked_refund(self.raw, self.plan):
                # It is not tried again: a gateway that timed out may have paid all the same.
                raise CannotDo(f"WooCommerce: {failure.said} Look at the gateway before you pay.") from None

    def remove(self) -> None:
        self.refund(restock=True)

    def cancel(self) -> None:
        """First, so that it does not ship. Cancelling restocks, and moves no money."""
        self._update({"status": "cancelled"})
        self.plan.units = []
        if self.plan.refund:
            try:
                self.refund()
            except CannotDo:
                return  # which `outcome` sees

    def change(self) -> None:
        if has_begun(self.raw, self.plan):
            return
        items = {str(item["id"]): item for item in self.raw["line_items"]}
        is_whole = all(swap.quantity == items[swap.line]["quantity"] for swap in self.plan.swaps)
        if self.plan.refund or self.plan.due or not is_whole:
            raise CannotDo("WooCommerce can only change a whole line of a paid order, at the same price.")
        kept = ("id", "quantity", "subtotal", "total")
        lines = [
            {name: items[swap.line][name] for name in kept}
            | {
                "product_id": int(swap.product),
                "variation_id": int(swap.variant) * (swap.variant != swap.product),
            }
            for swap in self.plan.swaps
        ]
        self._update({"line_items": lines})

    def exchange(self) -> None:
        raise CannotDo("WooCommerce has no returns or exchanges.")

    def replace(self) -> None:
        raise CannotDo("WooCommerce cannot send an item again without a new order.")

    def move(self, new: Address) -> None:
        parts = {"address_1": new["street"], "address_2": new["unit"], "city": new["city"]}
        self._update({"shipping": parts | {"state": new["region"], "postcode": new["postcode"]}})

    def _update(self, changes: Json) -> None:
        """The mark is saved together with the change."""
        if _meta_key(self.plan) in meta(self.raw):
            return
        mark = {"meta_data": [{"key": _meta_key(self.plan), "value": self.plan.mark}]}
        self.writing()
        try:
            self.client.send("PUT", f"orders/{self.raw['id']}", changes | mark)
        except Failure as failure:
            if failure.status == 400:
                raise CannotDo(f"WooCommerce: {failure.said}") from None
            raise

    def _lines(self) -> list[Json]:
        """The amount, shared among the lines and their taxes, so that the shop's reports are right."""
        items, left, lines = {str(item["id"]): item for item in self.raw["line_items"]}, self.plan.refund, []
        for units in self.plan.units:
            item, currency = items[units["id"]], self.raw["currency"]
            paid = amount(item, "total", "total_tax")
            share = min(left, whole_coins(paid * units["quantity"] / item["quantity"], currency))
            taxes = {
                tax["id"]: whole_coins(amount(tax, "total") * share / paid, currency)
                for tax in (item["taxes"] if share else [])
            }
            lines.append(
                {
                    "id": item["id"],
                    "quantity": units["quantity"],
                    "refund_total": float(share - sum(taxes.values())),
                    "refund_tax": [{"id": id, "refund_total": float(part)} for id, part in taxes.items()],
                }
            )
            left -= share
        return lines
