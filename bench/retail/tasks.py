"""The data set as rows to import, and each task with a customer, orders and stock of its own."""

import json
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

Record = dict[str, Any]

STOCK = 100  # the data says only whether a variant is available
STATUS = {"pending": "pending", "processed": "shipped", "delivered": "delivered", "cancelled": "cancelled"}
LOOKUPS = ("get_", "find_", "list_", "calculate")
OFFERED = {
    "cancel_pending_order",
    "return_delivered_order_items",
    "exchange_delivered_order_items",
    "modify_pending_order_items",
    "modify_pending_order_address",
    "transfer_to_human_agents",
}


@dataclass(frozen=True)
class Task:
    """Many tasks are about the same orders. So each gets a copy, whose names hold the task's number."""

    id: int
    actions: list[Record]  # those that change something
    user: Record
    orders: dict[str, Record]
    products: dict[str, Record]

    @property
    def email(self) -> str:
        return f"task{self.id}.{self.user['email']}"

    @property
    def offered(self) -> list[Record]:
        return [action for action in self.actions if action["name"] in OFFERED]

    @property
    def not_offered(self) -> list[str]:
        return sorted({action["name"] for action in self.actions} - OFFERED)

    @property
    def variants(self) -> dict[str, Record]:
        return {id: one for product in self.products.values() for id, one in product["variants"].items()}

    def number(self, order_id: str) -> str:
        return f"{order_id}{self.id:03}"

    def sku(self, item_id: str) -> str:
        return f"{item_id}-{self.id}"


def read(folder: Path) -> tuple[Record, list[Task]]:
    shop = json.loads((folder / "db.json").read_text(), parse_float=Decimal)
    return shop, [_task(task, shop) for task in json.loads((folder / "tasks.json").read_text())]


def _task(task: Record, shop: Record) -> Task:
    every = task["evaluation_criteria"]["actions"]
    actions = [{"name": a["name"], **a["arguments"]} for a in every if not a["name"].startswith(LOOKUPS)]
    about = [shop["orders"][action["order_id"]]["user_id"] for action in actions if "order_id" in action]
    user = shop["users"][about[0]] if about else next(iter(shop["users"].values()))
    orders = {id: shop["orders"][id] for id in user["orders"]}
    bought = {item["product_id"] for order in orders.values() for item in order["items"]}
    return Task(int(task["id"]), actions, user, orders, {id: shop["products"][id] for id in sorted(bought)})


def address_line(address: Record) -> str:
    parts = [address[part] for part in ("address1", "address2", "city")]
    return ", ".join(filter(None, [*parts, f"{address['state']} {address['zip']}", address["country"]]))


def product_rows(shop: Record, tasks: list[Task]) -> list[Record]:
    rows = [row for product in shop["products"].values() for row in _product_rows(product)]
    return rows + [
        row | {"sku": task.sku(row["sku"]), "family": task.sku(row["family"])}
        for task in tasks
        for product in task.products.values()
        for row in _product_rows(product)
    ]


def order_rows(shop: Record, tasks: list[Task]) -> list[Record]:
    rows = [row for o in shop["orders"].values() for row in _order_rows(o, shop["users"][o["user_id"]])]
    return rows + [
        row | {"order_id": task.number(row["order_id"]), "email": task.email, "sku": task.sku(row["sku"])}
        for task in tasks
        for order in task.orders.values()
        for row in _order_rows(order, task.user)
    ]


def _product_rows(product: Record) -> list[Record]:
    return [
        {
            **variant["options"],
            "sku": variant["item_id"],
            "name": product["name"],
            "family": product["product_id"],
            "price": str(variant["price"]),
            "currency": "USD",
            "stock": STOCK if variant["available"] else 0,
        }
        for variant in product["variants"].values()
    ]


def _order_rows(order: Record, user: Record) -> list[Record]:
    """The data has no dates, and its policy no return window."""
    delivered = order["status"] == "delivered"
    return [
        {
            "order_id": order["order_id"],
            "email": user["email"],
            "name": " ".join(user["name"].values()),
            "status": STATUS[order["status"]],
            "placed_on": str(date.today() - timedelta(days=7)),
            "delivered_on": str(date.today() - timedelta(days=2)) if delivered else None,
            "address": address_line(order["address"]),
            "line_id": str(position),
            "sku": item["item_id"],
            "item": item["name"],
            "quantity": 1,
            "unit_price": str(item["price"]),
            "currency": "USD",
        }
        for position, item in enumerate(order["items"], 1)
    ]
