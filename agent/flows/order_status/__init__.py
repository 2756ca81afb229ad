from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON
from agent.flows.orders.cards import order_card
from agent.flows.orders.lookup import EMAIL, ORDER, Lookup, add_lookup
from agent.flows.state import Update, finish
from agent.understanding import examples
from agent.wording import Reply, day, sentences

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
NO_MORE_KNOWN = Reply(
    "That is all I can see. If it is late or missing, our team can look into it.",
    zh="我这边只能查到这些。如果迟迟没有收到，可以请客服人员帮您跟进。",
)


def report(state: Lookup) -> Update:
    order = state["found"]
    text = STATUS[order["status"]](order=order["id"])
    if order["status"] == "delivered" and order["delivered_on"]:
        text = DELIVERED_ON(order=order["id"], day=day(order["delivered_on"]))
    elif order["status"] == "shipped" and order["tracking"]:
        text = sentences(text, TRACKING(tracking=order["tracking"]))
    if state["proof"] in state["customer"]["proofs"][-1:] and order["status"] != "cancelled":
        # Whoever asks again was not helped by the first answer.
        return finish("done", sentences(text, NO_MORE_KNOWN()), card=order_card(order), choices=[PERSON()])
    return finish("done", text, card=order_card(order))


graph = CaseGraph(Lookup)
add_lookup(graph, then=report)

FLOW = Flow(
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
)
