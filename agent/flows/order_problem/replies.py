from agent.wording import Reply

WHAT_HAPPENED = Reply(
    "I'm sorry about that. What went wrong with order {order}?",
    zh="很抱歉。请问订单 {order} 遇到了什么问题？",
)
WHICH_IS_NEAREST = Reply(
    "I want to get this right. Which of these is nearest? If none is, say a little more and I'll pass it on.",
    zh="为了准确处理，请问下面哪一项最接近？如果都不是，请再描述一下，我转给客服人员。",
)
PROBLEMS = {
    "not_here": Reply("It hasn't arrived", zh="一直没收到"),
    "missing": Reply("An item is missing", zh="少了一件商品"),
    "wrong": Reply("I got the wrong item", zh="发错货了"),
    "damaged": Reply("It is damaged or faulty", zh="商品损坏或有故障"),
    "charge": Reply("I was charged wrongly", zh="扣款有误"),
    "other": Reply("Something else", zh="其他问题"),
}
WHICH_ITEMS = {
    "missing": Reply("I'm sorry about that. Which items are missing?", zh="很抱歉。请问少了哪些商品？"),
    "wrong": Reply(
        "I'm sorry for the mix-up. Which of the items that you ordered came wrong?",
        zh="很抱歉发错了。请问是您买的哪件商品发错了？",
    ),
    "damaged": Reply(
        "I'm sorry about that. Which items are damaged or faulty?", zh="很抱歉。请问哪些商品有问题？"
    ),
}
WHICH_ARE_AFFECTED = Reply("Which items is it about?", zh="请问涉及哪些商品？")

# What the records say, before the question of what to do.
FINDINGS = {
    "unsent": Reply("Order {order} hasn't shipped yet. {outlook}", zh="订单 {order} 还没有发货。{outlook}"),
    "on_its_way": Reply("Order {order} is on its way. {outlook}", zh="订单 {order} 正在运输途中。{outlook}"),
    "late": Reply(
        "Order {order} is still with the carrier. {outlook}", zh="订单 {order} 还在运输途中。{outlook}"
    ),
    "not_received": Reply(
        "I'm sorry: order {order} is marked as delivered, yet you don't have it. "
        "Parcels do turn up with a neighbour or in a safe place, but you need not wait for that.",
        zh="很抱歉，订单 {order} 显示已送达，您却没有收到。"
        "包裹有时会在邻居或代收点那里，不过您也可以现在就处理。",
    ),
    "missing": Reply("I'm sorry that your parcel came without {items}.", zh="很抱歉，包裹里少了 {items}。"),
    "wrong": Reply(
        "I'm sorry that you didn't get what you ordered ({items}). "
        "A photo of what came helps our team, if you can attach one.",
        zh="很抱歉，您本应收到 {items}。方便的话可以发一张实物照片，便于客服人员核实。",
    ),
    "damaged": Reply(
        "I'm sorry that this happened ({items}). A photo helps our team, if you can attach one.",
        zh="很抱歉 {items} 出了问题。方便的话可以发一张照片，便于客服人员核实。",
    ),
}
TRACKING = Reply("The tracking number is {tracking}.", zh="物流单号是 {tracking}。")
CANNOT_STOP_IT = Reply(
    "As it has already shipped I can't stop it, but you can refuse it at the door, "
    "or have a refund once it has arrived or is late.",
    zh="包裹已经发出，无法拦截。您可以在派送时拒收，或者等送达或超时后申请退款。",
)
EXCHANGE_LATER = Reply(
    "As it has already shipped I can't change it, but I can exchange it once it arrives.",
    zh="包裹已经发出，无法修改，不过送达后可以换货。",
)
NOT_LOST_YET = Reply("I can only send it again once it is late.", zh="超时未送达才能重新发货。")
SOLD_OUT = Reply("It has sold out, so I can't send another.", zh="这件商品已经售罄，无法补发。")
STILL_NOT_HERE = Reply(
    "I've looked at order {order} again, as promised.", zh="我按约定又查了一次订单 {order}。"
)

WHAT_NOW = Reply("What would you like me to do: {remedies}?", zh="您希望怎么处理：{remedies}？")
HAS_IT_COME = Reply(
    "If it still hasn't come, what would you like me to do: {remedies}?",
    zh="如果还是没有收到，您希望怎么处理：{remedies}？",
)
# Each as a button, and as it reads in the question.
REMEDIES = {
    "refund": (Reply("My money back", zh="退款"), Reply("see about your money back", zh="退款")),
    "replacement": (
        Reply("Send a replacement", zh="重新发货"),
        Reply("ask for a replacement", zh="重新发货"),
    ),
    "wait": (
        Reply("Wait, and check for me", zh="再等等，到时帮我查"),
        Reply("check again for you in a few days", zh="过几天我再帮您查"),
    ),
    "team": (
        Reply("Have the team look into it", zh="请客服人员跟进"),
        Reply("have our team look into it", zh="请客服人员跟进"),
    ),
    "refuse": (Reply("Refuse it at the door", zh="派送时拒收"),) * 2,
    "arrived": (Reply("It has turned up", zh="已经收到了"), Reply("nothing more", zh="无需处理")),
}

