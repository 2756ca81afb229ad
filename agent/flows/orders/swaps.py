"""Agreeing on a swap and carrying it out. Changing an order and exchanging differ only in their policy."""

from collections.abc import Callable
from decimal import Decimal

from langgraph.types import interrupt

from agent.flows.effects import act, refused, with_note
from agent.flows.messages import CONFIRM, Row, Terms, approval, confirmation, summary
from agent.flows.orders.cards import DIFFERENCE, ORDER_TITLE, line_of, units_name, variant_name
from agent.flows.orders.items import CHOOSE_ITEMS
from agent.flows.orders.lookup import EMAIL, FIND_ORDER, ORDER
from agent.flows.orders.payouts import with_settlement
from agent.flows.orders.variants import ITEMS, VARIANT, Choosing, new_variant
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.shop import Refund, Refused, Settlement, Swap, price_difference
from agent.wording import Reply, Text, listing, money

SWAP = Reply("{old} for {new}", zh="{old} 换成 {new}")
SHALL_I = Reply(
    "In order {order} I can swap {swaps}. {money} Shall I go ahead?",
    zh="订单 {order} 可以把 {swaps}。{money}确认更换吗？",
)
TO_PAY = Reply("You would pay {amount} more.", zh="需要补差价 {amount}。")
TO_GET = Reply("You would get {amount} back.", zh="将退还差价 {amount}。")
SAME_PRICE = Reply("The price stays the same.", zh="价格不变。")

VALUES = [ORDER, EMAIL, ITEMS, VARIANT]
STAGES = {
    "list_orders": FIND_ORDER,
    "choose_items": CHOOSE_ITEMS,
    "find_variants": Reply("Variant", zh="款式"),
    "confirm": CONFIRM,
}

ShopEffect = Callable[[str, str, list[Swap], Decimal], Settlement]


class Swapping(Choosing, total=False):
    needs_person: Text
    refund: Refund | None


def confirm(state: Swapping) -> Update:
    order, agreed = state["found"], terms(state)
    total, currency = agreed["amount"], order["currency"]
    cost = (TO_PAY if total > 0 else TO_GET if total < 0 else SAME_PRICE)(amount=money(abs(total), currency))
    text = SHALL_I(order=order["id"], swaps=described(state), money=cost)
    card = summary(ORDER_TITLE(order=order["id"]), rows(state), (DIFFERENCE(), money(total, currency)))
    return interrupt(confirmation(agreed, text, card))


def await_approval(state: Swapping) -> Update:
    if state.get("approval"):
        return {}
    return interrupt(approval(terms(state), state["needs_person"], rows(state)))


def carry_out(state: Swapping, ports: Ports, name: str, effect: ShopEffect, done: Reply) -> Update:
    order, agreed = state["found"], terms(state)

    def ask_shop(key: str) -> Settlement:
        return effect(key, order["id"], agreed["swaps"], agreed["amount"])

    try:
        settlement = act(state, ports, name, agreed, ask_shop)
    except Refused as refusal:
        return refused(refusal.reason)
    text = with_settlement(done(order=order["id"], swaps=described(state)), order, settlement)
    return {"refund": settlement["refund"], **finish("done", with_note(text, state))}


def terms(state: Swapping) -> Terms:
    order, items = state["found"], state["items"]
    differences = [price_difference(line_of(order, u), u["quantity"], new_variant(state, u)) for u in items]
    return {
        "order": order["id"],
        "swaps": [Swap(id=u["id"], quantity=u["quantity"], sku=state["chosen"][u["id"]]) for u in items],
        "amount": sum(differences, Decimal(0)),
        "currency": order["currency"],
    }


def rows(state: Swapping) -> list[Row]:
    return [
        (
            units_name(state["found"], units),
            variant_name(new_variant(state, units), state["families"][units["id"]]),
        )
        for units in state["items"]
    ]


def described(state: Swapping) -> Text:
    return listing(SWAP(old=old, new=new) for old, new in rows(state))
