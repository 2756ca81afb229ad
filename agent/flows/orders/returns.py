"""The policy that refunds and exchanges share."""

from datetime import date, timedelta

from agent.flows.messages import PERSON
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.shop import Order, returnable
from agent.wording import Reply, day

NOT_DELIVERED = {
    "pending": Reply(
        "Order {order} hasn't shipped yet, so there is nothing to return. You can still cancel or change it.",
        zh="订单 {order} 还没有发货，不需要退换。您可以直接取消或修改订单。",
    ),
    "shipped": Reply(
        "Order {order} is still on its way. Once it has been delivered I can refund or exchange it.",
        zh="订单 {order} 还在运输途中，送达后才能办理退款或换货。",
    ),
    "cancelled": Reply(
        "Order {order} was cancelled, so there is nothing to return.",
        zh="订单 {order} 已取消，无法办理退换。",
    ),
}
CANCEL_IT = Reply("Cancel order {order}", zh="取消订单 {order}")
TOO_LATE = Reply(
    "I'm sorry: order {order} was delivered on {delivered}, and returns close {days} days after delivery.",
    zh="很抱歉，订单 {order} 于{delivered}送达，已超过 {days} 天的退换期限。",
)
ALL_RETURNED = Reply(
    "Everything in order {order} has already been refunded or exchanged.",
    zh="订单 {order} 的商品都已经退款或换货了。",
)
UNDER_WAY = Reply(
    "There is already a request for the items in order {order}, so there is no need to ask again.",
    zh="订单 {order} 的商品已经有申请在处理中，无需重复申请。",
)
DELIVERY_UNKNOWN = Reply(
    "The delivery date is unknown, and the order is more than {days} days old.",
    zh="送达日期未知，且下单已超过 {days} 天。",
)


def is_past_window(since: date, ports: Ports) -> bool:
    return ports.now().date() > since + timedelta(days=ports.policy.return_days)


def unless_returnable(order: Order, ports: Ports) -> Update:
    """The end of a case whose order cannot be returned, or nothing."""
    number, delivered = order["id"], order["delivered_on"]
    if order["status"] != "delivered":
        choices = [CANCEL_IT(order=number)] if order["status"] == "pending" else []
        return finish("declined", NOT_DELIVERED[order["status"]](order=number), choices=choices)
    if delivered and is_past_window(delivered, ports):
        text = TOO_LATE(order=number, delivered=day(delivered), days=ports.policy.return_days)
        return finish("declined", text, choices=[PERSON()])
    if not any(returnable(line) > 0 for line in order["lines"]):
        return finish("declined", ALL_RETURNED(order=number))
    return {}


def may_be_too_late(order: Order, ports: Ports) -> bool:
    return not order["delivered_on"] and is_past_window(order["placed_on"], ports)
