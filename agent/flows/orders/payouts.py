"""Telling the customer about money. "Paid" is only ever said when the shop says so."""

from agent.ports.shop import Refund
from agent.wording import Reply, Text, money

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


def about_refund(order: str, refund: Refund, *, paid: bool = False) -> Text:
    reply = REFUND["paid" if paid else refund["status"]]
    return reply(order=order, amount=money(refund["amount"], refund["currency"]), id=refund["id"])
