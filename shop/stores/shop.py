"""The shop port on a live store. The built-in shop's rules judge each effect, on the order as it is now."""

import time
from copy import deepcopy
from dataclasses import dataclass, replace
from decimal import Decimal

from agent.addresses import missing_parts, split_address
from agent.emails import canonical_email
from agent.ports.shop import (
    Address,
    Order,
    Refund,
    Refused,
    Settlement,
    Swap,
    Units,
    Unsupported,
    returnable,
)
from shop.backends import rules
from shop.backends.builtin.drafts import families
from shop.backends.builtin.records import as_products
from shop.backends.builtin.shop import BuiltinCatalogue
from shop.backends.draft import Draft
from shop.backends.effects import Rule, refund_of
from shop.catalogue import MOST_ORDERS, could_exist, order_key
from shop.stores import attempts, catalogue, chores
from shop.stores.guard import Guard
from shop.stores.models import Listing
from shop.stores.platform import ZERO, CannotDo, Json, Plan, Platform, Swapped
from shop.stores.wire import Unanswered

FRESH_SECONDS = 5  # for which one turn's look at an order is good enough to act on


@dataclass
class Look:
    raw: Json | None
    guard: Guard | None  # None if it came in a list
    at: float


class StoreShop(BuiltinCatalogue):
    def __init__(self, platform: Platform, *, remembers: bool = False) -> None:
        self.platform, self._remembers = platform, remembers
        self._looks: dict[str, Look] = {}
        self._lists: dict[str, list[Json]] = {}

    def for_one_turn(self) -> "StoreShop":
        """It asks the store once, however many steps read the order."""
        return StoreShop(self.platform, remembers=True)

    def order(self, order_id: str) -> Order | None:
        raw = self._look(order_id).raw
        return self._read(raw) if raw else None

    def orders_of(self, email: str) -> list[Order]:
        if not could_exist(email) or "@" not in email:
            return []
        email = canonical_email(email)
        found = (
            self._lists[email] if email in self._lists else self.platform.find_by_email(email, MOST_ORDERS)
        )
        orders = list(map(self._read, found))
        if self._remembers:
            self._lists[email] = found
            for order, raw in zip(orders, found, strict=True):
                self._looks.setdefault(order_key(order["id"]), Look(raw, None, 0))
        return orders

    def days_in_view(self) -> int | None:
        return self.platform.days_in_view()

    def refund(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        plan = Plan(key, "refund", units, amount)
        return refund_of(self._act(order_id, plan, lambda draft: rules.refund(draft, units, amount)))

    def compensate(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        plan = Plan(key, "refund", units, amount)
        return refund_of(self._act(order_id, plan, lambda draft: rules.compensate(draft, units, amount)))

    def remove_items(self, key: str, order_id: str, units: list[Units], amount: Decimal) -> Settlement:
        plan = Plan(key, "remove", units, amount)
        return self._act(order_id, plan, lambda draft: rules.remove_items(draft, units, amount))

    def replace(self, key: str, order_id: str, units: list[Units], reason: str) -> None:
        self._act(order_id, Plan(key, "replace", units), lambda draft: rules.replace(draft, units))

    def cancel(self, key: str, order_id: str, amount: Decimal, reason: str) -> Settlement:
        return self._act(order_id, Plan(key, "cancel", [], amount), lambda draft: rules.cancel(draft, amount))

    def change_items(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        plan = _swapping(Plan(key, "change"), swaps, difference)
        return self._act(order_id, plan, lambda draft: rules.change_items(draft, swaps, difference))

    def exchange(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        plan = _swapping(Plan(key, "exchange"), swaps, difference)
        return self._act(order_id, plan, lambda draft: rules.exchange(draft, swaps, difference))

    def change_address(self, key: str, order_id: str, address: str) -> None:
        self._act(order_id, Plan(key, "address"), lambda draft: rules.change_address(draft, address), address)

    def _act(self, order_id: str, asked: Plan, rule: Rule, address: str = "") -> Settlement:
        plan, answer = attempts.earlier(asked.key)
        if answer:
            return answer
        look = self._look(order_id, to_act=True)
        self._looks, self._lists = {}, {}
        if not (look.raw and look.guard):
            raise Refused("unknown_order")
        order, plan = self._read(look.raw), plan or asked
        # What has begun is finished as it was planned. Anything else is judged anew: staff may have acted.
        if not self.platform.has_begun(look.raw, plan):
            plan = self._judged(asked, order, rule)
        attempts.begin(plan, order)
        try:
            outcome = self.platform.carry_out(look.raw, plan, _in_parts(address, order), look.guard.take)
        except Unanswered:
            raise  # and the order stays taken, for as long as the store may be working on it
        except CannotDo as refusal:
            look.guard.release()
            attempts.leave_to_staff(plan, order, plan.kind, str(refusal))
            raise Unsupported from None
        except Exception:
            look.guard.release()
            raise
        look.guard.release()
        if plan.kind in ("cancel", "remove", "change", "exchange"):
            chores.recount([line["sku"] for line in order["lines"]])
        return attempts.finish(plan, order, outcome)

    def _judged(self, plan: Plan, order: Order, rule: Rule) -> Plan:
        for product in {swap.product for swap in plan.swaps}:
            catalogue.copy_products(self.platform, product)  # today's price and stock
        products = as_products(families(line["sku"] for line in order["lines"]))
        rule(draft := Draft(deepcopy(order), {product["sku"]: product for product in products}))
        return replace(
            plan,
            kind="cancel" if draft.order["status"] != order["status"] else plan.kind,
            refund=draft.refund,
            due=draft.due,
            details=attempts.in_words(plan, order, draft),
            lines_before={line["id"]: returnable(line) for line in order["lines"]},
            refunds_before=[refund["id"] for refund in order["refunds"]],
        )

    def _look(self, order_id: str, *, to_act: bool = False) -> Look:
        if not could_exist(order_id) or not (number := order_key(order_id)):
            return Look(None, None, 0)
        look = self._looks.get(number)
        if not look or (to_act and (not look.guard or time.monotonic() - look.at > FRESH_SECONDS)):
            guard, began = Guard.before_a_look(number), time.monotonic()
            look = Look(self.platform.find(number), guard, began)
        if self._remembers:
            self._looks[number] = look
        return look

    def _read(self, raw: Json) -> Order:
        order, variants = self.platform.as_order(raw)
        catalogue.name_lines(order, variants)
        return order


def _swapping(plan: Plan, swaps: list[Swap], difference: Decimal) -> Plan:
    """A SKU that the store does not have is left for the rule to refuse."""
    listings = Listing.objects.in_bulk([s["sku"] for s in swaps if could_exist(s["sku"])], field_name="sku")
    for swap in swaps:
        if listing := listings.get(swap["sku"]):
            plan.swaps.append(Swapped(swap["id"], swap["quantity"], listing.variant, listing.product))
    plan.refund, plan.due = max(-difference, ZERO), max(difference, ZERO)
    return plan


def _in_parts(address: str, order: Order) -> Address | None:
    if not address:
        return None
    if not (old := order.get("address_parts")):
        raise CannotDo("The order has no delivery address to change.")
    new = split_address(address, old)
    if missing_parts(new, old):
        raise CannotDo("The new address is not complete.")
    if new["country"] != old["country"]:
        raise CannotDo("The new address is in another country, so shipping and tax may differ.")
    return new
