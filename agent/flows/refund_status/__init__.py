from zlib import crc32

from langgraph.runtime import Runtime

from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON
from agent.flows.orders.buttons import WHERE_IS_REFUND, next_steps
from agent.flows.orders.cards import line_name
from agent.flows.orders.declarations import about_an_order
from agent.flows.orders.holds import unclaimed
from agent.flows.orders.lookup import EMAIL, ORDER, Lookup, add_lookup
from agent.flows.orders.payouts import about_refund
from agent.flows.orders.state import in_focus
from agent.flows.state import Update, finish
from agent.focus import Topic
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
REPLACED = Reply("It had a replacement or an exchange for {items}.", zh="其中 {items} 已办理补发或换货。")
WHAT_I_CAN_DO = {
    "pending": Reply(
        "It hasn't shipped, so I can cancel it and you would get your money back.",
        zh="订单还没有发货，取消后即可退款。",
    ),
    "shipped": Reply(
        "It is still on its way. If it is late, or you no longer want it, I can help with that.",
        zh="订单还在运输途中。如果超时未到，或者您不想要了，我可以帮您处理。",
    ),
    "delivered": Reply(
        "I can start one. If you have already sent something back, our team can look for it.",
        zh="我可以现在为您申请。如果您已经寄回商品，可以请客服人员查找。",
    ),
    "cancelled": Reply(
        "It was cancelled, so if you were charged, our team will put that right.",
        zh="订单已取消，如果您已被扣款，可以请客服人员处理。",
    ),
}
NO_NEWS = Reply(
    "I've checked again, and that is still all I can see. Our team can chase it for you.",
    zh="我又查了一次，目前没有新的进展。可以请客服人员帮您跟进。",
)


class Enquiry(Lookup, total=False):
    answer: str  # a digest of what was said, so as not to say only that again


def report(state: Enquiry, runtime: Runtime[Ports]) -> Update:
    order, number = state["found"], state["found"]["id"]
    parts = [about_refund(number, refund) for refund in order["refunds"]]
    if not parts and (refunded := [line_name(line) for line in order["lines"] if line["refunded"]]):
        parts.append(REFUNDED_ELSEWHERE(items=listing(refunded), order=number))
    free = unclaimed(order, runtime.context)
    if held := [line_name(line) for line in order["lines"] if free[line["id"]] < returnable(line)]:
        reply = IN_REVIEW_OR_POST if runtime.context.policy.return_instructions else IN_REVIEW
        parts.append(reply(items=listing(held), order=number))
    if not parts and (swapped := [line_name(line) for line in order["lines"] if line["exchanged"]]):
        parts = [NO_REFUND(order=number), REPLACED(items=listing(swapped))]
    choices = [] if parts else [PERSON()] if order["status"] == "cancelled" else next_steps(order)
    text = sentences(*parts or [NO_REFUND(order=number), WHAT_I_CAN_DO[order["status"]]()])
    answer = f"{number}:{crc32(text['en'].encode())}"
    if in_focus(state, "told") != answer:
        return {"answer": answer, **finish("done", text, choices=choices)}
    return {"answer": answer, **finish("done", sentences(text, NO_NEWS()), choices=choices or [PERSON()])}


def focus(state: Enquiry) -> dict[str, Topic | None]:
    return {"told": Topic(value=state["answer"], words=[])} if "answer" in state else {}


graph = CaseGraph(Enquiry)
graph.add_node(
    "assume_order", lambda state: {}
)  # a released step: the lookup starts from the focus by itself
graph.add_edge("assume_order", "list_orders")
add_lookup(graph, then="report")
graph.add_node(report)

FLOW = about_an_order(
    Flow(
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
        focus=focus,
    ),
    offers={"cancelled": WHERE_IS_REFUND},
)
