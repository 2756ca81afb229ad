from agent.wording import Reply

GREETING = Reply("Hello! How can I help?", zh="您好！有什么可以帮您？")
GREETING_BY_NAME = Reply("Hello, {name}! How can I help?", zh="{name}，您好！有什么可以帮您？")
SMALLTALK = {
    "thanks": Reply("You're welcome!", zh="不客气！"),
    "goodbye": Reply(
        "Goodbye! This conversation will be here when you come back.", zh="再见！下次回来时对话还在这里。"
    ),
    "about": Reply(
        "I'm {shop}'s automated assistant. I can help with orders, refunds and questions about the shop.",
        zh="我是 {shop} 的智能客服，可以帮您处理订单、退款，也可以解答关于本店的问题。",
    ),
    "other": Reply("I'm here if you need anything.", zh="有需要随时告诉我。"),
}

NOT_UNDERSTOOD = Reply("Sorry, I didn't catch that.", zh="抱歉，我没听明白。")
DID_YOU_MEAN = Reply(
    "I'm not sure that I understood. Is it one of these?", zh="我不太确定您的意思，是下面这些吗？"
)
CAN_DO = Reply(
    "Sorry, I didn't understand that. Here are some things that I can help with.",
    zh="抱歉，我没听明白。我可以帮您处理下面这些事。",
)
STILL_LOST = Reply(
    "Sorry, I still don't understand. Would you like to talk to a person?",
    zh="抱歉，我还是没听明白。需要为您转人工吗？",
)
YES_OR_NO = Reply(
    "Say yes to go ahead, no to drop it, or tell me what to change.",
    zh="回复“确认”继续办理，回复“不用了”放弃，也可以告诉我要改什么。",
)
WHAT_HAPPENED = Reply(
    "I'm here to help. Tell me what has happened, or choose one of these.",
    zh="我来帮您。请告诉我发生了什么，或者从下面选一项。",
)
NEXT_STEPS = Reply(
    "Here is what I can do from here. Choose one, or tell me what you would like to happen.",
    zh="接下来我可以为您做这些。请选一项，或者告诉我您希望怎么处理。",
)
NOT_HELPING = Reply(
    "I'm sorry that I haven't been of help. Would you like to talk to a person?",
    zh="很抱歉没能帮到您。需要为您转人工吗？",
)
SAME_AGAIN = Reply(
    "That is the same as I said before. Would you like to talk to a person instead?",
    zh="这和我刚才说的一样。需要为您转人工吗？",
)
NO_FURTHER = Reply(
    "I'm sorry, I can't get you any further with this myself. Shall I bring in a person?",
    zh="抱歉，这件事我没法再帮您更多了。要为您转人工吗？",
)
FOREIGN = Reply(
    "I'm sorry, I only speak English and Chinese. Would you like to talk to a person?",
    zh="抱歉，我只会中文和英文。需要为您转人工吗？",
)
TERMS_UNKNOWN = {
    "amount": Reply(
        "I don't know the amount yet. I always show it before I ask you to confirm.",
        zh="金额我现在还不清楚。请您确认之前，我一定会先告诉您。",
    ),
    "method": Reply(
        "I don't know which card or account is used, and I can't choose it. Our team can tell you.",
        zh="走哪张卡或哪个账户我不清楚，也无法指定。客服人员可以告诉您。",
    ),
    "timing": Reply(
        "I don't know how long that takes, and I'd rather not guess. Our team can tell you.",
        zh="需要多长时间我不清楚，不能随便回答。客服人员可以告诉您。",
    ),
    "sending_back": Reply(
        "I don't know whether or how anything is to be sent back. Our team can tell you.",
        zh="是否需要寄回、怎么寄回我不清楚。客服人员可以告诉您。",
    ),
}
NOT_ON_RECORD = Reply(
    "I can't tell that from what I have here. Our team can.", zh="这一点我这里查不到，客服人员可以告诉您。"
)
WENT_THROUGH = Reply(
    "That has gone through, and I need nothing more from you.", zh="已经办好了，不需要您再提供什么。"
)
NO_ARTICLE = Reply(
    "I don't have any information on that, and I'd rather not guess. Would you like to talk to a person?",
    zh="我没有找到相关信息，不能随便回答。需要为您转人工吗？",
)
PERSON_CALLED = Reply(
    "I've asked our team to join this conversation. Someone is online, though they may be busy. "
    "Meanwhile I can still help.",
    zh="我已请客服人员加入这段对话。现在有客服在线，但可能需要等一会儿。这期间我仍然可以为您服务。",
)
NOBODY_ONLINE = Reply(
    "Nobody from our team is online right now. I've left them word, and they'll answer here later. "
    "Meanwhile I can still help.",
    zh="现在没有客服人员在线。我已经给他们留言，他们上线后会在这里回复。这期间我仍然可以为您服务。",
)
ANSWER_WITHIN = Reply("You can expect their answer within {hours} hours.", zh="预计 {hours} 小时内会有回复。")
BACK_ON = Reply(
    "Our team is away now, and is back on {day} at {time} {zone}. "
    "I've left them word, and they'll answer then. Meanwhile I can still help.",
    zh="现在是非工作时间，客服人员将于{day} {time}（{zone}）上班。"
    "我已经给他们留言，届时会回复您。这期间我仍然可以为您服务。",
)
WITH_THE_TEAM = Reply(
    "Our team has been called. They can read all that you write here, and will answer here.",
    zh="已经通知客服人员了。您在这里写的内容他们都能看到，并会在这里回复。",
)
ONLY_THE_TEAM = Reply(
    "I have nothing to add until our team answers. You need not keep this page open.",
    zh="在客服人员回复之前，我没有更多信息了。您不必一直开着这个页面。",
)
# By why a person is called: what the customer is told first, and what the person is told.
HANDOVERS = {
    "asked": (None, Reply("The customer asked for a person.", zh="顾客要求转人工。")),
    "danger": (
        Reply(
            "I'm very sorry. Please stop using it, and if anyone is hurt or in danger, call the emergency "
            "services first. This needs a person, so I've marked it as urgent.",
            zh="非常抱歉。请立即停止使用；如果有人受伤或仍有危险，请先拨打急救电话。这件事需要人工处理，我已标记为紧急。",
        ),
        Reply("The customer reports a danger or an injury.", zh="顾客反映有危险或有人受伤。"),
    ),
    "dispute": (
        Reply(
            "I'm sorry that it has come to this. It needs a person, so I've marked it as urgent.",
            zh="很抱歉给您带来这样的麻烦。这件事需要人工处理，我已标记为紧急。",
        ),
        Reply(
            "The customer speaks of legal action, a chargeback or fraud.", zh="顾客提到法律途径、拒付或欺诈。"
        ),
    ),
}
LEFT_OPEN = Reply("Still open: {title}", zh="尚未完成：{title}")
THEY_WROTE = Reply("They wrote: “{text}”", zh="顾客说：“{text}”")
NOT_OFFERED = Reply("I can't do that myself here.", zh="这件事我在这里无法直接办理。")
FILES_KEPT = Reply(
    "Thank you. I can't open files myself, but our team can see what you sent in this conversation.",
    zh="谢谢。我自己无法查看文件，但客服人员可以在这段对话里看到。",
)

