"""Agreeing on a swap and carrying it out. Changing an order and exchanging differ only in their policy."""

from collections.abc import Callable
from decimal import Decimal

from langgraph.types import interrupt

from agent.flows.effects import act, refused, with_note
from agent.flows.messages import CONFIRM, Row, Terms, approval, confirmation, summary
from agent.flows.orders.agreed import on_same_units
from agent.flows.orders.cards import DIFFERENCE, ORDER_TITLE, line_of, units_name
from agent.flows.orders.declarations import amount_refunded
from agent.flows.orders.instead import VARIANT
from agent.flows.orders.items import CHOOSE_ITEMS, names
from agent.flows.orders.lookup import EMAIL, FIND_ORDER, ORDER
from agent.flows.orders.payouts import with_settlement
from agent.flows.orders.selection import ITEMS
from agent.flows.orders.shortlists import NOTHING, Choice, label_of, new_variant, undecided
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.shop import Refund, Refused, Settlement, Swap, Units, owed_for, price_difference, refund_for
from agent.wording import Reply, Text, listing, money, sentences

SWAP = Reply("{old} for {new}", zh="{old} 换成 {new}")
SHALL_I = Reply(
    "In order {order} I can swap {swaps}. {money} Shall I go ahead?",
    zh="订单 {order} 可以把 {swaps}。{money}确认更换吗？",
)
TO_PAY = Reply("You would pay {amount} more.", zh="需要补差价 {amount}。")
TO_GET = Reply("You would get {amount} back.", zh="将退还差价 {amount}。")
SAME_PRICE = Reply("The price stays the same.", zh="价格不变。")
SHALL_I_REMOVE = Reply(
    "I can take {items} off order {order}. {money} Shall I go ahead?",
    zh="可以从订单 {order} 中去掉 {items}。{money}确认去掉吗？",
)
SHALL_I_BOTH = Reply(
    "In order {order} I can take off {items}, and swap {swaps}. {money} Shall I go ahead?",
    zh="订单 {order} 可以去掉 {items}，并把 {swaps}。{money}确认修改吗？",
)
TO_REFUND = Reply("You would get {amount} back.", zh="将退还 {amount}。")
REPLACES_OWED = Reply(
    "This replaces the {amount} that was still to pay.", zh="之前待补的 {amount} 不用再付。"
)
TAKEN_OFF = Reply("Removed", zh="去掉")

VALUES = [ORDER, EMAIL, ITEMS, VARIANT]
STAGES = {
    "list_orders": FIND_ORDER,
    "choose_items": CHOOSE_ITEMS,
    "find_variants": Reply("Variant", zh="款式"),
    "confirm": CONFIRM,
}

ShopEffect = Callable[[str, str, list[Swap], Decimal], Settlement]


class Swapping(Choice, total=False):
    needs_person: Text
    refund: Refund | None


def confirm(state: Swapping) -> Update:
    order, agreed = state["found"], terms(state)
    reply = SHALL_I if not removed(state) else SHALL_I_BOTH if agreed["swaps"] else SHALL_I_REMOVE
    text = reply(
        order=order["id"], swaps=described(state), items=names(order, removed(state)), money=cost(state)
    )
    total = (DIFFERENCE(), money(agreed["amount"], order["currency"]))
    return interrupt(confirmation(agreed, text, summary(ORDER_TITLE(order=order["id"]), rows(state), total)))


def cost(state: Swapping) -> Text:
    order, total = state["found"], terms(state)["amount"]
    back = TO_REFUND if removed(state) else TO_GET
    text = (TO_PAY if total > 0 else back if total < 0 else SAME_PRICE)(
        amount=money(abs(total), order["currency"])
    )
    lines = [(line_of(order, swap), swap) for swap in swaps_in(state)]
    owed = sum(
        owed_for(line, s["quantity"], order["currency"]) for line, s in lines if line["sku"] != s["sku"]
    )
    return sentences(text, REPLACES_OWED(amount=money(Decimal(owed), order["currency"]))) if owed else text


def how_much(state: Swapping, ports: Ports) -> Text | None:
    """The answer to "what is the difference?", once there is one."""
    if state.get("refund"):
        return amount_refunded(state, ports)
    is_known = state.get("items") and state.get("families") and not undecided(state)
    return cost(state) if is_known else None


def await_approval(state: Swapping) -> Update:
    if state.get("approval"):
        return {}
    return interrupt(approval(terms(state), state["needs_person"], rows(state)))


def carry_out(state: Swapping, ports: Ports, name: str, effect: ShopEffect, done: Reply) -> Update:
    order, agreed = state["found"], terms(state)

    def ask_shop(key: str) -> Settlement:
        return on_same_units(ports.shop, effect, key, order, agreed["swaps"], difference(state))

    if (confirmed := state.get("confirm")) and confirmed["amount"] != agreed["amount"]:
        return refused("amount_changed")  # it was quoted by an earlier release
    try:
        settlement = act(state, ports, name, agreed, ask_shop)
    except Refused as refusal:
        return refused(refusal.reason)
    text = with_settlement(done(order=order["id"], swaps=described(state)), order, settlement)
    return {"refund": settlement["refund"], **finish("done", with_note(text, state))}


def terms(state: Swapping) -> Terms:
    order, gone = state["found"], removed(state)
    agreed = {
        "order": order["id"],
        "swaps": swaps_in(state),
        "amount": difference(state),
        "currency": order["currency"],
    }
    return (
        agreed | {"removed": gone, "amount": difference(state) - refund_for(order, gone)} if gone else agreed
    )


def swaps_in(state: Swapping) -> list[Swap]:
    chosen = state["chosen"]
    return [
        Swap(id=u["id"], quantity=u["quantity"], sku=chosen[u["id"]])
        for u in state["items"]
        if chosen[u["id"]]
    ]


def removed(state: Swapping) -> list[Units]:
    return [units for units in state["items"] if state["chosen"][units["id"]] == NOTHING]


def difference(state: Swapping) -> Decimal:
    order = state["found"]
    each = (
        price_difference(line_of(order, s), s["quantity"], new_variant(state, s)) for s in swaps_in(state)
    )
    return sum(each, Decimal(0))


def rows(state: Swapping) -> list[Row]:
    order = state["found"]
    swapped: list[Row] = [
        (units_name(order, swap), label_of(new_variant(state, swap), line_of(order, swap), state))
        for swap in swaps_in(state)
    ]
    return swapped + ([(names(order, removed(state)), TAKEN_OFF())] if removed(state) else [])


def described(state: Swapping) -> Text:
    return listing(SWAP(old=old, new=new) for old, new in rows(state)[: len(swaps_in(state))])
