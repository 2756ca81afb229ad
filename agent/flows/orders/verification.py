"""Proof that the customer can read the order's email: a signed identity, or a one-time code."""

import secrets
from datetime import datetime, timedelta
from typing import TypedDict

from langgraph.graph import END
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON
from agent.flows.orders.lookup import Lookup
from agent.flows.state import Update, finish, say
from agent.flows.value import Value
from agent.ports import Ports
from agent.understanding.phrasing import fold, pattern
from agent.understanding.values import read_code
from agent.wording import Reply

VALID_MINUTES = 15
# In an hour, for one order, whoever asks.
CODES_PER_ORDER = 5
WRONG_CODES_PER_ORDER = 5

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
WRONG = Reply("That code isn't right.", zh="验证码不正确。")
EXPIRED = Reply("That code has expired.", zh="验证码已过期。")
TOO_MANY = Reply(
    "There have been too many codes for this order. To keep it safe, please try again in an hour.",
    zh="这个订单的验证次数太多了。为了安全，请一小时后再试。",
)
NO_MAIL = Reply(
    "I would have to email you a code to be sure that it's you, and I can't send email here. "
    "Our team can help.",
    zh="这项操作需要通过邮件验证身份，但我这里无法发送邮件。客服人员可以帮您处理。",
)

SEND_AGAIN = Reply("Send a new code", zh="重新发送验证码")

RESEND = "resend"
NEVER_CAME = pattern(
    r"\b(?:re-?send|send (?:it |the code )?again|(?:new|another) code)\b",
    r"\bno (?:code|e-?mail) (?:came|arrived|yet)\b",
    r"(?:n'?t|not|never) (?:get|got|received?) (?:it|(?:the|a|any) (?:code|e-?mail))\b",
    r"重新?发|再发|(?:没有?|未)收到(?:验证码|邮件|\W*$)|收不到",
)


class Challenge(TypedDict):
    id: str
    code: str
    expires: datetime


class Verifying(Lookup, total=False):
    code: str
    challenge: Challenge | None
    challenged: str  # the order that `challenge` was sent for
    verified: str  # the order that the customer may change


def read_code_or_resend(text: str) -> str | None:
    return read_code(text) or (RESEND if NEVER_CAME.search(fold(text)) else None)


CODE = Value(
    "code",
    "the six-digit code from the email",
    why=Reply(
        "An order number and an email can be guessed or overheard. The code shows that the mailbox is yours.",
        zh="订单号和邮箱可能被他人得知，验证码可以证明邮箱确实是您的。",
    ),
    depends_on=("order",),
    read=read_code_or_resend,
    called=("code", "验证码"),
)


def add_verification(graph: CaseGraph, *, after: str, then: str) -> None:
    def next_step(state: Verifying) -> str:
        if "outcome" in state:
            return END
        if is_verified(state):
            return then
        if not state.get("challenge") or state.get("challenged") != state["found"]["id"]:
            return "make_code"
        return "check_code" if state.get("code") else "ask_code"

    graph.add_steps(make_code, send_code, ask_code, check_code)
    for source in (after, "check_code"):
        graph.add_conditional_edges(source, next_step, ["make_code", "ask_code", "check_code", then, END])


def is_verified(state: Verifying) -> bool:
    order = state["found"]
    return state["customer"]["signed_email"] == order["email"].lower() or state.get("verified") == order["id"]


def make_code(state: Verifying, runtime: Runtime[Ports]) -> Update:
    """Saved before it is sent, so that a crash cannot mail one code and expect another."""
    ports, order = runtime.context, state["found"]
    if not order["demo"] and ports.mail is None:
        return finish("declined", NO_MAIL(), choices=[PERSON()])
    limits = {f"codes:{order['id']}": CODES_PER_ORDER, f"wrong codes:{order['id']}": WRONG_CODES_PER_ORDER}
    if ports.guesses.exhausted(limits):
        return finish("declined", TOO_MANY(), choices=[PERSON()])
    expires = ports.now() + timedelta(minutes=VALID_MINUTES)
    challenge = Challenge(id=state["consumed"], code=f"{secrets.randbelow(10**6):06}", expires=expires)
    return {"challenge": challenge, "challenged": order["id"], "code": None}


def send_code(state: Verifying, runtime: Runtime[Ports]) -> Update:
    ports, order, challenge = runtime.context, state["found"], state["challenge"]
    assert challenge
    ports.guesses.count(f"{state['case']}:{challenge['id']}", [f"codes:{order['id']}"])
    if order["demo"]:
        card = {"kind": "code", "title": DEMO_CODE(), "code": challenge["code"]}
        return say(SHOWN(code=challenge["code"]), card=card)

    def send(key: str) -> None:
        assert ports.mail is not None
        subject = SUBJECT(order=order["id"])
        body = BODY(
            order=order["id"], shop=ports.policy.shop_name, code=challenge["code"], minutes=VALID_MINUTES
        )
        ports.mail(order["email"], f"{subject['en']} / {subject['zh']}", f"{body['en']}\n\n{body['zh']}\n")

    ports.ledger.once(state["case"], f"code_{challenge['id']}", {"order": order["id"]}, send)
    return say(SENT(email=order["email"], minutes=VALID_MINUTES))


def ask_code(state: Verifying) -> Update:
    return interrupt(CODE.question(state, WHICH_CODE(), choices=[SEND_AGAIN()]))


def check_code(state: Verifying, runtime: Runtime[Ports]) -> Update:
    ports, number, challenge = runtime.context, state["found"]["id"], state["challenge"]
    assert challenge
    subject = f"wrong codes:{number}"
    if ports.guesses.exhausted({subject: WRONG_CODES_PER_ORDER}):
        return finish("declined", TOO_MANY(), choices=[PERSON()])
    if state["code"] == RESEND:
        return {"code": None, "challenge": None}
    if ports.now() > challenge["expires"]:
        return {"code": None, "challenge": None, **say(EXPIRED())}
    if secrets.compare_digest(state["code"].encode(), challenge["code"].encode()):
        return {"code": None, "challenge": None, "verified": number}
    ports.guesses.count(f"{state['case']}:{state['consumed']}", [subject])
    if ports.guesses.exhausted({subject: WRONG_CODES_PER_ORDER}):
        return finish("declined", TOO_MANY(), choices=[PERSON()])
    return {"code": None, **say(WRONG())}
