from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.effects import act, refused, unless_approved, with_note
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import approval
from agent.flows.orders import returns, swaps
from agent.flows.orders.lookup import add_lookup
from agent.flows.orders.payouts import NOTICES, with_settlement
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.shop import Refund, Refused, Settlement
from agent.understanding import examples
from agent.wording import Reply

EXCHANGE_FOLLOWS = Reply(
    "The exchange follows as soon as the parcel arrives, and I'll tell you here.",
    zh="收到包裹后我们会安排换货，并在这里通知您。",
)
ARRANGED = Reply(
    "Your exchange for order {order} is arranged: {swaps}. Our team will send the replacement.",
    zh="订单 {order} 的换货已安排：{swaps}。商家会寄出新的商品。",
)


class Exchange(swaps.Swapping, returns.Return, total=False):
    refund: Refund | None


def check_policy(state: Exchange, runtime: Runtime[Ports]) -> Update:
    # Money back from an exchange is a refund too, or it would be a way round the limit.
    agreed = swaps.terms(state)
    return returns.authorise(state, runtime.context, agreed, payout=-agreed["amount"])


def await_approval(state: Exchange) -> Update:
    if state.get("approval"):
        return {}
    return interrupt(approval(swaps.terms(state), state["needs_person"], swaps.rows(state)))


def follow_decision(state: Exchange, runtime: Runtime[Ports]) -> Update:
    return unless_approved(state) or {"instructions": runtime.context.policy.return_instructions}


def await_parcel(state: Exchange) -> Update:
    return interrupt(returns.parcel(state, EXCHANGE_FOLLOWS())) if state["instructions"] else {}


def exchange(state: Exchange, runtime: Runtime[Ports]) -> Update:
    order, agreed = state["found"], swaps.terms(state)

    def ask_shop(key: str) -> Settlement:
        return runtime.context.shop.exchange(key, order["id"], agreed["swaps"], agreed["amount"])

    try:
        settlement = act(state, runtime.context, "exchange", agreed, ask_shop)
    except Refused as refusal:
        return refused(refusal.reason)
    text = with_settlement(ARRANGED(order=order["id"], swaps=swaps.described(state)), order, settlement)
    return {"refund": settlement["refund"], **finish("done", with_note(text, state))}


graph = CaseGraph(Exchange)
add_lookup(graph, then="check_order")
graph.add_node(returns.check_order)
swaps.add_choosing(graph, after="check_order", then="check_policy")
graph.add_steps(check_policy, await_approval, follow_decision, await_parcel, exchange)

FLOW = Flow(
    name="exchange",
    title=Reply("Exchange", zh="换货"),
    about="Exchange delivered items for other variants, such as another size or colour.",
    request=Reply("Exchange an item", zh="我要换货"),
    examples=examples.beside(__file__),
    values=swaps.VALUES,
    graph=graph,
    stages={**swaps.STAGES, "check_policy": Reply("Exchange", zh="换货")},
    notices=NOTICES,
)
