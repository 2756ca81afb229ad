from langgraph.graph import START
from langgraph.runtime import Runtime

from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.orders.cards import line_name
from agent.flows.orders.items import unclaimed
from agent.flows.orders.lookup import EMAIL, ORDER, Lookup, add_lookup
from agent.flows.orders.payouts import about_refund
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.shop import returnable
from agent.understanding import examples
from agent.wording import Reply, listing, sentences

IN_REVIEW = Reply(
    "Your request for {items} from order {order} is still waiting for our team's approval.",
    zh="订单 {order} 中 {items} 的申请还在等待客服人员审批。",
)
IN_REVIEW_OR_POST = Reply(
    "Your request for {items} from order {order} is still open: it waits for approval or for your parcel.",
    zh="订单 {order} 中 {items} 的申请还在处理中，正在等待审批或等待退货包裹。",
)
REFUNDED_ELSEWHERE = Reply(
    "Our records show a refund for {items} from order {order}.",
    zh="记录显示订单 {order} 中的 {items} 已退款。",
)
NO_REFUND = Reply("There is no refund for order {order}.", zh="订单 {order} 没有退款记录。")
ASK_FOR_ONE = Reply("Refund order {order}", zh="订单 {order} 申请退款")


def assume_order(state: Lookup) -> Update:
    """Unless told otherwise, "my refund" is about the order that was spoken of last."""
    proofs = state["customer"]["proofs"]
    return dict(proofs[-1]) if proofs and not state.get("answered") else {}


def report(state: Lookup, runtime: Runtime[Ports]) -> Update:
    order, number = state["found"], state["found"]["id"]
    parts = [about_refund(number, refund) for refund in order["refunds"]]
    if not parts and (refunded := [line_name(line) for line in order["lines"] if line["refunded"]]):
        parts.append(REFUNDED_ELSEWHERE(items=listing(refunded), order=number))
    free = unclaimed(order, runtime.context)
    if held := [line_name(line) for line in order["lines"] if free[line["id"]] < returnable(line)]:
        reply = IN_REVIEW_OR_POST if runtime.context.policy.return_instructions else IN_REVIEW
        parts.append(reply(items=listing(held), order=number))
    if parts:
        return finish("done", sentences(*parts))
    choices = [ASK_FOR_ONE(order=number)] if order["status"] == "delivered" else []
    return finish("done", NO_REFUND(order=number), choices=choices)


graph = CaseGraph(Lookup)
graph.add_node(assume_order)
graph.add_edge(START, "assume_order")
add_lookup(graph, after="assume_order", then="report")
graph.add_node(report)

FLOW = Flow(
    name="refund_status",
    title=Reply("Refund status", zh="退款进度"),
    about="Find out what has become of a refund that was already asked for.",
    request=Reply("Where is my refund?", zh="我的退款到哪了？"),
    examples=examples.beside(__file__),
    values=[ORDER, EMAIL],
    graph=graph,
    stages={},
    acts=False,
    follow_ups=True,
)
