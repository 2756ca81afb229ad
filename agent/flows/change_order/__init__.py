from langgraph.runtime import Runtime

from agent.flows.effects import refused, unless_approved
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.orders import swaps, unshipped
from agent.flows.orders.buttons import CHANGE_IT
from agent.flows.orders.declarations import about_an_order
from agent.flows.orders.items import as_options
from agent.flows.orders.lookup import add_lookup
from agent.flows.orders.payouts import NOTICES
from agent.flows.orders.routes import route
from agent.flows.orders.variants import add_choosing
from agent.flows.state import Update
from agent.ports import Ports
from agent.ports.shop import returnable
from agent.understanding import examples
from agent.wording import Reply

CHANGED = Reply("Done: in order {order} I've swapped {swaps}.", zh="已修改：订单 {order} 的 {swaps}。")


class Change(swaps.Swapping, unshipped.Unshipped, total=False):
    pass


def check_order(state: Change) -> Update:
    order = state["found"]
    if elsewhere := route("change_order", state):
        return elsewhere
    eligible = as_options(order, {line["id"]: returnable(line) for line in order["lines"]})
    return {"eligible": eligible} if eligible else refused("already_returned")


def check_policy(state: Change, runtime: Runtime[Ports]) -> Update:
    return unshipped.authorise(state, runtime.context, swaps.terms(state))


def change_items(state: Change, runtime: Runtime[Ports]) -> Update:
    ports = runtime.context
    return unless_approved(state) or swaps.carry_out(
        state, ports, "change_items", ports.shop.change_items, CHANGED
    )


graph = CaseGraph(Change)
add_lookup(graph, then="check_order")
graph.add_node(check_order)
add_choosing(graph, after="check_order", then="confirm")
graph.add_steps(swaps.confirm, check_policy, swaps.await_approval, change_items)

FLOW = about_an_order(
    Flow(
        name="change_order",
        title=Reply("Order change", zh="修改订单"),
        about="Change items of an order that has not shipped to other variants, "
        "such as another size or colour.",
        request=Reply("Change an item in my order", zh="我要修改订单商品"),
        examples=examples.beside(__file__),
        values=swaps.VALUES,
        graph=graph,
        stages={**swaps.STAGES, "check_policy": Reply("Change", zh="修改")},
        notices=NOTICES,
    ),
    offers={"pending": CHANGE_IT},
)
