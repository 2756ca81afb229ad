"""One-time codes, which prove that the customer can read a mailbox.

A code works only in the case that asked for it, and wrong ones count against that conversation alone:
a stranger's guesses cost the owner nothing.
"""

import secrets
from datetime import timedelta

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.emails import canonical_email
from agent.flows.messages import PERSON
from agent.flows.orders.state import Challenge, Lookup, email_at_hand
from agent.flows.state import Update, finish, hand_over, say
from agent.flows.value import Value
from agent.ports import Ports
from agent.ports.shop import Order
from agent.understanding.patterns import fold, pattern
from agent.understanding.values import read_code
from agent.wording import Reply, Text

VALID_MINUTES = 15
# In an hour. One conversation cannot use up a mailbox's codes.
CODES_PER_CONVERSATION = 3
CODES_PER_MAILBOX = 5
WRONG_CODES_PER_CONVERSATION = 5

WHICH_CODE = Reply("What is the six-digit code?", zh="请输入六位验证码。")
SENT = Reply(
    "To be sure that it's you, I've sent a code to {email}. It works for {minutes} minutes.",
    zh="为了确认是您本人，我已向 {email} 发送验证码，{minutes} 分钟内有效。",
)
SHOWN = Reply(
    "To be sure that it's you, I would now email you a code. This is a demo order, so here it is: {code}",
    zh="为了确认是您本人，本应通过邮件发送验证码。这是演示订单，验证码直接显示在这里：{code}",
)
DEMO_CODE = Reply("Demo code", zh="演示验证码")
SUBJECT = Reply("Your code for order {order}", zh="订单 {order} 的验证码")
BODY = Reply(
    "Your code for order {order} at {shop} is {code}. It works for {minutes} minutes. "
    "If you did not ask for it, give it to nobody: nothing changes without it.",
    zh="您在 {shop} 的订单 {order} 的验证码是 {code}，{minutes} 分钟内有效。"
    "如果不是您本人操作，请不要告诉任何人。",
)
SENT_IF_KNOWN = Reply(
    "I can find it by your email. If there are orders under {email}, I've just sent a code there. "
    "It works for {minutes} minutes.",
    zh="我可以通过邮箱帮您查找。如果 {email} 名下有订单，验证码已发送到该邮箱，{minutes} 分钟内有效。",
)
SENT_AGAIN = Reply(
    "If there are orders under {email}, a new code is on its way. Please look in your spam folder too. "
    "If you ordered with another email, send me that one.",
    zh="如果 {email} 名下有订单，新的验证码已经发出，也请看看垃圾邮件。如果下单用的是别的邮箱，请告诉我。",
)
SUBJECT_FOR_ALL = Reply("Your code for {shop}", zh="您在 {shop} 的验证码")
BODY_FOR_ALL = Reply(
    "Your code for your orders at {shop} is {code}. It works for {minutes} minutes. "
    "If you did not ask for it, give it to nobody: nothing is shown without it.",
    zh="您在 {shop} 查询订单的验证码是 {code}，{minutes} 分钟内有效。如果不是您本人操作，请不要告诉任何人。",
)
STILL_WRONG = Reply(
    "That isn't it either. Only the code in the newest email works, and it may be in your spam folder.",
    zh="还是不对。只有最新一封邮件里的验证码有效，也请看看垃圾邮件。",
)
WRONG = Reply("That code isn't right.", zh="验证码不正确。")
EXPIRED = Reply("That code has expired.", zh="验证码已过期。")
TOO_MANY = Reply(
    "There have been too many codes. To keep your orders safe, please try again in an hour, "
    "or let our team check that it's you.",
    zh="验证次数太多了。为了安全，请一小时后再试，或者由客服人员为您核实身份。",
)
NO_MAIL = Reply(
    "I would have to email you a code to be sure that it's you, and I can't send email here. "
    "Our team can help.",
    zh="这项操作需要通过邮件验证身份，但我这里无法发送邮件。客服人员可以帮您处理。",
)
TEAM_WILL_FIND_IT = Reply(
    "I can't look an order up without its number here, but our team can.",
    zh="没有订单号我这边查不到，不过客服人员可以帮您查找。",
)
NO_NUMBER = Reply(
    "Has no order number. Gave the email {email}, which is not proved, and wrote: {request}",
    zh="顾客没有订单号，提供的邮箱是 {email}（未验证）。原话：{request}",
)
SEND_AGAIN = Reply("Send a new code", zh="重新发送验证码")

RESEND = "resend"
NEVER_CAME = pattern(
    r"\b(?:re-?send|send (?:it |the code )?again|(?:new|another) code)\b",
    r"\bno (?:code|e-?mail) (?:came|arrived|yet)\b",
    r"(?:n'?t|not|never) (?:get|got|received?) (?:it|(?:the|a|any) (?:code|e-?mail))\b",
    r"重新?发|再发|(?:没有?|未)收到(?:验证码|邮件|\W*$)|收不到",
)


def read_code_or_resend(text: str) -> str | None:
    return read_code(text) or (RESEND if NEVER_CAME.search(fold(text)) else None)


