from langgraph.runtime import Runtime

from agent.flows.effects import act, refused, unless_approved, with_note
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON, Message
from agent.flows.orders import swaps, unshipped
from agent.flows.orders.agreed import on_same_units
from agent.flows.orders.buttons import CANCEL_IT, CHANGE_IT
from agent.flows.orders.declarations import about_an_order
from agent.flows.orders.items import choosable, names
from agent.flows.orders.lookup import add_lookup
from agent.flows.orders.payouts import NOTICES, with_settlement
from agent.flows.orders.routes import pass_on, route
from agent.flows.orders.selection import KEEPS_ONLY
from agent.flows.orders.variants import add_choosing
from agent.flows.orders.wishes.parts import REMOVES, SWAPS, as_read
from agent.flows.state import Update, finish, hand_over
from agent.ports import Ports
from agent.ports.shop import Refused, Settlement, Unsupported, is_everything, optional, refund_for, returnable
from agent.understanding import examples
from agent.understanding.patterns import pattern
from agent.wording import Reply, sentences

CHANGED = Reply("Done: in order {order} I've swapped {swaps}.", zh="已修改：订单 {order} 的 {swaps}。")
REMOVED = Reply("Done: I've taken {items} off order {order}.", zh="已从订单 {order} 中去掉 {items}。")
NOT_SWAPPED = Reply(
    "But the price or stock has just changed, so I could not swap the rest.",
    zh="但价格或库存刚刚有变，其余商品没能更换。",
)
NOTHING_LEFT = Reply("That would leave nothing in the order.", zh="去掉之后订单里就没有商品了。")
BY_HAND = Reply(
    "I can't take items off an order myself, but our team can.",
    zh="我无法直接去掉订单里的商品，需要客服人员处理。",
)
TO_REMOVE = Reply(
    "The customer has confirmed: take {items} off order {order}.",
    zh="顾客已确认：从订单 {order} 去掉 {items}。",
)
TO_SWAP = Reply("Also swap {swaps}.", zh="并把 {swaps}。")
CANNOT_ADD = Reply(
    "I can't add to order {order}. You can place a new order for what is missing, "
    "or I can cancel this one so that you can order everything together.",
    zh="我无法往订单 {order} 里添加商品。您可以另外下单，或者由我取消这个订单，您再一起重新下单。",
)

_ADDS = pattern(
    r"\b(?:add(?:ing)?\b(?![^,.]*\b(?:card|paypal|difference))|increase the (?:quantity|number)"
    r"|(?:order|buy|get|send) (?:\w+ more|an extra|a second)\b(?! expensive))",
    r"再[加买来]|添?加[购一两个上]|多[买要]|追加|添加",
)


class Change(swaps.Swapping, unshipped.Unshipped, total=False):
    pass


def check_order(state: Change) -> Update:
    order, request = state["found"], as_read(state.get("request", ""))
    if elsewhere := route("change_order", state):
        return elsewhere
    removing = bool(state.get("removing") or REMOVES.search(request) or KEEPS_ONLY.search(request))
    if _ADDS.search(request) and not removing and not state.get("items"):
        return finish(
            "declined", CANNOT_ADD(order=order["id"]), choices=[CANCEL_IT(order=order["id"]), PERSON()]
        )
    if not (eligible := choosable(order, {line["id"]: returnable(line) for line in order["lines"]})):
        return refused("already_returned")
    return {
        "eligible": eligible,
        "removable": True,
        "removing": state.get("removing") or (removing and not SWAPS.search(request)),
    }


def confirm(state: Change) -> Update:
    if is_everything(state["found"], swaps.removed(state)):
        return pass_on(state, "cancel_order", NOTHING_LEFT(), request="", early={})
    return swaps.confirm(state)


def check_policy(state: Change, runtime: Runtime[Ports]) -> Update:
    return unshipped.authorise(state, runtime.context, swaps.terms(state))


def change_items(state: Change, runtime: Runtime[Ports]) -> Update:
    ports, agreed = runtime.context, swaps.terms(state)
    if rejected := unless_approved(state):
        return rejected
    removal = remove_items(state, ports) if "removed" in agreed else {}
    if not agreed["swaps"] or (removal and "refund" not in removal):
        return removal
    swap = swaps.carry_out(state, ports, "change_items", ports.shop.change_items, CHANGED)
    if removal and swap["outcome"] != "done":
        return removal | {"said": [*removal["said"], Message(text=NOT_SWAPPED(), choices=[PERSON()])]}
    return (
        swap | {"said": removal["said"] + swap["said"], "refund": swap["refund"] or removal["refund"]}
        if removal
        else swap
    )


def remove_items(state: Change, ports: Ports) -> Update:
    order, units = state["found"], swaps.removed(state)
    about = {"order": order["id"], "items": names(order, units)}

    def ask_shop(key: str) -> Settlement:
        shop = optional(ports.shop)
        return on_same_units(shop, shop.remove_items, key, order, units, refund_for(order, units))

    try:
        settlement = act(state, ports, "remove_items", swaps.terms(state), ask_shop)
    except Unsupported:
        wanted = TO_REMOVE(**about)
        swapped = [TO_SWAP(swaps=swaps.described(state))] if swaps.swaps_in(state) else []
        return hand_over(BY_HAND(), sentences(wanted, *swapped))
    except Refused as refusal:
        return refused(refusal.reason)
    text = with_note(with_settlement(REMOVED(**about), order, settlement), state)
    return {"refund": settlement["refund"], **finish("done", text)}


graph = CaseGraph(Change)
add_lookup(graph, then="check_order")
graph.add_node(check_order)
add_choosing(graph, after="check_order", then="confirm")
graph.add_steps(confirm, check_policy, swaps.await_approval, change_items)

FLOW = about_an_order(
    Flow(
        name="change_order",
        title=Reply("Order change", zh="修改订单"),
        about="Change items of an order that has not shipped to other variants, "
        "such as another size or colour, or remove some of them.",
        request=Reply("Change an item in my order", zh="我要修改订单商品"),
        examples=examples.beside(__file__),
        values=swaps.VALUES,
        graph=graph,
        stages={**swaps.STAGES, "check_policy": Reply("Change", zh="修改")},
        notices=NOTICES,
        answers={"amount": swaps.how_much},
    ),
    offers={"pending": CHANGE_IT},
)
