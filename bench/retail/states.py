"""The shop's state in two ways that share no code with the product: from a task's actions, and by SQL."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import psycopg

from bench.retail.tasks import STATUS, STOCK, Record, Task, address_line


@dataclass
class OrderState:
    status: str
    address: str
    kept: Counter[str]  # by SKU, as are the next two
    returned: Counter[str] = field(default_factory=Counter)
    exchanged: Counter[tuple[str, str]] = field(default_factory=Counter)  # old and new
    refunded: Decimal = Decimal(0)
    charged: Decimal = Decimal(0)


@dataclass
class State:
    orders: dict[str, OrderState]
    stock: dict[str, int]
    wants_person: bool


def expected(task: Task) -> State:
    orders = {
        task.number(id): OrderState(
            STATUS[order["status"]],
            address_line(order["address"]),
            Counter(task.sku(item["item_id"]) for item in order["items"]),
        )
        for id, order in task.orders.items()
    }
    stock = {task.sku(id): STOCK * variant["available"] for id, variant in task.variants.items()}
    state = State(orders, stock, wants_person=False)
    for action in task.offered:
        if action["name"] == "transfer_to_human_agents":
            state.wants_person = True
        else:
            _apply(action, task, orders[task.number(action["order_id"])], stock)
    return state


def _apply(action: Record, task: Task, order: OrderState, stock: dict[str, int]) -> None:
    paid = {task.sku(item["item_id"]): item["price"] for item in task.orders[action["order_id"]]["items"]}
    old, new = ([task.sku(id) for id in action.get(ids, [])] for ids in ("item_ids", "new_item_ids"))
    match action["name"]:
        case "modify_pending_order_address":
            order.address = address_line(action)
        case "cancel_pending_order":
            order.status = "cancelled"
            order.refunded += sum(paid[sku] for sku in order.kept.elements())
            _restock(stock, list(order.kept.elements()), 1)
        case "return_delivered_order_items":
            order.returned.update(old)
            order.refunded += sum(paid[sku] for sku in old)
        case "exchange_delivered_order_items":
            order.exchanged.update(zip(old, new, strict=True))
        case "modify_pending_order_items":
            order.kept.update(new)
            _restock(stock, old, 1)
    order.kept -= Counter(old)
    if new:
        _restock(stock, new, -1)
        difference = sum(task.variants[id]["price"] for id in action["new_item_ids"])
        difference -= sum(paid[sku] for sku in old)
        order.charged += max(difference, 0)
        order.refunded += max(-difference, 0)


def _restock(stock: dict[str, int], skus: list[str], units: int) -> None:
    for sku in skus:
        stock[sku] += units


def actual(task: Task, conversation: str, database: psycopg.Connection[Any]) -> State:
    def rows(query: str, *values: object) -> list[Any]:
        return database.execute(query, values).fetchall()

    def counted(query: str, id: int) -> Counter[Any]:
        grouped = rows(f"{query} WHERE order_id = %s GROUP BY 1", id)
        return Counter(
            {key: count for key, count in grouped if key and count}
        )  # a price difference has no SKU

    def total(table: str, id: int) -> Decimal:
        return sum((amount for (amount,) in rows(f"SELECT amount FROM {table} WHERE order_id = %s", id)), 0)

    orders = {
        number: OrderState(
            status,
            address,
            kept=counted("SELECT sku, sum(quantity - refunded - exchanged) FROM shop_line", id),
            returned=counted("SELECT sku, sum(refunded) FROM shop_line", id),
            exchanged=counted("SELECT (returned_sku, sku), sum(quantity) FROM shop_exchange", id),
            refunded=total("shop_refund", id),
            charged=total("shop_charge", id),
        )
        for id, number, status, address in rows(
            "SELECT id, number, status, address FROM shop_order WHERE email = %s", task.email
        )
    }
    stock = rows(
        "SELECT sku, stock FROM shop_product WHERE sku = ANY(%s)", list(map(task.sku, task.variants))
    )
    [(since,)] = rows("SELECT wants_person_since FROM chat_conversation WHERE id = %s", conversation)
    return State(orders, dict(stock), wants_person=since is not None)


def differences(wanted: State, found: State) -> list[str]:
    def flat(state: State) -> dict[str, Any]:
        facts = {
            f"{n} {name}": fact for n, order in state.orders.items() for name, fact in vars(order).items()
        }
        facts |= {f"stock of {sku}": units for sku, units in state.stock.items()}
        return facts | {"wants a person": state.wants_person}

    left, right = flat(wanted), flat(found)
    return [
        f"{name}: expected {left.get(name)}, found {right.get(name)}"
        for name in left | right
        if left.get(name) != right.get(name)
    ]
