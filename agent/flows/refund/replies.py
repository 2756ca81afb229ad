from agent.wording import Reply

WHICH_ITEMS = Reply("Which items would you like to refund?", zh="您想退哪些商品？")
WHAT_IS_THE_REASON = Reply("What is the reason for the refund?", zh="请问退款原因是什么？")
USUAL_REASONS = [
    Reply("It arrived damaged", zh="商品有破损"),
    Reply("It's the wrong item", zh="发错货了"),
    Reply("It doesn't fit", zh="尺寸不合适"),
    Reply("I no longer need it", zh="不需要了"),
]
NOTHING_PAID = Reply(
    "Nothing was paid for those items, so there is nothing to refund.", zh="这些商品没有实付金额，无法退款。"
)
SHALL_I = Reply(
    "I can refund {amount} for {items} from order {order}. Shall I go ahead?",
    zh="订单 {order} 中的 {items} 可退款 {amount}。确认申请退款吗？",
)
SUMMARY = Reply("Refund for order {order}", zh="订单 {order} 退款")
ITEMS = Reply("Items", zh="商品")
REASON = Reply("Reason", zh="原因")
LOWERED = Reply(
    "Our team approved {approved} of the {asked} that you asked for.",
    zh="您申请退款 {asked}，客服人员批准了 {approved}。",
)
APPROVED = Reply("Our team approved your refund.", zh="客服人员已批准您的退款。")
REFUND_FOLLOWS = Reply(
    "Your refund of {amount} follows as soon as the parcel arrives, and I'll tell you here.",
    zh="收到包裹后我们会退款 {amount}，并在这里通知您。",
)
WOULD_GET = Reply(
    "You would get {amount}, which is what you paid for {items}.", zh="可退 {amount}，即 {items} 的实付金额。"
)
