"""The little that is said on the graph's behalf."""

from agent.wording import Reply

TITLE = Reply("Your request", zh="您的请求")
PASSED_ON = Reply(
    "This needs a decision from our team, and I've asked for it. I'll go on here as soon as they answer.",
    zh="这需要客服人员确认，我已提交给他们。一有结果，我就在这里继续为您处理。",
)
PARTLY_DECIDED = Reply(
    "Our team has decided one part of this. I'm still waiting for the rest.",
    zh="客服人员已处理了其中一项，其余的还在等待确认。",
)
KEPT = Reply(
    "I'm still waiting for our team. I've kept your message, and will answer it once they have decided.",
    zh="我还在等待客服人员确认。您的消息我已记下，他们确认后我就回复。",
)
KEPT_FOR_LATER = Reply(
    "I've kept that message, and will come to it after this question.",
    zh="这条消息我已记下，请先回答下面的问题，之后我再回复。",
)
NOTE = Reply("A note from our team: {note}", zh="客服人员留言：{note}")
APPROVED = Reply("Our team has approved this.", zh="客服人员已同意。")
REJECTED = Reply("Our team has decided not to go ahead with this.", zh="客服人员决定不予办理。")
EXPIRED = Reply(
    "I'm sorry: our team did not decide in time, so this has not been done.",
    zh="很抱歉，客服人员未能及时确认，因此没有办理。",
)
NO_ANSWER = Reply("I have your message, and nothing to add.", zh="已收到您的消息，我没有其他要补充的。")
FAILED = Reply(
    "I'm sorry: something went wrong on our side, and I couldn't finish that. Please try again.",
    zh="很抱歉，我们这边出了问题，没能完成。请再试一次。",
)
NOT_CARRIED_OUT = Reply(
    "The agent failed after an operator's decision. Check what was done.",
    zh="客服做出决定后，智能体运行出错。请核实已完成的操作。",
)
WORKING = Reply("Working on it: {tools}", zh="正在处理：{tools}")
WHY = Reply("The agent has paused for a decision.", zh="智能体已暂停，等待人工决定。")
