"""One script for both languages and both understanders: `ann.says("go back | 上一步")`."""

from tests.agent.talk import Customer
from tests.agent.understanding.shoppers import table
from tests.model_server import Reply

# The tool calls that a good model would make. A * stands for the whole message.
READINGS = dict(
    table("""
    I want a refund | 我要退款 -> start_refund
    refund 1042 | 订单1042退款 -> start_refund order=1042
    refund 1045 | 订单1045申请退款 -> start_refund order=1045
    refund 1044 | 订单1044退款 -> start_refund order=1044
    refund order 1042, it arrived broken -> start_refund order=1042, reason=it arrived broken
    订单1042退款，东西坏了 -> start_refund order=1042, reason=东西坏了
    refund the lamp from order 1044 -> start_refund order=1044, items=the lamp
    订单1044的台灯退款 -> start_refund order=1044, items=台灯
    where is my order? | 我的订单到哪了？ -> start_order_status
    where is 1043? | 1043到哪了？ | when will it arrive? | 那什么时候到？ -> start_order_status order=1043
    where is 1045? | 1045到哪了？ -> start_order_status order=1045
    then cancel it | 那就取消吧 -> start_cancel_order order=1045
    where is my refund? | 我的退款到哪了？ -> start_refund_status
    refund 1042 and where is 1043? -> start_refund order=1042; start_order_status order=1043
    1042要退款，另外1043到哪了？ -> start_refund order=1042; start_order_status order=1043
    1042 | 1043 | 1044 | 1046 -> give name=order, text=*
    sorry, I meant 1046 | 不对，是1046 -> give name=order, text=1046
    what about 1045? | 那1045呢？ -> give name=order, text=1045
    where is my other order? | 我另一个订单呢？ -> start_order_status
    ann@example.com | anne@example.com -> give name=email, text=*
    both | 都退 | the second one | 第二个 | the mugs | 杯子 -> give name=items, text=*
    yes, but only the lamp | 好的，但是只退台灯 -> give name=items, text=*
    it arrived broken | 东西坏了 | it's too big | 太大了 -> give name=reason, text=*
    not yet | 好像不对 -> hold
    go back | 上一步 -> back
    wrong email | 邮箱填错了 -> back name=email
    never mind | 算了 | withdraw my request | 撤回申请 -> cancel
    I don't want a refund any more | 不想退了 -> cancel flow=refund
    why do you need that? | 为什么要这个？ -> why
    any news? | 有消息了吗？ | and the refund? | 退款呢？ | this is taking forever | 怎么这么慢 -> progress
    what is your return policy? | 退货政策是什么？ -> ask question=*
    which card does it go back to? | 钱退到哪里？ -> ask question=*, term=method
    do you have a warranty? | 保修多久？ -> ask question=*
    my name is Wenbing -> remember topic=name, text=Wenbing
    我叫王文兵 -> remember topic=name, text=王文兵
    I like Python | 我喜欢 Python -> remember topic=likes, text=Python
    what's my name? | 我叫啥？ -> recall topic=name
    what is my hobby? | 我的爱好是什么？ -> recall topic=likes
    what do you know about me? | 你知道我什么？ -> recall
    forget me | 忘记我 -> forget
    hello | 你好 -> smalltalk kind=greeting
    thanks | 谢谢 -> smalltalk kind=thanks
    who won the game? | 昨晚球赛谁赢了？ -> unclear
    yes | 确认 -> smalltalk
    """)
)


def a_good_model(request):
    if request.streams:  # an open question
        shown = [answer for answer in ("within 30 days", "30 天内") if answer in request.instructions]
        return Reply(f"{shown[0]} [1]" if shown else "NO_ANSWER")
    if not request.tools:
        return Reply("The customer asked about an order.")
    return Reply(calls=tuple(map(_call, READINGS[request.text].split("; "))))


def _call(written):
    name, _, arguments = written.partition(" ")
    return name, dict(pair.split("=") for pair in arguments.split(", ", 1) if pair)


class Bilingual(Customer):
    language = "en"

    def half(self, both):
        english, _, chinese = both.partition(" | ")
        return chinese if chinese and self.language == "zh" else english

    def says(self, *texts, **extra):
        for text in texts:
            reply = super().says(self.half(text), language=self.language, **extra)
            assert not self.turn.usage.failure, "the local understander had to take over"
        return reply

    def heard(self, words):
        return any(self.half(words) in message["text"] for message in self.turn.messages)

    @property
    def asked(self):
        """The value that the last message asks for."""
        return self.last.get("question", {}).get("name")

    def reaches_the_confirmation(self):
        self.says("refund order 1042, it arrived broken | 订单1042退款，东西坏了", "ann@example.com")
        assert self.asked == "confirm"

    def awaits_approval(self):
        self.reaches_the_confirmation()
        self.says("yes | 确认")
        assert self.case.status == "awaiting_approval"
