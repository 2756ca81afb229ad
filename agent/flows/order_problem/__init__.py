"""Something went wrong with an order. It ends in a refund, a replacement, a claim for the team, or a wait."""

from langgraph.graph import END

from agent.flows.flow import Errand, Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import CONFIRM
from agent.flows.order_problem import claim, remedies, replies, triage
from agent.flows.order_problem.state import PROBLEM, REMEDY, Problem
from agent.flows.orders import declarations
from agent.flows.orders.buttons import A_PROBLEM, NOT_ARRIVED
from agent.flows.orders.deadlines import Deadlines, outlook
from agent.flows.orders.holds import unclaimed
from agent.flows.orders.items import ITEMS
from agent.flows.orders.lookup import EMAIL, FIND_ORDER, ORDER, add_lookup
from agent.flows.orders.payouts import NOTICES
from agent.focus import Topic
from agent.ports import Ports
from agent.understanding import examples
from agent.wording import Reply, Text, money


def after_reading(state: Problem) -> str:
    return END if "outcome" in state else "check_order" if state.get("kind") else "ask_problem"


def after_weighing(state: Problem) -> str:
    if "outcome" in state:
        return END
    return {None: "choose_remedy", "wait": "wait"}.get(state.get("remedy"), "confirm")


graph = CaseGraph(Problem)
add_lookup(graph, then="read_problem")
graph.add_node(triage.read_problem)
graph.add_node(triage.ask_problem)
graph.add_conditional_edges("read_problem", after_reading, ["ask_problem", "check_order", END])
graph.add_edge("ask_problem", "read_problem")
graph.add_steps(triage.check_order, triage.choose_items, remedies.weigh_remedies)
graph.add_conditional_edges("weigh_remedies", after_weighing, ["choose_remedy", "wait", "confirm", END])
graph.add_node(remedies.choose_remedy)
graph.add_edge("choose_remedy", "weigh_remedies")
graph.add_steps(remedies.wait, remedies.look_again)
graph.add_edge_unless_finished("look_again", "check_order")
graph.add_steps(
    claim.confirm,
    claim.reserve_items,
    claim.await_approval,
    claim.follow_decision,
    claim.await_parcel,
    claim.put_right,
)


def focus(state: Problem) -> dict[str, Topic | None]:
    if (
        state.get("confirm")
        or state.get("remedy") == "arrived"
        or (state.get("waited") and "outcome" in state)
    ):
        return {"complaint": None}
    told = {"told": Topic(value=state["told"], words=[])} if state.get("told") else {}
    words = state.get("problem") or state.get("unread_answer")
    return {**told, **(declarations.complaint(words) if words and state.get("kind") != "other" else {})}


def how_much(state: Problem, ports: Ports) -> Text | None:
    if state.get("refund") or not state.get("items") or not state.get("situation"):
        return declarations.amount_refunded(state, ports)
    if state.get("remedy") == "replacement":
        return replies.COSTS_NOTHING()
    return replies.WOULD_GET(amount=money(claim.amount(state), state["found"]["currency"]))


def how_long(state: Problem, ports: Ports) -> Text | None:
    if state.get("remedy") in ("refund", "replacement") and state.get("remedies"):
        return None if state.get("approval") else declarations.TEAM_DECIDES()
    return outlook(state["found"], ports) if state.get("found") else None


def sending_back(state: Problem, ports: Ports) -> Text | None:
    if state.get("kind") in ("not_here", "missing") and not state.get("goal"):
        return replies.NOTHING_TO_SEND()
    return declarations.sending_back(state, ports)


def is_moot(state: Problem, ports: Ports) -> Text | None:
    remedy = state.get("remedy")
    order = (
        ports.shop.order(state["found"]["id"]) if state.get("found") and remedy in (None, "wait") else None
    )
    if not order or any(units > 0 for units in unclaimed(order, ports).values()):
        return None
    return (replies.SETTLED if remedy else replies.DEALT_WITH)(order=order["id"])


def errand(label: Reply, kind: str, remedy: str) -> Errand:
    statuses = ["delivered"] if kind == "damaged" else ["shipped", "delivered"]
    return Errand(
        label, statuses, lambda why: {"kind": kind, "remedy": remedy, "problem": why, "account": why}
    )


FLOW = declarations.about_an_order(
    Flow(
        name="order_problem",
        title=Reply("Order problem", zh="订单问题"),
        about="An order is late, marked delivered but not received, short of an item, "
        "wrong, damaged or faulty, or was charged wrongly or twice. "
        "Not for a plain request to refund or exchange something that came.",
        request=Reply("I have a problem with my order", zh="我的订单有问题"),
        examples=examples.beside(__file__),
        values=[ORDER, EMAIL, PROBLEM, ITEMS, REMEDY],
        graph=graph,
        stages={
            "list_orders": FIND_ORDER,
            "read_problem": replies.PROBLEM,
            "weigh_remedies": Reply("Remedy", zh="处理方式"),
            "confirm": CONFIRM,
            "reserve_items": Reply("Approval", zh="审批"),
        },
        errands={
            "replace": errand(Reply("Replace (faulty)", zh="补发（商品有问题）"), "damaged", "replacement"),
            "resend": errand(
                Reply("Send again (never came)", zh="补发（未收到）"), "not_here", "replacement"
            ),
            "make_good": errand(Reply("Refund (never came)", zh="退款（未收到）"), "not_here", "refund"),
        },
        notices=NOTICES,
        focus=focus,
        answers={"amount": how_much, "timing": how_long, "sending_back": sending_back},
        is_moot=is_moot,
        rules=Deadlines,
    ),
    offers={"shipped": NOT_ARRIVED, "delivered": A_PROBLEM},
)
