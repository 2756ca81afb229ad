"""Where a request goes, by what the customer wants and where the order is."""

from typing import Any

from agent.flows.orders.buttons import next_steps
from agent.flows.orders.descriptions import is_by_contents
from agent.flows.orders.items import ITEMS, as_options, choosable
from agent.flows.orders.state import Lookup, in_focus
from agent.flows.state import Update, finish, go_on_as
from agent.ports.shop import Order, Units, is_everything, returnable
from agent.understanding.choices.descriptions import mentions
from agent.understanding.patterns import fold, pattern
from agent.wording import Reply, Text

GOALS = {
    "refund": "money_back",
    "cancel_order": "money_back",
    "exchange": "another_variant",
    "change_order": "another_variant",
}
# On its way, `order_problem` makes a claim if the parcel is late, or else offers to watch it.
ROUTES = {
    "money_back": {"pending": "cancel_order", "shipped": "order_problem", "delivered": "refund"},
    "another_variant": {"pending": "change_order", "shipped": "order_problem", "delivered": "exchange"},
}
CARRIED = ("order", "email", "proof", "verified", "reason")

BECAUSE = {
    "cancel_order": Reply(
        "Order {order} hasn't shipped yet, so there is nothing to send back.",
        zh="订单 {order} 还没有发货，不需要退货。",
    ),
    "change_order": Reply(
        "Order {order} hasn't shipped yet, so I can change it before it leaves.",
        zh="订单 {order} 还没有发货，可以直接修改。",
    ),
    "refund": Reply(
        "Order {order} has been delivered, so it can't be cancelled, but let's see about a refund.",
        zh="订单 {order} 已经送达，无法取消，我来帮您看看退款。",
    ),
    "exchange": Reply(
        "Order {order} has been delivered, so let's make this an exchange.",
        zh="订单 {order} 已经送达，我按换货为您办理。",
    ),
}
CANCELLED = Reply(
    "Order {order} has already been cancelled, so there is nothing in it to return or change.",
    zh="订单 {order} 已经取消了，无法再退换或修改。",
)

_THE_ORDER = pattern(
    r"\bcancel (?:the|my|that) (?:(?!in |from |of |on )[a-z-]+ ){1,3}order\b",
    r"\b(?:whole|entire) order|整单|那一?单",
)
_ALL_OF_IT = pattern(r"\bcancel (?:(?:the|my|this|that) )?order|\beverything\b|取消.{0,3}订单|全部")
_SOME = pattern(
    r"\bcancel (?:only|just) (?:the|some|one|two)\b|\b(?:part|some) of (?:the|my|an|this) (?:order|items)",
    r"\b(?:one|some|two) (?:of the )?(?:items?|things)\b|部分|其中",
)


def route(asked: str, state: Lookup) -> Update:
    """The end of a case of the flow `asked` whose order needs another flow, or nothing."""
    order, goal = state["found"], GOALS[asked]
    if order["status"] == "cancelled":
        return finish("declined", CANCELLED(order=order["id"]), choices=next_steps(order))
    flow = ROUTES[goal][order["status"]]
    named = items_named(order, words_for_items(state)) if goal == "money_back" else []
    if flow == "cancel_order" and named and not is_everything(order, named):
        return pass_on(state, "change_order", items=named, removing=True)
    is_unclear = goal == "money_back" and not named and is_about_some(order, words_for_items(state))
    if flow == "cancel_order" and is_unclear:
        return pass_on(state, "change_order", removing=True)
    if flow == asked:
        return {}
    if flow == "order_problem":
        return pass_on(state, flow, goal=goal)
    whole = flow == "refund" and not named and not is_unclear
    return pass_on(state, flow, BECAUSE[flow](order=order["id"]), whole=whole)


def is_about_some(order: Order, words: str) -> bool:
    """Words that point at items never stand for the whole order, even if they do not say which."""
    options = as_options(order, {units["id"]: units["quantity"] for units in all_units(order)})
    folded = fold(words)
    if len(options) < 2 or is_by_contents(words) or _THE_ORDER.search(folded) or _ALL_OF_IT.search(folded):
        return False
    return bool(_SOME.search(folded)) or mentions(words, options, by_name=True)


def pass_on(state: Any, flow: str, text: Text | None = None, **more: Any) -> Update:
    """Go on as `flow`, which then asks for nothing that this case was told."""
    said = {"early": {**state.get("early", {}), "items": words_for_items(state)}}
    known = {key: state[key] for key in CARRIED if state.get(key)}
    carried: dict[str, Any] = said | known | more
    return go_on_as(flow, text, **carried)


def all_units(order: Order) -> list[Units]:
    return [Units(id=line["id"], quantity=left) for line in order["lines"] if (left := returnable(line)) > 0]


def items_named(order: Order, words: str) -> list[Units]:
    """The items that a request is about, where it names any."""
    if is_by_contents(words) or _THE_ORDER.search(fold(words)):
        return []
    eligible = choosable(order, {units["id"]: units["quantity"] for units in all_units(order)})
    return ITEMS.resolve(words, {"found": order, "eligible": eligible}, asked=False) or []


def words_for_items(state: Lookup) -> str:
    return state.get("early", {}).get("items", state.get("request", ""))


def complaint_so_far(state: Lookup) -> str | None:
    """What was said to be wrong with this order before the case began."""
    before = in_focus(state, "order")
    return in_focus(state, "complaint") if not before or before["id"] == state["found"]["id"] else None
