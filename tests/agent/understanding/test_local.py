"""The local understander, in situations that real dialogues have reached."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.understanding import examples
from agent.understanding.classifier import Classifier
from agent.understanding.commands import MAX_COMMANDS, Confirm, Give, Start, Unclear, Understanding
from agent.understanding.local import LocalUnderstander
from config import ports as configured
from shop.backends.in_memory import InMemoryShop
from tests.agent.cast import SHIRTS
from tests.agent.talk import Customer
from tests.agent.understanding.shoppers import brief, table
from tests.shop.records import a_line, an_order

REFUND, CANCEL, EXCHANGE, MOVE = "refund", "cancel_order", "exchange", "change_address"
SHOPPING, STATUS, PROBLEM = "shopping", "order_status", "order_problem"
ANSWERS = {
    "order": "1042",
    "email": "ann@example.com",
    "items": "the lamp",
    "reason": "too dim",
    "problem": "the lamp arrived broken",
    "remedy": "replacement",
    "variant": "green",
    "address": "1 Elm Street, Leeds",
    "need": "a t-shirt",
}


@cache
def asked(name, flow=REFUND):
    """The situation once a case of `flow` asks for `name`. With None, once it asks nothing more."""
    lines = [a_line("Ceramic mug", "12.00", quantity=3), a_line("Desk lamp", "129.00")]
    lines = [a_line("T-shirt", "20.00", sku="TS-BM")] if flow == EXCHANGE else lines
    status = "pending" if flow in (CANCEL, MOVE) else "delivered"
    customer = Customer(InMemoryShop([an_order(lines=lines, status=status, demo=True)], SHIRTS))
    customer.commands(Start(flow=flow))
    while (asking := customer.case.asking) != name:
        answers = ANSWERS | {"code": (customer.case.state.get("challenge") or {}).get("code")}
        text = "yes" if asking == "confirm" else answers[asking]
        customer.commands(Confirm() if asking == "confirm" else Give(name=asking, text=text), text=text)
    return situation_of(customer)


def situation_of(customer):
    seen = []
    spy = SimpleNamespace(understand=lambda text, situation: seen.append(situation) or Understanding([]))
    customer.ports = replace(customer.ports, understander=spy)
    customer.says("…")
    return seen[0]


@cache
def opening():
    return situation_of(Customer(InMemoryShop([], SHIRTS)))


@pytest.fixture(scope="module")
def understander():
    return LocalUnderstander(configured.classifier())


@pytest.fixture
def read(understander):
    """The commands, less the words that a request keeps for choices that it cannot make yet."""

    def read(text, situation=None):
        commands = understander.understand(text, situation or opening()).commands
        early = ("order", "email", "problem")  # these come before there are items to choose among
        starts = [
            at for at, c in enumerate(commands) if isinstance(c, Start) or getattr(c, "name", "") in early
        ]
        kept = ("items", "variant", "problem", "remedy")
        return brief(
            command
            for at, command in enumerate(commands)
            if not (isinstance(command, Give) and command.name in kept and starts and starts[0] < at)
        )

    return read


def cases(rows):
    return pytest.mark.parametrize(("text", "commands"), table(rows))


@cases("""
    I'd like a refund | 退款 -> start refund
    Talk to a person | 转人工 -> human
    refund 1042, it's broken -> start refund; give order 1042; give reason it's broken
    订单１０４２到哪了？邮箱A@b.cn -> start order_status; give order 1042; give email a@b.cn
    cancel my order | plz cancle | cancel -> start cancel_order
    I don't want it, cancel the order -> start cancel_order; give reason I don't want it
    I need a fast gaming laptop under $1,500 -> start shopping; give need *
    what's your return policy? -> ask *
    I want to apply for a credit line -> start credit
    I have a problem | 我遇到点问题 -> help
    hello there! | 在吗？ -> smalltalk greeting
    ok thanks a lot | 好的，谢谢你 -> smalltalk thanks
    are you a bot? | 你是谁 -> smalltalk about
    thanks, bye -> smalltalk goodbye
    yes -> confirm
    no -> deny
    I don't want a refund | 不想退了 | please don't cancel my order | never mind -> cancel
    ... | 🙂 -> unclear