CODE = Value(
    "code",
    "the six-digit code from the email",
    why=Reply(
        "An order number and an email can be guessed or overheard. The code shows that the mailbox is yours.",
        zh="订单号和邮箱可能被他人得知，验证码可以证明邮箱确实是您的。",
    ),
    depends_on=("order", "email"),
    read=read_code_or_resend,
    called=("code", "验证码"),
)


def to_prove(state: Lookup) -> str:
    """The mailbox. A demo order's code is shown to anyone, so it proves that order and no more."""
    if order := state.get("found"):
        return order["id"] if order["demo"] else canonical_email(order["email"])
    return canonical_email(email_at_hand(state) or "")


def code_step(state: Lookup) -> str:
    order = state.get("found")
    if not state.get("challenge") or state["challenged"] not in (to_prove(state), order and order["id"]):
        return "make_code"
    return "check_code" if state.get("code") else "ask_code"


def can_send_code(email: str, ports: Ports) -> bool:
    return ports.mail is not None or are_demo(ports.shop.orders_of(email))


def are_demo(orders: list[Order]) -> bool:
    return bool(orders) and all(order["demo"] for order in orders)


def limits(state: Lookup) -> dict[str, int]:
    # Whoever knows only the email cannot use up the codes of whoever also knows an order's number.
    mailbox = f"codes:{'with' if state.get('found') else 'without'} an order:{to_prove(state)}"
    return {mailbox: CODES_PER_MAILBOX, f"codes:{state['customer']['conversation']}": CODES_PER_CONVERSATION}


def wrong_codes(state: Lookup) -> dict[str, int]:
    return {f"wrong codes:{state['customer']['conversation']}": WRONG_CODES_PER_CONVERSATION}


def make_code(state: Lookup, runtime: Runtime[Ports]) -> Update:
    """Saved before it is sent, so that a crash cannot mail one code and expect another."""
    ports, order, subject = runtime.context, state.get("found"), to_prove(state)
    if order and not order["demo"] and ports.mail is None:
        return finish("declined", NO_MAIL(), choices=[PERSON()])
    if not order and not can_send_code(subject, ports):
        return hand_over(TEAM_WILL_FIND_IT(), NO_NUMBER(email=subject, request=state.get("request", "")))
    if ports.guesses.exhausted(limits(state) | wrong_codes(state)):
        return finish("declined", TOO_MANY(), choices=[PERSON()])
    expires = ports.now() + timedelta(minutes=VALID_MINUTES)
    challenge = Challenge(id=state["consumed"], code=f"{secrets.randbelow(10**6):06}", expires=expires)
    return {"challenge": challenge, "challenged": subject, "code": None}


def send_code(state: Lookup, runtime: Runtime[Ports]) -> Update:
    ports, order, challenge = runtime.context, state.get("found"), state["challenge"]
    assert challenge
    ports.guesses.count(f"{state['case']}:{challenge['id']}", list(limits(state)))
    orders = [order] if order else ports.shop.orders_of(state["challenged"])
    if are_demo(orders):
        card = {"kind": "code", "title": DEMO_CODE(), "code": challenge["code"]}
        return say(SHOWN(code=challenge["code"]), card=card)

    facts = {"shop": ports.policy.shop_name, "code": challenge["code"], "minutes": VALID_MINUTES}
    number = order["id"] if order else ""
    subject, body = (SUBJECT, BODY) if order else (SUBJECT_FOR_ALL, BODY_FOR_ALL)

    def send(key: str) -> None:
        assert ports.mail is not None
        heading, text = subject(order=number, **facts), body(order=number, **facts)
        ports.mail(orders[0]["email"], in_both(heading, " / "), in_both(text, "\n\n") + "\n")

    # An address with no orders gets no mail, and the reply does not tell which it is.
    if orders:
        ports.ledger.once(state["case"], f"code_{challenge['id']}", {"order": orders[0]["id"]}, send)
    if order:
        return say(SENT(email=order["email"], minutes=VALID_MINUTES))
    reply = SENT_AGAIN if "send_code" in state.get("completed_steps", []) else SENT_IF_KNOWN
    return say(reply(email=state["challenged"], minutes=VALID_MINUTES))


def in_both(text: Text, between: str) -> str:
    return f"{text['en']}{between}{text['zh']}"


def ask_code(state: Lookup) -> Update:
    return interrupt(CODE.question(state, WHICH_CODE(), choices=[SEND_AGAIN(), PERSON()]))


def check_code(state: Lookup, runtime: Runtime[Ports]) -> Update:
    ports, challenge, limit = runtime.context, state["challenge"], wrong_codes(state)
    assert challenge
    if ports.guesses.exhausted(limit):
        return finish("declined", TOO_MANY(), choices=[PERSON()])
    if state["code"] == RESEND:
        return {"code": None, "challenge": None}
    if ports.now() > challenge["expires"]:
        return {"code": None, "challenge": None, **say(EXPIRED())}
    if secrets.compare_digest(state["code"].encode(), challenge["code"].encode()):
        return {"code": None, "challenge": None, "verified": state["challenged"]}
    ports.guesses.count(f"{state['case']}:{state['consumed']}", list(limit))
    if ports.guesses.exhausted(limit):
        return finish("declined", TOO_MANY(), choices=[PERSON()])
    misses = state.get("misses", 0) + 1
    return {"code": None, "misses": misses, **say(WRONG() if misses % 2 else STILL_WRONG())}
