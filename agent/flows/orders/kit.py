"""What a flow of one's own takes from the order flows, as `stillhere.orders`."""

from agent.flows.messages import Terms
from agent.flows.orders import items
from agent.flows.orders.cards import line_of
from agent.flows.orders.items import CHOOSE_ITEMS, ITEMS, WithItems, item_names, known_items
from agent.flows.orders.lookup import EMAIL, FIND_ORDER, ORDER, add_lookup
from agent.flows.orders.payouts import about_refund
from agent.flows.value import Option
from agent.ports import Ports
from agent.ports.shop import paid_for

__all__ = [
    "CHOOSE_ITEMS",
    "EMAIL",
    "FIND_ORDER",
    "ITEMS",
    "ORDER",
    "WithItems",
    "about_refund",
    "add_lookup",
    "item_names",
    "known_items",
    "refund_terms",
    "unclaimed",
]


def unclaimed(state: WithItems, ports: Ports) -> list[Option]:
    """What no other request has refunded or holds. A step keeps it as `eligible`, which ITEMS offers."""
    return items.as_options(state["found"], items.unclaimed(state["found"], ports))


def refund_terms(state: WithItems) -> Terms:
    """To give back what was paid for the chosen items."""
    order, chosen = state["found"], state["items"]
    amount = sum(paid_for(line_of(order, one), one["quantity"], order["currency"]) for one in chosen)
    return {"order": order["id"], "items": chosen, "amount": amount, "currency": order["currency"]}