""")
def test_an_opening_message(read, text, commands):
    assert read(text) == commands


@pytest.mark.parametrize(
    ("text", "requests"),
    [
        ("where is order 1043 and refund 1042", "order_status 1043, refund 1042"),
        ("查一下1043到哪了，另外取消订单1044", "order_status 1043, cancel_order 1044"),
        ("cancel orders 1043 and 1044", "cancel_order 1043, cancel_order 1044"),
        ("track 1043, cancel 1044, and refund 1042", "order_status 1043, cancel_order 1044, refund 1042"),
        (
            "refund order 1042 and what's your return policy?",
            "refund 1042, ask and what's your return policy?",
        ),
    ],
)
def test_each_request_has_its_own_order(read, text, requests):
    assert read(text).replace("; ", ", ").replace("start ", "").replace(", give order", "") == requests


@cases("""
    Where is order 1043? Please cancel it -> start cancel_order; give order 1043
    cancel order 1043 and give me my money back -> start cancel_order; give order 1043
    I want to cancel my order, how do I do that? -> start cancel_order
    I want to return the mug and the lamp and get a refund -> start refund
    I returned it last week, where is my refund? -> start refund_status
    I don't want a refund, just tell me where my order is -> start order_status
    Hi, I'm Ann, where is order 1042? -> remember name Ann; start order_status; give order 1042
""")
def test_one_request_is_not_split(read, text, commands):
    assert read(text) == commands


def test_an_order_number_alone_is_kept_and_the_likely_flows_are_offered(understander):
    assert understander.understand("#1042", opening()).commands == [
        Give(name="order", text="1042"),
        Unclear(guesses=["order_status", "refund", "cancel_order"]),
    ]


@cases("""
    my name is Ann | I'm Ann | call me Ann | Hi, I am Ann. -> remember name Ann
    my name's Ann, nice to meet you -> remember name Ann
    hi im ann -> remember name ann
    My name is Alfred O'Neil -> remember name Alfred O'Neil
    我叫王文兵 | 你好，我是王文兵 | 我的名字是王文兵。 | 你好我叫王文兵 -> remember name 王文兵
    我叫啥？ | 我叫什么名字 | 你还记得我叫什么吗 | 我的名字是什么 | 我是谁 | 你知道我的名字吗 -> recall name
    what's my name? | do you remember my name | who am I | do you know what my name is? -> recall name
    what was my name again -> recall name
    我喜欢 Python | I like Python | my hobby is Python | 我的爱好是Python -> remember likes Python
    我的爱好是什么？ | 我喜欢什么 | what do I like? | what are my hobbies -> recall likes
    我叫李想 -> remember name 李想
    I like tea, coffee and cake -> remember likes tea, coffee and cake
    I live in Leeds -> remember home Leeds
    where do I live? | 我住在哪里 -> recall home
    my shoe size is 42 -> remember shoe size 42
    what's my shoe size? -> recall shoe size
    remember that my bike is a Brompton -> remember bike a Brompton
    I'm Ann and I like tea -> remember name Ann; remember likes tea
    我叫王文兵，我喜欢爬山 | 我叫王文兵，喜欢爬山 -> remember name 王文兵; remember likes 爬山
    what do you know about me? | 你知道我什么 | 你都记得我的哪些信息？ -> recall
    forget me | Please forget everything about me | 忘记我 | 把我忘了吧 -> forget
""")
def test_memory(read, text, commands):
    assert read(text) == commands


@pytest.mark.parametrize(
    "text",
    [
        "I'm angry",
        "I'm Waiting",
        "hi I'm stuck",
        "what is my order status",
        "my order is late",
        "I'd like a refund please",
        "I like to return this",
        "call me back",
        "my cat is asleep",
        "my name is wrong on the parcel",
        "my size is sold out",
        "I'm interested in a laptop",
        "我叫你退款",
        "我是会员",
        "我的订单是1042",
    ],
)
def test_what_is_no_memory(read, text):
    assert not read(text).startswith(("remember", "recall"))


def test_any_remembered_topic_can_be_asked_for(read):
    assert read("what's my bike?", replace(opening(), topics=["bike"])) == "recall bike"


@cases("""
    it's #1042 | 订单号１０４２ | 1042, I need it sorted today -> give order 1042
    1042, Ann@example.com | 1042 ann@example.com -> give order 1042; give email ann@example.com
    1042, it's broken -> give order 1042; give reason it's broken
    ann@example.com -> give email ann@example.com
    where is order 1043? -> start order_status; give order 1043
    I don't have the order number | 不记得了 -> deny
    one sec | 稍等 -> hold
    why do you need that? | why? | 为什么要订单号 -> why
    never mind | cancel | 算了 | forget it, thanks | 算了，不用了 | no, cancel that -> cancel
    不想退了 | withdraw my refund request | I don't want a refund anymore | 算了不退了 -> cancel refund
    cancel my order -> start cancel_order
    can you check 1042 | 查一下1042 -> give order 1042
    where do I find it? -> why
    cancel that and track order 1043 -> cancel; start order_status; give order 1043
