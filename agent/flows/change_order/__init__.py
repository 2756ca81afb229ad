from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.effects import act, refused, unless_approved, with_note
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import approval
from agent.flows.orders import swaps, unshipped
from agent.flows.orders.items import as_options
from agent.flows.orders.lookup import add_lookup
from agent.flows.orders.payouts import NOTICES, with_settlement
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.shop import Refused, Settlement, returnable
from agent.understanding import examples
from agent.wording import Reply

CHANGED = Reply("Done: in order {order} I've swapped {swaps}.", zh="已修改：订单 {order} 的 {swaps}。")


class Change(swaps.Swapping, unshipped.Unshipped, total=False):
    pass


def check_order(state: Change) -> Update:
    order = state["found"]
    if declined := unshipped.unless_unshipped(order):
        return declined
    eligible = as_options(order, {line["id"]: returnable(line) for line in order["lines"]})
    return {"eligible": eligible} if eligible else refused("already_returned")


def check_policy(state: Change, runtime: Runtime[Ports]) -> Update:
    return unshipped.authorise(state, runtime.context, swaps.terms(state))


def await_approval(state: Change) -> Update:
    if state.get("approval"):
        return {}
    return interrupt(approval(swaps.terms(state), state["needs_person"], swaps.rows(state)))


def change_items(state: Change, runtime: Runtime[Ports]) -> Update:
    order, agreed = state["found"], swaps.terms(state)

    def ask_shop(key: str) -> Settlement:
        return runtime.context.shop.change_items(key, order["id"], agreed["swaps"], agreed["amount"])

    if rejected := unless_approved(state):
        return rejected
    try:
        settlement = act(state, runtime.context, "change_items", agreed, ask_shop)
    except Refused as refusal:
        return refused(refusal.reason)
    text = with_settlement(CHANGED(order=order["id"], swaps=swaps.described(state)), order, settlement)
    return {"refund": settlement["refund"], **finish("done", with_note(text, state))}


graph = CaseGraph(Change)
add_lookup(graph, then="check_order")
graph.add_node(check_order)
swaps.add_choosing(graph, after="check_order", then="check_policy")
graph.add_steps(check_policy, await_approval, change_items)

FLOW = Flow(
    name="change_order",
    title=Reply("Order change", zh="修改订单"),
    about="Change items of an order that has not shipped to other variants, such as another size or colour.",
    request=Reply("Change an item in my order", zh="我要修改订单商品"),
    examples=examples.beside(__file__),
    values=swaps.VALUES,
    graph=graph,
    stages={**swaps.STAGES, "check_policy": Reply("Change", zh="修改")},
    notices=NOTICES,
)
