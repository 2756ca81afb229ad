from decimal import Decimal

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.effects import act, refused, unless_approved, with_note
from agent.flows.flow import Errand, Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import CONFIRM, PERSON, Terms, approval, confirmation
from agent.flows.orders import unshipped
from agent.flows.orders.buttons import CANCEL_IT
from agent.flows.orders.cards import order_card
from agent.flows.orders.declarations import TEAM_DECIDES, about_an_order, amount_refunded
from agent.flows.orders.items import ITEMS
from agent.flows.orders.lookup import EMAIL, FIND_ORDER, ORDER, add_lookup
from agent.flows.orders.payouts import NOTICES, with_settlement
from agent.flows.orders.routes import items_named, pass_on, route
from agent.flows.state import Update, finish
from agent.flows.value import Value
from agent.ports import Ports
from agent.ports.ledger import Claim
from agent.ports.shop import Refused, Settlement, Units, is_everything, refundable
from agent.understanding import examples
from agent.understanding.values import read_reason, spot_reason
from agent.wording import Reply, Text, money

SHALL_I = Reply(
    "I can cancel the whole of order {order}, and you would get {amount} back. Shall I go ahead?",
    zh="订单 {order} 可以整单取消，取消后将退还 {amount}。确认取消订单吗？",
)
CANCELLED = Reply("Order {order} is cancelled.", zh="订单 {order} 已取消。")
WOULD_GET = Reply(
    "You would get {amount}: all that you paid, with any shipping, that has not been paid back already.",
    zh="将退还 {amount}，即尚未退还的全部实付金额（含运费）。",
)
UNDER_WAY = Reply(
    "There is already a request to cancel order {order}, so there is no need to ask again.",
    zh="订单 {order} 已经有取消申请在处理中，无需重复申请。",
)

# Passed on when it is given, and never asked for: nobody has to explain a cancellation.
REASON = Value(
    "reason",
    "why the customer cancels",
    why=Reply("You need not give one.", zh="不填也可以。"),
    read=read_reason,
    spot=spot_reason,
)


class Cancellation(unshipped.Unshipped, total=False):
    reason: str
    only: list[Units] | None


def only_these(text: str, state: Cancellation) -> list[Units] | None:
    named = items_named(state["found"], text) if state.get("found") else []
    return named if named and not is_everything(state["found"], named) else None


# "No, just the belt", said to the whole order's cancellation.
ONLY = Value(
    "only",
    "the items to cancel, if the customer wants to keep the others",
    why=ITEMS.why,
    depends_on=("order",),
    read=None,
    choose=only_these,
)


def check_order(state: Cancellation) -> Update:
    if state.get("only"):
        return pass_on(state, "change_order", items=state["only"], removing=True)
    return route("cancel_order", state) or {"only": None}


def confirm(state: Cancellation) -> Update:
    order, agreed = state["found"], terms(state)
    text = SHALL_I(order=order["id"], amount=money(agreed["amount"], order["currency"]))
    return interrupt(confirmation(agreed, text, order_card(order)))


def check_policy(state: Cancellation, runtime: Runtime[Ports]) -> Update:
    update, number = unshipped.authorise(state, runtime.context, terms(state)), state["found"]["id"]
    only_one = Claim(f"cancellation:{number}", Decimal(1), Decimal(1))
    if "outcome" in update or runtime.context.ledger.reserve(state["case"], [only_one]):
        return update
    return finish("declined", UNDER_WAY(order=number), choices=[PERSON()])


def await_approval(state: Cancellation) -> Update:
    return {} if state.get("approval") else interrupt(approval(terms(state), state["needs_person"]))


def cancel(state: Cancellation, runtime: Runtime[Ports]) -> Update:
    order, agreed = state["found"], terms(state)

    def ask_shop(key: str) -> Settlement:
        return runtime.context.shop.cancel(key, order["id"], agreed["amount"], state.get("reason") or "")

    if rejected := unless_approved(state):
        return rejected
    try:
        settlement = act(state, runtime.context, "cancellation", agreed, ask_shop)
    except Refused as refusal:
        return refused(refusal.reason)
    text = with_settlement(CANCELLED(order=order["id"]), order, settlement)
    return {"refund": settlement["refund"], "left_as": "cancelled", **finish("done", with_note(text, state))}


def terms(state: Cancellation) -> Terms:
    order = state["found"]
    return {"order": order["id"], "amount": refundable(order), "currency": order["currency"]}


def how_much(state: Cancellation, ports: Ports) -> Text | None:
    if not state.get("found") or "outcome" in state:
        return amount_refunded(state, ports)
    return WOULD_GET(amount=money(terms(state)["amount"], state["found"]["currency"]))


def how_long(state: Cancellation, ports: Ports) -> Text | None:
    return TEAM_DECIDES() if state.get("needs_person") and not state.get("approval") else None


graph = CaseGraph(Cancellation)
add_lookup(graph, then="check_order")
graph.add_steps(check_order, confirm, check_policy, await_approval, cancel)

FLOW = about_an_order(
    Flow(
        name="cancel_order",
        title=Reply("Cancellation", zh="取消订单"),
        about="Cancel a whole order that has not shipped.",
        request=Reply("Cancel my order", zh="我要取消订单"),
        examples=examples.beside(__file__),
        values=[ORDER, EMAIL, REASON, ONLY],
        graph=graph,
        stages={"list_orders": FIND_ORDER, "confirm": CONFIRM, "check_policy": Reply("Cancel", zh="取消")},
        errands={
            "cancel": Errand(
                Reply("Cancel the order", zh="取消订单"), ["pending"], lambda why: {"reason": why}, False
            )
        },
        notices=NOTICES,
        answers={"amount": how_much, "timing": how_long},
    ),
    offers={"pending": CANCEL_IT},
)
