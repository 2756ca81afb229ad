"""Quick replies for what can be done with an order. Each is a sentence that a customer might type."""

from agent.flows.messages import PERSON
from agent.ports.shop import Order
from agent.wording import Reply, Text

WHERE_IS_IT = Reply("Where is order {order}?", zh="订单 {order} 到哪了？")
CANCEL_IT = Reply("Cancel order {order}", zh="取消订单 {order}")
CHANGE_IT = Reply("Change an item in order {order}", zh="修改订单 {order} 的商品")
REFUND_IT = Reply("Refund order {order}", zh="订单 {order} 申请退款")
EXCHANGE_IT = Reply("Exchange an item from order {order}", zh="订单 {order} 申请换货")
NOT_ARRIVED = Reply("Order {order} has not arrived", zh="订单 {order} 一直没收到")
A_PROBLEM = Reply("I have a problem with order {order}", zh="订单 {order} 有问题")
WHERE_IS_REFUND = Reply("Where is my refund for order {order}?", zh="订单 {order} 的退款到哪了？")

POSSIBLE = {
    "pending": [CANCEL_IT, CHANGE_IT],
    "shipped": [NOT_ARRIVED, REFUND_IT],
    "delivered": [REFUND_IT, EXCHANGE_IT, NOT_ARRIVED],
    "cancelled": [WHERE_IS_REFUND],
}


def next_steps(order: Order, *, under_way: bool = False) -> list[Text]:
    """With `under_way`, for an order whose items another request already holds."""
    replies = [WHERE_IS_REFUND] if under_way else POSSIBLE[order["status"]]
    return [*(reply(order=order["id"]) for reply in replies), PERSON()]
