"""Units of an order that a waiting case holds, so that no other case takes them or is quoted for them."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from agent.flows.effects import refused
from agent.flows.state import Update
from agent.ports import Ports
from agent.ports.ledger import Claim
from agent.ports.shop import Line, Order, Units, find_again, refund_for, returnable


def unclaimed(order: Order, ports: Ports) -> dict[str, int]:
    """By line, the units that are neither returned nor held by another case."""
    held = ports.ledger.claimed([_subject(order, line["id"]) for line in order["lines"]], until_done=True)
    return {
        line["id"]: max(returnable(line) - int(held[_subject(order, line["id"])]), 0)
        for line in order["lines"]
    }


def hold(state: Mapping[str, Any], order: Order, ports: Ports) -> Update:
    """Hold the case's units in the order as it is now. Gives the end of a case that cannot, or nothing."""
    items = find_again(state["items"], state["found"], order)
    if items is None:
        return refused("amount_changed")
    wanted: Counter[str] = Counter()
    for units in items:
        wanted[units["id"]] += units["quantity"]
    claims = [
        Claim(_subject(order, line["id"]), Decimal(taken), Decimal(returnable(line)), until_done=True)
        for line in order["lines"]
        if (taken := wanted[line["id"]])
    ]
    return {} if ports.ledger.reserve(state["case"], claims) else refused("already_returned")


def quote(order: Order, items: list[Units], ports: Ports) -> Decimal:
    """What these units pay back. They come after the held ones, so that all the parts add up to the coin."""
    free = unclaimed(order, ports)

    def without_held(line: Line) -> Line:
        return {**line, "exchanged": line["exchanged"] + returnable(line) - free[line["id"]]}

    return refund_for({**order, "lines": list(map(without_held, order["lines"]))}, items)


def _subject(order: Order, line_id: str) -> str:
    return f"line:{order['id']}:{line_id}"
