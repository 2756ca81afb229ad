"""What a model may read of the shop for one customer. No look-up takes an order's number or an email."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from agent.answers.material import proven_orders
from agent.emails import same_email
from agent.flows.state import Proof
from agent.focus import Focus
from agent.ports import Ports
from agent.ports.shop import Line, Order, Product, Unavailable, Unsupported, is_item, optional, order_total
from agent.understanding.commands import LookUp
from agent.wording import Language, localise

MAX_ORDERS = 10
MAX_LINES = 20
MAX_FAMILIES = 6  # whose variants are shown unasked
MAX_PRODUCTS = 30
MAX_FIELD = 200  # characters of a name or an attribute
MAX_WORDS = 8  # of a topic in the focus


class ShopRecords:
    """The shop's rules, its catalogue and articles, and the orders that this customer has proven."""

    def __init__(
        self, ports: Ports, signed_email: str, proofs: list[Proof], focus: Focus, language: Language
    ) -> None:
        self.ports, self.proofs, self.focus, self.language = ports, proofs, focus, language
        self.mailbox = focus["mailbox"]["value"] if "mailbox" in focus else signed_email

    def rules(self) -> dict[str, Any]:
        policy = self.ports.policy
        return {
            "shop": policy.shop_name,
            "days_to_return": policy.return_days,
            "how_to_return": policy.return_instructions,
            "hours_for_the_team_to_answer": policy.reply_hours,
        }

    def shown(self, look_ups: Sequence[LookUp] = ()) -> dict[str, Any]:
        shown = {
            "talking_about": {name: t["words"][:MAX_WORDS] for name, t in self.focus.items() if t["words"]},
            "orders": [self._order(order) for order in self.orders],
            "variants": self._variants_at_hand,
            "looked_up": [{**look_up, "found": self._found(look_up)} for look_up in look_ups],
        }
        return {name: localise(part, self.language) for name, part in shown.items() if part}

    def own_words(self) -> list[str]:
        return [words for order in self.orders for words in (order["id"], self._address(order))]

    @cached_property
    def orders(self) -> list[Order]:
        with suppress(Unavailable):  # the flow that needs one will say so
            orders = proven_orders(self.ports.shop, self.mailbox, self.proofs)
            return sorted(orders, key=lambda order: not self._is_in_focus(order))[:MAX_ORDERS]
        return []

    @cached_property
    def _variants_at_hand(self) -> dict[str, list[str]]:
        """Those of the items most likely to be meant, which saves a request."""
        skus = dict.fromkeys(line["sku"] for order in self.orders for line in order["lines"] if line["sku"])
        families = {sku: self._found(LookUp(tool="variants", text=sku)) for sku in list(skus)[:MAX_FAMILIES]}
        return {sku: family for sku, family in families.items() if family}

    def _found(self, look_up: LookUp) -> list[str]:
        with suppress(Unavailable):
            match look_up["tool"]:
                case "variants":
                    return list(map(_product, self.ports.shop.variants(look_up["text"])[:MAX_PRODUCTS]))
                case "products":
                    return list(map(_product, self._products(look_up["text"].split())[:MAX_PRODUCTS]))
                case "articles":
                    passages = self.ports.knowledge.search(look_up["text"], self.language)
                    return [f"{passage['title']}: {passage['text']}" for passage in passages]
        return []

    def _products(self, words: list[str]) -> list[Product]:
        try:
            return optional(self.ports.shop).listings(words=words)
        except Unsupported:
            return self.ports.shop.products(words=words)

    def _is_in_focus(self, order: Order) -> bool:
        return "order" in self.focus and order["id"] in self.focus["order"]["words"]

    def _address(self, order: Order) -> str:
        """A number and an email are not proof enough to see it."""
        return order["address"] if self.mailbox and same_email(order["email"], self.mailbox) else ""

    def _order(self, order: Order) -> dict[str, Any]:
        facts = {
            "order": order["id"],
            "status": order["status"] + " (may be out of date)" * order["stale"],
            "placed_on": order["placed_on"],
            "delivered_on": order["delivered_on"],
            "tracking": order["tracking"],
            "address": self._address(order),
            "shipping": order["shipping"],
            "total": f"{order_total(order)} {order['currency']}",
            "items": [_line(line) for line in order["lines"][:MAX_LINES] if is_item(line)],
        }
        return {name: fact for name, fact in facts.items() if fact}


def _line(line: Line) -> str:
    gone = [f"{line[how]} {how}" for how in ("refunded", "exchanged") if line[how]]
    return _row(
        line["sku"], line["name"], line["options"], f"{line['quantity']} at {line['unit_price']}", *gone
    )


def _product(product: Product) -> str:
    stock = "in stock" if product["stock"] > 0 else "sold out"
    price = f"{product['price']} {product['currency']}"
    return _row(product["sku"], product["name"], product["attributes"], price, stock)


def _row(sku: str, name: str, attributes: dict[str, str], *more: str) -> str:
    described = ", ".join(
        f"{key}: {value[:MAX_FIELD]}" for key, value in list(attributes.items())[:MAX_LINES]
    )
    return " | ".join(filter(None, [sku, name[:MAX_FIELD], described, *more]))