""")
def test_asked_for_the_order(read, text, commands):
    assert read(text, asked("order")) == commands


@cases("""
    sure, it's ANN@example.com. | ann@example.com for order 1042 -> give email ann@example.com
    sorry, I meant 1043 | 不对，是1043 | 1043 | not 1042, 1043 -> give order 1043
    oops wrong number, it's 1043 -> give order 1043
    go back | 上一步 -> back
    wrong order number | 订单号填错了 -> back order
    why do you need my email? | 要邮箱干嘛 -> why
    why do you need it? It's ann@example.com -> why; give email ann@example.com
    start over -> back order
    my name is Ann, ann@example.com -> remember name Ann; give email ann@example.com
""")
def test_asked_for_the_email(read, text, commands):
    assert read(text, asked("email")) == commands


@cases("""
    2 × Ceramic mug; Desk lamp | the second | 全部 | I want to return the mug -> give items *
    can I return the lamp? -> give items *
    the mug, it's cracked -> give items *; give reason it's cracked
    I don't want to return the mug, just the lamp -> give items *
    sorry, I meant 1043 -> give order 1043
    wrong email -> back email
    both -> give items *
    do you ship to Canada? -> ask *
""")
def test_asked_for_the_items(read, text, commands):
    assert read(text, asked("items")) == commands


@cases("""
    it's broken, I want my money back | don't like it | 不想要了 | wrong size | wrong item -> give reason *
    arrived late -> give reason *
    changed my mind | I don't want it | I don't like the colour | I prefer my old one -> give reason *
    我不喜欢蓝色 | 不要了 -> give reason *
    it was a gift and she has one | meh | n/a | never arrived | no reason | I don't know -> give reason *
    rather not say -> give reason *
    it's broken, can I get my money back? | only the lid works -> give reason *
    买错了 | 颜色不对 -> give reason *
    my dog is scared of it | I ordered it twice, see order 1043 | the delivery took too long -> give reason *
    it's too late to cancel -> give reason *
    where is order 1043? -> start order_status; give order 1043
    what's your return policy? -> ask *
    I need a bigger size | the item is wrong | my size is 42 -> give reason *
    too big. Where is order 1043? -> give reason too big.; start order_status; give order 1043
    my name is Ann -> remember name Ann
    我叫啥 -> recall name
    sorry, I meant 1043 -> give order 1043
    actually only the mug -> give items *
    never mind | 算了 | changed my mind, forget it -> cancel
    I changed my mind, I don't want a refund | 不想退了 -> cancel refund
    why do you need a reason -> why
    I want to talk to a human -> human
""")
def test_asked_for_a_reason(read, text, commands):
    assert read(text, asked("reason")) == commands


@cases("""
    Yes, go ahead | 确认 | Yes, refund it | yes refund order 1042 | ok, refund the $129 | refund it -> confirm
    退吧 | ok thanks -> confirm
    No, don't | 不用了 | no, I'll keep it | don't refund it -> deny
    not yet | 好像不对 | that's wrong -> hold
    hmm that seems a bit low to me -> hold
    yes, but only the mug | no, the mug | 好的，但是只退杯子 | the mug -> give items *
    no, 1043 -> give order 1043
    add the mug too | 杯子也要退 -> give items *
    wrong item -> back items
    change the reason -> back reason
    cancel -> cancel
    wait, where is order 1043? -> start order_status; give order 1043
    no, I want to cancel the order instead -> cancel refund; start cancel_order
""")
def test_asked_to_confirm_a_refund(read, text, commands):
    assert read(text, asked("confirm")) == commands


@pytest.mark.parametrize(
    "text",
    [
        "yes, cancel it",
        "yes, refund order 1043",
        "yes, refund $200",
        "ok but how long does it take?",
        "好的，换货",
        "yes?",
        "yes, if it goes to my card",
        "ok, where is order 1043?",
        "yes, and the mug too",
        "the lamp, don't refund that",
    ],
)
def test_a_yes_to_something_else_confirms_nothing(read, text):
    assert "confirm" not in read(text, asked("confirm"))


@cases("""
    yes, cancel the order | cancel it | 确认取消 | yes cancel and refund it -> confirm
    no, don't cancel | 不要取消 -> deny
    cancel | 取消 -> hold
    never mind -> cancel
