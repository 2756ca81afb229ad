from decimal import Decimal

from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON
from agent.flows.orders.buttons import NOT_ARRIVED, REFUND_IT, WHERE_IS_IT, next_steps
from agent.flows.orders.cards import MAX_SHOWN, line_name, order_card
from agent.flows.orders.complaints import problem_in
from agent.flows.orders.deadlines import is_overdue, outlook
from agent.flows.orders.declarations import about_an_order
from agent.flows.orders.items import as_options
from agent.flows.orders.lookup import EMAIL, ORDER, Lookup, add_lookup
from agent.flows.orders.payouts import about_refund
from agent.flows.orders.routes import pass_on
from agent.flows.orders.state import in_focus
from agent.flows.state import Update, finish
from agent.focus import Topic
from agent.ports import Ports
from agent.ports.shop import Order, is_item, line_total, order_total
from agent.understanding import examples
from agent.understanding.choices import pick
from agent.understanding.patterns import fold, is_question, pattern
from agent.wording import Reply, Text, day, listing, money, sentences

STATUS = {
    "pending": Reply(
        "Order {order} is pending: we're still preparing it.", zh="订单 {order} 正在备货，还没有发货。"
    ),
    "shipped": Reply(
        "Order {order} has shipped and is on its way.", zh="订单 {order} 已发货，正在运输途中。"
    ),
    "delivered": Reply("Order {order} has been delivered.", zh="订单 {order} 已送达。"),
    "cancelled": Reply("Order {order} was cancelled.", zh="订单 {order} 已取消。"),
}
DELIVERED_ON = Reply("Order {order} was delivered on {day}.", zh="订单 {order} 已于{day}送达。")
TRACKING = Reply("The tracking number is {tracking}.", zh="物流单号是 {tracking}。")
DUE_BY = Reply(
    "Order {order} was sent, and should have reached you by {day}.",
    zh="订单 {order} 已发出，应已于{day}前送达。",
)
FOLLOW_IT = Reply("You can follow it at {link}", zh="查看物流：{link}")
CAME_TO = Reply("Order {order} came to {total}.", zh="订单 {order} 的总金额是 {total}。")
PAID_FOR = Reply(
    "You paid {total} for {items} in order {order}.", zh="订单 {order} 中的 {items} 共实付 {total}。"
)
NO_NEWS = Reply("I've checked again, and nothing has changed.", zh="我又查了一次，目前没有新的进展。")
IF_NOT_THERE = Reply(
    "If it isn't with you, or something is wrong with it, tell me and I'll sort it out.",
    zh="如果您没有收到，或者商品有问题，请告诉我，我来处理。",
)
IF_NOT_WAITING = Reply(
    "If you would rather not wait, I can see about your money back, or have our team chase it.",
    zh="如果不想再等，我可以帮您申请退款，或请客服人员跟进。",
)
NO_MORE_KNOWN = Reply(
    "That is all I can see. If it is late or missing, our team can look into it.",
    zh="我这边只能查到这些。如果迟迟没有收到，可以请客服人员帮您跟进。",
)

_WHAT_WAS_PAID = pattern(
    r"\b(?:how much|what)\b.{0,40}\b(?:pa(?:y|id)|cost|spen[dt])\b|\btotal for\b|[花付]了多少"
)
_THE_REST = pattern(r"\b(?:remaining|rest|other)\b|剩|其[他余]")