I_WILL_LOOK = Reply(
    "I'll look at order {order} again on {day} and write to you here. You can close this page meanwhile.",
    zh="我会在{day}再查一次订单 {order}，并在这里告诉您。期间可以关闭页面。",
)
ONCE_REFUSED = Reply(
    "All right. Once you have refused order {order}, tell me here and we'll see about your money.",
    zh="好的。拒收订单 {order} 之后请在这里告诉我，我们再为您处理退款。",
)
GLAD = Reply("I'm glad that it has turned up.", zh="收到就好！")
NOW_DELIVERED = Reply("Order {order} is now marked as delivered.", zh="订单 {order} 现在显示已送达。")
TELL_ME_IF_NOT = Reply("If it isn't with you, tell me.", zh="如果您没有收到，请告诉我。")
NOW_SHIPPED = Reply(
    "Good news: order {order} has shipped. {outlook}", zh="好消息：订单 {order} 已发货。{outlook}"
)
WAS_CANCELLED = Reply(
    "Order {order} was cancelled, so it won't be delivered.", zh="订单 {order} 已取消，不会再发货。"
)
DEALT_WITH = Reply(
    "That settles order {order}, so I've closed your report.",
    zh="订单 {order} 已经处理，您反馈的问题已结束。",
)
SETTLED = Reply(
    "Order {order} has been dealt with, so I've stopped watching it.",
    zh="订单 {order} 已经处理，我不再继续跟踪了。",
)

SHALL_I = {
    "refund": Reply(
        "I can ask our team to refund {amount} for {items} from order {order}. Shall I go ahead?",
        zh="我可以为订单 {order} 中的 {items} 申请退款 {amount}，由客服人员审批。确认申请吗？",
    ),
    "replacement": Reply(
        "I can ask our team to send {items} from order {order} again, at no cost. Shall I go ahead?",
        zh="我可以为订单 {order} 申请免费补发 {items}，由客服人员审批。确认申请吗？",
    ),
}
CLAIM = Reply("Claim for order {order}", zh="订单 {order} 售后申请")
PROBLEM = Reply("Problem", zh="问题")
REMEDY = Reply("Asks for", zh="诉求")
THEIR_WORDS = Reply("In their words", zh="顾客原话")
SITUATIONS = {
    "unsent": Reply("Not shipped yet", zh="尚未发货"),
    "on_its_way": Reply("On its way, not late yet", zh="运输中，尚未超时"),
    "late": Reply("Late", zh="超时未送达"),
    "not_received": Reply("Marked as delivered, but not received", zh="显示已送达，但未收到"),
    "missing": Reply("Item missing", zh="少件"),
    "wrong": Reply("Wrong item", zh="发错货"),
    "damaged": Reply("Damaged or faulty", zh="损坏或故障"),
    "charge": Reply("Wrong or double charge", zh="扣款有误或重复扣款"),
    "other": Reply("A problem", zh="其他问题"),
}
ONLY_THEIR_WORD = Reply(
    "Our records say that this was sent, and nothing has come back. Any photos are in the conversation.",
    zh="记录显示商品已经发出，且没有退回。如有照片，请查看对话。",
)
RETURN_FIRST = Reply("We'll put it right as soon as the parcel arrives.", zh="收到包裹后我们会立即处理。")
LOWERED = Reply("Our team approved part of what you asked for.", zh="客服人员批准了部分金额。")
REPLACED = Reply(
    "Our team approved it, and will send {items} again at no cost to you.",
    zh="客服人员已批准，将为您免费补发 {items}。",
)

PASSED_ON = Reply(
    "I've opened a claim for order {order} with our team, with all that you've told me.",
    zh="我已把订单 {order} 的情况完整转给客服人员跟进。",
)
ALREADY_PASSED_ON = Reply(
    "Our team already has order {order}, and I've added what you just said. I'm sorry for the wait.",
    zh="订单 {order} 已经在客服人员手上，我把您刚才说的也补充给他们了。抱歉让您久等。",
)
CHARGE = Reply(
    "I'm sorry about that. Order {order} comes to {total}, and you should have paid that once. "
    "I can't see card payments, so I've asked our team to check and pay back anything extra. "
    "A screenshot of the charges helps them.",
    zh="很抱歉。订单 {order} 的金额是 {total}，只应扣款一次。"
    "我看不到支付流水，已请客服人员核对，多扣的会退还给您。"
    "方便的话可以发一张扣款截图。",
)
PAST_RETURNS = Reply(
    "I'm sorry about that. Order {order} is past its {days} days for returns, so our team has to decide.",
    zh="很抱歉。订单 {order} 已超过 {days} 天退换期，需要由客服人员判断。",
)
PARTLY_SENT = Reply("Part of order {order} has not been sent yet.", zh="订单 {order} 还有部分商品没有发出。")
RECORDS_DIFFER = Reply(
    "Our records say that order {order} hasn't shipped, so something is off.",
    zh="记录显示订单 {order} 还没有发货，情况有些不对。",
)
CANNOT_MYSELF = Reply(
    "I can't do that myself, but our team may.", zh="这个我无法直接办理，不过客服人员也许可以。"
)
SUMMARY = Reply(
    "Order {order}: {problem}. In their words: {words}", zh="订单 {order}：{problem}。顾客原话：{words}"
)

WOULD_GET = Reply("A refund would be {amount}.", zh="如果退款，金额是 {amount}。")
COSTS_NOTHING = Reply("The replacement costs you nothing.", zh="补发不收取任何费用。")
NOTHING_TO_SEND = Reply(
    "No: you don't have it, so there is nothing to send back.", zh="不需要，您没有收到商品，无需寄回。"
)
