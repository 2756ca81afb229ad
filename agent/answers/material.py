"""What an answer may rest on, and the two read-only tools that add to it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import ToolCall

from agent.emails import same_email
from agent.flows.state import Proof
from agent.ports.knowledge import Knowledge, Passage
from agent.ports.shop import Order, Shop, order_total
from agent.text import clean
from agent.understanding.completion import ModelFailed, Tool, tool
from agent.understanding.patterns import clauses, is_question
from agent.wording import Language, localise

MAX_QUERY = 300
MAX_PASSAGES = 8
MAX_ORDERS = 10
MAX_LINES = 20

SEARCH_ARTICLES = tool(
    "search_articles",
    "Search the shop's help articles again, in other words.",
    {"query": {"type": "string", "description": "A short question"}},
    required=["query"],
)
# It has no argument, so there is no way to name another customer's order.
MY_ORDERS = tool("my_orders", "Read the orders that this customer has shown to be theirs.", {})


@dataclass
class Material:
    knowledge: Knowledge
    proven_orders: Callable[[], list[Order]]
    language: Language
    queries: list[str] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    orders: list[Order] | None = None  # None until they are asked for

    @property
    def is_empty(self) -> bool:
        return not (self.passages or self.orders)

    def tools(self) -> list[Tool]:
        return [SEARCH_ARTICLES, MY_ORDERS] if self.orders is None else [SEARCH_ARTICLES]

    def search(self, query: str) -> None:
        if query not in self.queries:
            self.queries.append(query)
            # The story around a question can sink it.
            asked = " ".join(query[a:b].strip() for a, b in clauses(query) if is_question(query[a:b]))
            best = self.knowledge.search(query, self.language)
            if not best and asked not in ("", query.strip()):
                best = self.knowledge.search(asked, self.language)
            found = [one for one in best if one not in self.passages]
            self.passages = [*self.passages, *found][:MAX_PASSAGES]

    def look_up(self, call: ToolCall) -> None:
        match call["name"], call["args"]:
            case "search_articles", {"query": str(query)}:
                self.search(clean(query)[:MAX_QUERY])
            case "my_orders", _:
                self.orders = self.proven_orders()[:MAX_ORDERS]
            case _:
                raise ModelFailed("unknown tool or wrong arguments")

    def facts(self) -> str:
        return "\n\n".join([*map(in_full, self.passages), self.order_facts()]).strip()

    def order_facts(self) -> str:
        return "\n".join(json.dumps(_facts(order), ensure_ascii=False) for order in self.orders or ())

    def order_details(self) -> str:
        """The facts without their names: what an answer that is about these orders is bound to mention."""
        return re.sub(r'"\w+":|\b(?:null|true|false|\d)\b', "", self.order_facts())

    def describe(self) -> str:
        articles = [f"[{n}] {one['title']}\n{one['text']}" for n, one in enumerate(self.passages, 1)]
        parts = [
            f"Searched for: {json.dumps(self.queries, ensure_ascii=False)}",
            "Articles found:\n" + ("\n\n".join(articles) or "none"),
        ]
        if self.orders is not None:
            parts.append("The customer's orders:\n" + (self.order_facts() or "none"))
        return "\n\n".join(parts)


def in_full(passage: Passage) -> str:
    return f"{passage['title']}\n{passage['text']}"


def proven_orders(shop: Shop, signed_email: str, proofs: list[Proof]) -> list[Order]:
    orders = {order["id"]: order for order in shop.orders_of(signed_email)} if signed_email else {}
    for proof in proofs:
        if (order := shop.order(proof["order"])) and same_email(order["email"], proof["email"]):
            orders[order["id"]] = order
    return list(orders.values())


def _facts(order: Order) -> Any:
    """No name, email or address: the model's provider has no need of them."""
    facts = {
        "order": order["id"],
        "status": order["status"] + (" (may be out of date)" if order["stale"] else ""),
        "placed_on": order["placed_on"],
        "delivered_on": order["delivered_on"],
        "tracking": order["tracking"],
        "currency": order["currency"],
        "shipping": order["shipping"],
        "total": order_total(order),
        "items": [
            {"name": line["name"], "options": line["options"], "quantity": line["quantity"]}
            | {"unit_price": line["unit_price"], "units_refunded": line["refunded"]}
            for line in order["lines"][:MAX_LINES]
        ],
        "refunds": [
            {"amount": refund["amount"], "issued_on": refund["issued_on"], "paid": refund["status"] == "paid"}
            for refund in order["refunds"]
        ],
    }
    return localise(facts, "en")