ALL_RIGHT = Reply("All right.", zh="好的。")
NOTHING_TO_ANSWER = Reply("All right. What can I help you with?", zh="好的。还有什么可以帮您？")
NOTHING_OPEN = Reply("There is no open request in this conversation.", zh="这段对话里没有进行中的申请。")
TOO_MANY_OPEN = Reply(
    "You have {count} requests open here, which is as many as I can keep track of. "
    "Please finish or cancel one first, or start a new conversation.",
    zh="您在这里已有 {count} 个进行中的申请。请先完成或取消其中一个，或者开始新对话。",
)
CHECK_FIRST = Reply(
    "Your message was sent before you saw this question, so I haven't taken it as your answer.",
    zh="您的消息是在看到这个问题之前发出的，所以我没有把它当作回答。",
)
TO_BE_SURE = Reply("Let me be sure of what you mean.", zh="我再和您确认一下。")
NO_HURRY = Reply(
    "No hurry: nothing happens until you answer. If something is wrong, tell me what to change.",
    zh="不着急，您回答之前我不会做任何操作。如果哪里不对，请告诉我要改什么。",
)
CANNOT_GO_ON = Reply(
    "I can't go on without it, but our team may. Would you like to talk to a person?",
    zh="没有这项信息我无法继续，不过客服人员也许可以。需要为您转人工吗？",
)
WHY_CONFIRM = Reply(
    "I never change an order without your say-so.", zh="没有您的确认，我不会对订单做任何更改。"
)
NO_WAY_BACK = Reply("There is no earlier answer to go back to.", zh="前面没有可以修改的回答了。")
NOTED = Reply("Thank you, I've noted that.", zh="好的，我记下了。")
CHANGED = Reply("Got it, I've changed that to {value}.", zh="好的，已改为{value}。")
CHANGED_AND_WITHDRAWN = Reply(
    "Got it. I've withdrawn the earlier request, so that we can change it.",
    zh="好的，我已撤回之前的申请，我们重新来办。",
)
CANCELLED = Reply(
    "All right, I've dropped that request ({title}). Nothing has been changed.",
    zh="好的，已取消这个申请（{title}），没有做任何更改。",
)
BEGUN_AGAIN = Reply(
    "This takes the place of your earlier request ({title}).", zh="之前的申请（{title}）以这次为准。"
)
REMINDER = Reply(
    "A reminder: your request ({title}) is still waiting for you.", zh="提醒您：申请（{title}）还在等您继续。"
)
ABANDONED = Reply(
    "I didn't hear back, so I've closed your request ({title}). Nothing has been changed, "
    "and you can ask again at any time.",
    zh="因为一直没有收到回复，申请（{title}）已关闭，没有做任何更改。您随时可以重新申请。",
)
UNDECIDED = Reply(
    "I'm sorry: our team did not get to your request ({title}) in time, so it has expired. "
    "Nothing has been changed. Please ask again if you still need it.",
    zh="很抱歉，客服人员没能及时处理您的申请（{title}），申请已过期，没有做任何更改。如仍有需要，请重新申请。",
)
WITHDRAW = Reply("Do you want to withdraw your request ({title})?", zh="您要撤回申请（{title}）吗？")
ALREADY_DECIDED = Reply(
    "Our team has just decided on that request, so I can't change it any more.",
    zh="客服人员刚刚处理了这个申请，已经无法更改。",
)
BACK_TO = Reply("Back to your request ({title}).", zh="我们回到刚才的申请（{title}）。")

PROGRESS = {
    "awaiting_approval": Reply(
        "Your request ({title}) is still waiting for our team's approval. You'll see their decision here.",
        zh="您的申请（{title}）还在等待客服人员审批，结果会显示在这里。",
    ),
    "running": Reply(
        "Your request ({title}) has met a problem on our side. It is saved, and you'll see the outcome here.",
        zh="您的申请（{title}）在我们这边遇到了问题。申请已保存，结果会显示在这里。",
    ),
}
STILL_TRYING = Reply(
    "This is taking longer than usual ({title}). I'll keep trying, and tell you here.",
    zh="处理时间比平时长（{title}）。我会继续尝试，有结果会在这里告诉您。",
)
FAILED = Reply(
    "I'm sorry: I couldn't finish your request ({title}) because of a problem on our side. "
    "It is saved, and I've passed it to our team.",
    zh="很抱歉，由于我们这边的问题，您的申请（{title}）没能完成。申请已保存，并已转交客服人员。",
)
INPUT_FAILED = Reply(
    "I'm sorry: something went wrong on our side, and I couldn't deal with that. I've told our team.",
    zh="很抱歉，我们这边出了问题，没能处理。我已经通知客服人员。",
)