def report(state: Lookup, ports: Ports) -> Update:
    order, request = state["found"], state.get("request", "")
    if _WHAT_WAS_PAID.search(fold(request)):
        return finish("done", what_was_paid(order, request), card=order_card(order))
    is_late, is_repeat = is_overdue(order, ports), in_focus(state, "told") == told(state)
    kind = problem_in(request, ports.encoder) if order["status"] != "cancelled" else None
    if order["status"] == "pending" and kind in ("missing", "wrong", "damaged") and is_question(request):
        kind = None  # "will I still get the tea?" is no fault in a parcel that has not left
    # "It hasn't come yet" of an order that is not due is answered by when it is.
    is_in_time = kind == "not_here" and order["status"] != "delivered" and not is_late
    if kind and (is_repeat or not is_in_time):
        return pass_on(state, "order_problem", problem=request)
    if is_late and is_repeat:
        return pass_on(state, "order_problem", problem=NOT_ARRIVED(order=order["id"])["en"])

    parts = [*whereabouts(order), *filter(None, [outlook(order, ports)])]
    if is_repeat:
        hint = {"delivered": [IF_NOT_THERE()], "shipped": [NO_MORE_KNOWN()]}.get(order["status"], [])
        return finish("done", sentences(NO_NEWS(), *parts, *hint), choices=next_steps(order))
    if is_late:
        choices = [NOT_ARRIVED(order=order["id"]), REFUND_IT(order=order["id"]), PERSON()]
        return finish("done", sentences(*parts, IF_NOT_WAITING()), card=order_card(order), choices=choices)
    return finish("done", sentences(*parts), card=order_card(order))


def what_was_paid(order: Order, request: str) -> Text:
    options = as_options(order, {line["id"]: line["quantity"] for line in order["lines"] if is_item(line)})
    named = {units["id"] for units in pick(request, options, several=True, asked=False)}
    is_the_rest = not named and _THE_REST.search(fold(request))
    lines = [one for one in order["lines"] if one["id"] in named or (is_the_rest and not one["refunded"])]
    if not lines:
        return CAME_TO(order=order["id"], total=money(order_total(order), order["currency"]))
    total = money(sum(map(line_total, lines), Decimal(0)), order["currency"])
    return PAID_FOR(total=total, items=listing(map(line_name, lines[:MAX_SHOWN])), order=order["id"])


def whereabouts(order: Order) -> list[Text]:
    link = [FOLLOW_IT(link=order["tracking_url"])] if order.get("tracking_url") else []
    if order.get("delivery_assumed") and order["delivered_on"]:
        return [DUE_BY(order=order["id"], day=day(order["delivered_on"])), *link]
    if order["status"] == "delivered" and order["delivered_on"]:
        return [DELIVERED_ON(order=order["id"], day=day(order["delivered_on"]))]
    text = STATUS[order["status"]](order=order["id"])
    if order["status"] == "cancelled":
        return [text, *(about_refund(order["id"], refund) for refund in order["refunds"][-1:])]
    is_tracked = order["status"] == "shipped" and order["tracking"]
    return [text, TRACKING(tracking=order["tracking"]), *link] if is_tracked else [text]


def told(state: Lookup) -> list[str]:
    return [state["found"]["id"], state["found"]["status"]]


def focus(state: Lookup) -> dict[str, Topic | None]:
    return {"told": Topic(value=told(state), words=[])} if state.get("found") else {}


def how_long(state: Lookup, ports: Ports) -> Text | None:
    return outlook(state["found"], ports) if state.get("found") else None


def how_much(state: Lookup, ports: Ports) -> Text | None:
    order = state.get("found")
    return CAME_TO(order=order["id"], total=money(order_total(order), order["currency"])) if order else None


graph = CaseGraph(Lookup)
add_lookup(graph, then=report)

FLOW = about_an_order(
    Flow(
        name="order_status",
        title=Reply("Order status", zh="订单查询"),
        about="Find out where an order is, or when it ships or arrives.",
        request=Reply("Where is my order?", zh="我的订单到哪了？"),
        examples=examples.beside(__file__),
        values=[ORDER, EMAIL],
        graph=graph,
        stages={},
        acts=False,
        follow_ups=True,
        focus=focus,
        answers={"amount": how_much, "timing": how_long},
    ),
    offers={"pending": WHERE_IS_IT, "shipped": WHERE_IS_IT},
)
