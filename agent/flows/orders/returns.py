"""The policy that refunds and exchanges share."""

from datetime import date, timedelta
from decimal import Decimal

from langgraph.runtime import Runtime

from agent.flows.effects import ALL_ARE_REVIEWED, approved_by_policy, refused
from agent.flows.messages import PERSON, Signal, Terms
from agent.flows.orders.buttons import next_steps
from agent.flows.orders.holds import hold, unclaimed
from agent.flows.orders.items import WithItems, choosable, item_names
from agent.flows.orders.payouts import GIFT_CARD
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.ledger import Claim
from agent.ports.shop import Order, has_left, returnable
from agent.wording import Reply, Text, day, money

UNREVIEWED_DAYS = 30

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
NOT_LEFT = Reply(
    "The rest of order {order} has not been sent yet, so there is nothing to return. Our team can remove it.",
    zh="订单 {order} 的其余商品还没有发货，不需要退换。客服人员可以为您取消这些商品。",
)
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
ABOVE_LIMIT = Reply(
    "It takes this customer's unreviewed refunds of the last 30 days above {limit}.",
    zh="加上这笔，该顾客近 30 天未经审批的退款将超过 {limit}。",
)
NO_LIMIT = Reply(
    "It is in {currency}, for which no automatic limit is set.",
    zh="金额以 {currency} 计，该币种未设置免审批额度。",
)
SEND_IT_BACK = Reply(
    "Please send {items} back to us. {instructions}\n{then}", zh="请将 {items} 寄回。{instructions}\n{then}"
)
PARCEL_RECEIVED = Reply("Parcel received", zh="已收到退货")


class Return(WithItems, total=False):
    needs_person: Text
    instructions: str


def check_order(state: Return, runtime: Runtime[Ports]) -> Update:
    order = state["found"]
    if declined := unless_returnable(order, runtime.context):
        return declined
    free = unclaimed(order, runtime.context)
    sent = {line["id"]: free[line["id"]] for line in order["lines"] if has_left(order, line)}
    if eligible := choosable(order, sent):
        return {"eligible": eligible}
    if any(free.values()):
        return finish("declined", NOT_LEFT(order=order["id"]), choices=[PERSON()])
    return finish("declined", UNDER_WAY(order=order["id"]), choices=next_steps(order, under_way=True))


def authorise(state: Return, ports: Ports, terms: Terms, *, payout: Decimal) -> Update:
    """Decline, approve, or say why it needs a person. The customer may have taken days to confirm."""
    order = ports.shop.order(state["order"])
    if order is None:
        return refused("unknown_order")
    if declined := unless_returnable(order, ports) or hold(state, order, ports):
        return declined
    if not order["delivered_on"] and is_past_window(order["placed_on"], ports):
        return {"needs_person": DELIVERY_UNKNOWN(days=ports.policy.return_days)}

    currency = order["currency"]
    limit = ports.policy.auto_limit(currency)
    judged_by = {"refund_auto_limit": str(limit or 0), "return_days": ports.policy.return_days}
    if ports.policy.review_all:
        return {"judged_by": judged_by, "needs_person": ALL_ARE_REVIEWED()}
    if payout <= 0:
        return {"judged_by": judged_by, **approved_by_policy(terms)}
    if order.get("gift_card"):
        return {"judged_by": judged_by, "needs_person": GIFT_CARD()}
    if limit is None:
        return {"judged_by": judged_by, "needs_person": NO_LIMIT(currency=currency)}
    # The allowance is claimed, not just read, so that refunds split or sent at once cannot overdraw it.
    allowance = Claim(f"unreviewed:{state['email']}:{currency}", payout, limit, UNREVIEWED_DAYS)
    if ports.ledger.reserve(state["case"], [allowance]):
        return {"judged_by": judged_by, **approved_by_policy(terms)}
    return {"judged_by": judged_by, "needs_person": ABOVE_LIMIT(limit=money(limit, currency))}


def unless_returnable(order: Order, ports: Ports) -> Update:
    """The end of a case whose order cannot be returned, or nothing."""
    number, delivered = order["id"], order["delivered_on"]
    if order["status"] != "delivered":
        return finish("declined", NOT_DELIVERED[order["status"]](order=number), choices=next_steps(order))
    if delivered and is_past_window(delivered, ports):
        text = TOO_LATE(order=number, delivered=day(delivered), days=ports.policy.return_days)
        return finish("declined", text, choices=[PERSON()])
    if not any(returnable(line) > 0 for line in order["lines"]):
        return finish("declined", ALL_RETURNED(order=number), choices=next_steps(order, under_way=True))
    return {}


def is_past_window(since: date, ports: Ports) -> bool:
    return ports.now().date() > since + timedelta(days=ports.policy.return_days)


def parcel(state: Return, then: Text) -> Signal:
    text = SEND_IT_BACK(items=item_names(state), instructions=state["instructions"], then=then)
    return Signal(kind="signal", name="parcel_received", label=PARCEL_RECEIVED(), text=text)
