"""The policy for changing or cancelling an order: only before it ships."""

from agent.flows.effects import ALL_ARE_REVIEWED, approved_by_policy, refused
from agent.flows.messages import Terms
from agent.flows.orders.buttons import next_steps
from agent.flows.orders.lookup import Lookup
from agent.flows.orders.payouts import GIFT_CARD
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.shop import Order, Refund
from agent.wording import Reply, Text

TOO_LATE = {
    "shipped": Reply(
        "Order {order} has already shipped, so it can't be changed or cancelled any more. "
        "Once it arrives, I can refund or exchange it.",
        zh="订单 {order} 已经发货，无法再修改或取消。收到货后我可以为您办理退款或换货。",
    ),
    "delivered": Reply(
        "Order {order} has been delivered, so it can't be changed or cancelled any more. "
        "But I can refund or exchange it.",
        zh="订单 {order} 已经送达，无法再修改或取消，但可以申请退款或换货。",
    ),
    "cancelled": Reply("Order {order} has already been cancelled.", zh="订单 {order} 已经取消了。"),
}
STALE = Reply(
    "This order was imported a while ago, and may have shipped since. Check that it has not.",
    zh="这个订单导入已有一段时间，可能已经发货，请先核实。",
)


class Unshipped(Lookup, total=False):
    needs_person: Text
    refund: Refund | None


def unless_unshipped(order: Order) -> Update:
    """The end of a case whose order has left, or nothing."""
    status, number = order["status"], order["id"]
    if status == "pending":
        return {}
    return finish("declined", TOO_LATE[status](order=number), choices=next_steps(order))


def check_order(state: Unshipped) -> Update:
    return unless_unshipped(state["found"])


def authorise(state: Unshipped, ports: Ports, terms: Terms) -> Update:
    """Decline, approve, or say why it needs a person. The customer may have taken days to confirm."""
    order = ports.shop.order(state["order"])
    if order is None:
        return refused("unknown_order")
    if declined := unless_unshipped(order):
        return declined
    if terms.get("amount") and order["currency"] != terms["currency"]:
        return refused("amount_changed")
    if terms.get("amount") and order.get("gift_card"):
        return {"needs_person": GIFT_CARD()}
    if ports.policy.review_all:
        return {"needs_person": ALL_ARE_REVIEWED()}
    return {"needs_person": STALE()} if order["stale"] else approved_by_policy(terms)
