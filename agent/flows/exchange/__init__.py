from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.effects import unless_approved
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.orders import returns, swaps
from agent.flows.orders.buttons import EXCHANGE_IT
from agent.flows.orders.declarations import about_an_order, complaint
from agent.flows.orders.lookup import add_lookup
from agent.flows.orders.payouts import NOTICES
from agent.flows.orders.routes import route
from agent.flows.orders.variants import add_choosing
from agent.flows.state import Update
from agent.focus import Topic
from agent.ports import Ports
from agent.understanding import examples
from agent.understanding.values import spot_reason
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
    pass


def check_order(state: Exchange, runtime: Runtime[Ports]) -> Update:
    return route("exchange", state) or {"replaceable": True} | returns.check_order(state, runtime)


def check_policy(state: Exchange, runtime: Runtime[Ports]) -> Update:
    # Money back from an exchange is a refund too, or it would be a way round the limit.
    agreed = swaps.terms(state)
    return returns.authorise(state, runtime.context, agreed, payout=-agreed["amount"])


def follow_decision(state: Exchange, runtime: Runtime[Ports]) -> Update:
    return unless_approved(state) or {"instructions": runtime.context.policy.return_instructions}


def await_parcel(state: Exchange) -> Update:
    return interrupt(returns.parcel(state, EXCHANGE_FOLLOWS())) if state["instructions"] else {}


def exchange(state: Exchange, runtime: Runtime[Ports]) -> Update:
    return swaps.carry_out(state, runtime.context, "exchange", runtime.context.shop.exchange, ARRANGED)


def focus(state: Exchange) -> dict[str, Topic | None]:
    """What is wrong with it is the reason, if they then want their money back."""
    reason = spot_reason(state.get("request", ""))
    return {"complaint": None} if state.get("confirm") else complaint(reason) if reason else {}


graph = CaseGraph(Exchange)
add_lookup(graph, then="check_order")
graph.add_node(check_order)
add_choosing(graph, after="check_order", then="confirm")
graph.add_steps(swaps.confirm, check_policy, swaps.await_approval, follow_decision, await_parcel, exchange)

FLOW = about_an_order(
    Flow(
        name="exchange",
        title=Reply("Exchange", zh="换货"),
        about="Exchange delivered items for other variants, such as another size or colour, or for new ones.",
        request=Reply("Exchange an item", zh="我要换货"),
        examples=examples.beside(__file__),
        values=swaps.VALUES,
        graph=graph,
        stages={**swaps.STAGES, "check_policy": Reply("Exchange", zh="换货")},
        notices=NOTICES,
        focus=focus,
        answers={"amount": swaps.how_much},
    ),
    offers={"delivered": EXCHANGE_IT},
)
