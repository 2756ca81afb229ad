"""When an order should leave and arrive, by the owner's rules."""

from datetime import date, timedelta
from typing import Annotated

from pydantic import BaseModel, Field

from agent.ports import Ports
from agent.ports.shop import Order
from agent.wording import Reply, Text, day

Days = Annotated[int, Field(ge=0, le=365)]

# By the order's status, and whether it is overdue.
OUTLOOK = {
    ("pending", False): Reply("It should leave by {day}.", zh="预计{day}前发出。"),
    ("pending", True): Reply(
        "It should have left by {day}, and I'm sorry that it hasn't.", zh="本应在{day}前发出，很抱歉耽误了。"
    ),
    ("shipped", False): Reply("It should be with you by {day}.", zh="预计{day}前送达。"),
    ("shipped", True): Reply(
        "It should have reached you by {day}, so it is late. I'm sorry.",
        zh="本应在{day}前送达，现在已经超时，非常抱歉。",
    ),
}


class Deadlines(BaseModel):
    ships_within_days: Annotated[
        Days, Reply("Days from ordering until an order should have left", zh="下单后应在几天内发货")
    ] = 3
    late_after_days: Annotated[
        Days, Reply("Days from ordering until a parcel counts as late", zh="下单后超过几天未送达算延误")
    ] = 10


def due_on(order: Order, ports: Ports) -> date:
    """The last day for it to leave or, once it has left, to arrive."""
    rules = Deadlines.model_validate(ports.tuned("order_problem"))
    days = rules.ships_within_days if order["status"] == "pending" else rules.late_after_days
    return order["placed_on"] + timedelta(days=days)


def is_overdue(order: Order, ports: Ports) -> bool:
    return order["status"] in ("pending", "shipped") and ports.now().date() > due_on(order, ports)


def outlook(order: Order, ports: Ports) -> Text | None:
    """A sentence on when it is due, if it is still to come."""
    reply = OUTLOOK.get((order["status"], is_overdue(order, ports)))
    return reply(day=day(due_on(order, ports))) if reply else None
