"""The built-in shop's twin, for tests and plain scripts. It needs neither Django nor a database."""

import json
from collections.abc import Iterable, Sequence
from copy import deepcopy
from datetime import date
from decimal import Decimal
from threading import Lock

from agent.emails import same_email
from agent.ports.shop import Order, Product, Refund, Refused, Settlement
from shop.backends.draft import Draft
from shop.backends.effects import Effects, Rule
from shop.catalogue import MOST_ORDERS, MOST_PRODUCTS, by_family, options, order_key, search_words


class InMemoryShop(Effects):
    def __init__(self, orders: Iterable[Order] = (), products: Iterable[Product] = ()) -> None:
        self.orders = {order["id"]: deepcopy(order) for order in orders}
        self.catalogue = {product["sku"]: deepcopy(product) for product in products}
        self.refunds: list[tuple[str, Decimal]] = []
        self.credit_lines: dict[str, tuple[str, Decimal, str, int]] = {}
        self.sent: list[tuple[str, str, int]] = []  # order, SKU and units of exchanges and replacements
        self._answers: dict[str, Settlement] = {}
        self._lock = Lock()

    def order(self, order_id: str) -> Order | None:
        found = [order for order in self.orders.values() if order_key(order["id"]) == order_key(order_id)]
        return self._copy(found[0]) if found else None

    def orders_of(self, email: str) -> list[Order]:
        theirs = [order for order in self.orders.values() if same_email(order["email"], email)]
        theirs.sort(key=lambda order: order["placed_on"])
        return [self._copy(order) for order in theirs[::-1][:MOST_ORDERS]]

    def variants(self, sku: str) -> list[Product]:
        if sku not in self.catalogue:
            return []
        family = self.catalogue[sku]["family"]
        return deepcopy([product for product in self.catalogue.values() if product["family"] == family])

    def categories(self) -> list[str]:
        return sorted({product["category"] for product in self.catalogue.values() if product["stock"]} - {""})

    def products(
        self, *, category: str = "", words: Sequence[str] = (), max_price: Decimal | None = None
    ) -> list[Product]:
        found = self._matching(category, words, max_price)
        return deepcopy([product for product in found if product["stock"]][:MOST_PRODUCTS])

    def listings(
        self,
        *,
        category: str = "",
        words: Sequence[str] = (),
        max_price: Decimal | None = None,
        cheapest_first: bool = False,
        offset: int = 0,
    ) -> list[Product]:
        found = self._matching(category, words, max_price)
        if cheapest_first:
            found.sort(key=lambda product: product["price"])
        return deepcopy(found[offset : offset + MOST_PRODUCTS])

    def _matching(self, category: str, words: Sequence[str], max_price: Decimal | None) -> list[Product]:
        wanted = search_words(words)

        def matches(product: Product) -> int:
            attributes = json.dumps(product["attributes"], ensure_ascii=False)
            text = f"{product['name']} {product['category']} {attributes}".lower()
            return sum(word in text for word in wanted)

        found = [
            product
            for product in self.catalogue.values()
            if category.lower() in ("", product["category"].lower())
            and (max_price is None or product["price"] <= max_price)
            and (not words or matches(product))
        ]
        return sorted(found, key=matches, reverse=True)

    def open_credit(self, key: str, email: str, amount: Decimal, currency: str, months: int) -> str:
        with self._lock:
            self.credit_lines.setdefault(key, (email, amount, currency, months))
            return f"L{list(self.credit_lines).index(key) + 1}"

    def apply(self, key: str, order_id: str, rule: Rule) -> Settlement:
        with self._lock:
            if key not in self._answers:
                order = self.order(order_id)
                if order is None:
                    raise Refused("unknown_order")
                draft = Draft(order, self.catalogue)
                rule(draft)
                self._answers[key] = self._keep(draft)
            return deepcopy(self._answers[key])

    def _keep(self, draft: Draft) -> Settlement:
        order, refund = draft.order, None
        if draft.refund:
            self.refunds.append((order["id"], draft.refund))
            refund = Refund(
                id=f"R{len(self.refunds)}",
                amount=draft.refund,
                currency=order["currency"],
                status="issued",
                issued_on=date.today(),
            )
            order["refunds"].append(refund.copy())
        for sku, units in draft.stock.items():
            self.catalogue[sku]["stock"] += units
        self.orders[order["id"]].update(order)
        self.sent += [(order["id"], (new or line)["sku"], units) for line, units, new in draft.to_send]
        return Settlement(refund=refund, due=draft.due)

    def _copy(self, order: Order) -> Order:
        order, families = deepcopy(order), by_family(self.catalogue.values())
        for line in order["lines"]:
            if product := self.catalogue.get(line["sku"]):
                line["options"] = options(product, families[product["family"]])
        return order
