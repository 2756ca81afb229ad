"""Telling the customer about money. "Paid" is only ever said when the shop says so."""

from typing import Any

from agent.ports.shop import Order, Refund, Settlement
from agent.wording import Reply, Text, money, sentences

REFUND = {
    "issued": Reply(
        "Your refund of {amount} for order {order} has been issued (reference {id}). "
        "Our team still has to send the money; I'll tell you here when they have.",
        zh="订单 {order} 的退款 {amount} 已生成（退款单号 {id}），正在等待商家打款，打款后我会在这里通知您。",
    ),
    "paid": Reply(
        "Your refund of {amount} for order {order} has been paid (reference {id}).",
        zh="订单 {order} 的退款 {amount} 已打款（退款单号 {id}）。",
    ),
}
DUE = Reply(
    "There is {amount} more to pay, and our team will be in touch about it.",
    zh="您还需补差价 {amount}，客服人员会与您联系。",
)
GIFT_CARD = Reply(
    "A gift card was bought or paid with in this order. Check its balance, and where the money should go.",
    zh="该订单购买或使用了礼品卡，请核对卡内余额和退款去向。",
)


def about_refund(order: str, refund: Refund, *, paid: bool = False) -> Text:
    reply = REFUND["paid" if paid else refund["status"]]
    return reply(order=order, amount=money(refund["amount"], refund["currency"]), id=refund["id"])


def with_settlement(text: Text, order: Order, settlement: Settlement) -> Text:
    if settlement["refund"]:
        text = sentences(text, about_refund(order["id"], settlement["refund"]))
    return (
        sentences(text, DUE(amount=money(settlement["due"], order["currency"])))
        if settlement["due"]
        else text
    )


def refund_paid(state: Any) -> Text | None:
    refund = state.get("refund")
    return about_refund(state["found"]["id"], refund, paid=True) if refund else None


NOTICES = {"refund_paid": refund_paid}