""")
def test_asked_to_confirm_a_cancellation(read, text, commands):
    assert read(text, asked("confirm", CANCEL)) == commands


@cases("""
    any news? | 有消息了吗 | hello?? | is it approved yet | has my refund gone through? -> progress
    how long will it take? -> ask * timing
    any update on my refund? | 退款审核通过了吗 -> progress
    sorry, I meant 1043 | 不对，是1043 -> give order 1043
    actually, only the mug -> give items *
    1043 -> unclear
    where is order 1043? | sorry, where is order 1043? -> start order_status; give order 1043
    withdraw my refund request | cancel the refund | 撤销退款申请 -> cancel refund
    hello -> smalltalk greeting
""")
def test_while_a_refund_waits(read, text, commands):
    assert read(text, asked(None)) == commands


@pytest.mark.parametrize(
    ("name", "flow", "text", "commands"),
    [
        ("code", MOVE, "it's 654321", "give code 654321"),
        ("code", MOVE, "65432", "unclear"),
        ("address", MOVE, "1600 Elm Street, Denver 80279", "give address *"),
        ("address", MOVE, "I live at 9 Mill Lane, Leeds", "give address 9 Mill Lane, Leeds"),
        ("confirm", MOVE, "no, 11 Elm Street", "give address *"),
        ("confirm", MOVE, "地址错了", "back address"),
        ("variant", EXCHANGE, "I prefer red", "give variant *"),
        ("variant", EXCHANGE, "换成红色的", "give variant *"),
        ("variant", EXCHANGE, "is the red one in stock?", "start shopping; give need *"),
        ("confirm", EXCHANGE, "make it red instead", "give variant *"),
        ("problem", PROBLEM, "it wasn't in the box", "give problem *"),
        ("remedy", PROBLEM, "just refund it", "give remedy *"),
        ("need", SHOPPING, "I like gaming", "give need *"),
        ("need", SHOPPING, "八千以内", "give need *"),
        (None, SHOPPING, "cheaper", "give need *"),
        (None, SHOPPING, "轻一点", "give need *"),
        (None, SHOPPING, "does it have a pocket?", "give need *"),
        (None, SHOPPING, "under $900", "give need *"),
        (None, SHOPPING, "thanks", "smalltalk thanks"),
        (None, SHOPPING, "where is my other order?", "start order_status"),
        (None, STATUS, "and 1043?", "give order 1043"),
        (None, STATUS, "那1043呢", "give order 1043"),
        (None, STATUS, "cancel order 1043", "start cancel_order; give order 1043"),
        (None, STATUS, "but I never got it", "start order_problem"),
        (None, STATUS, "so what do I do", "help"),
        (None, CANCEL, "sorry, I meant 1043", "give order 1043"),
        (None, CANCEL, "which card will that go back to?", "ask * method"),
    ],
)
def test_other_questions(read, name, flow, text, commands):
    assert read(text, asked(name, flow)) == commands.replace("*", text)


def test_an_offer_takes_a_yes_or_a_no(read):
    offered = replace(opening(), offered=True)

    assert [read(text, offered) for text in ("yes please", "不用了")] == ["confirm", "deny"]


@cases("""
    I'd like my money back for 1042 -> start refund; give order 1042
    订单1042到哪了呀 -> start order_status; give order 1042
    please get me a real person -> human
""")
def test_with_no_encoder_it_reads_by_the_words_alone(text, commands):
    lexical = Classifier.learn(examples.shipped(), None, configured.settings.STILLHERE_CACHE)

    assert brief(LocalUnderstander(lexical).understand(text, opening()).commands).startswith(commands)


PLACES = [
    *((name, REFUND) for name in ("order", "email", "items", "reason", "confirm", None)),
    *((name, MOVE) for name in ("code", "address", "confirm")),
    *((name, PROBLEM) for name in ("problem", "remedy")),
    *(("variant", EXCHANGE), ("confirm", EXCHANGE), ("need", SHOPPING), (None, SHOPPING)),
]
SCRAPS = (
    "yes|no|not|but|?|,| |and|#|1042|2|0|$|k|my |is |I'm |mug|@|.com|×|;|(|\n|²|İ|٣|last"
    "|万|十|第|个|退|不|我叫|月|日"
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(SCRAPS.split("|")) | st.text(max_size=3)).map("".join),
    st.sampled_from(PLACES),
)
def test_any_text_gives_commands_and_no_question_confirms(understander, text, place):
    commands = understander.understand(text, asked(*place)).commands
    assert 1 <= len(commands) <= MAX_COMMANDS
    assert "?" not in text or Confirm() not in commands
