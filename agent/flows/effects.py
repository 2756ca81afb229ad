"""The one way in which a flow changes the world."""

from collections.abc import Callable
from typing import TypeVar

from agent.flows.messages import PERSON, Decision, Terms
from agent.flows.state import CaseState, Update, finish, hand_over
from agent.ports import Ports
from agent.ports.shop import Refusal
from agent.wording import Reply, Text, sentences

T = TypeVar("T")

REJECTED = Reply("I'm sorry: our team did not approve this request.", zh="很抱歉，客服人员没有批准这个申请。")
THEIR_NOTE = Reply("Their note: {note}", zh="客服备注：{note}")
NOTHING_DONE = Reply("Nothing has been changed.", zh="没有做任何更改。")
BY_HAND = Reply(
    "I can't do this one myself, so I've passed it to our team. They will answer you here.",
    zh="这项操作我无法直接办理，已转交客服人员，他们会在这里回复您。",
)
LACKING = Reply(
    "The shop's system has no operation for what the customer confirmed. Please do it by hand.",
    zh="店铺系统不支持顾客已确认的这项操作，请人工办理。",
)
ALL_ARE_REVIEWED = Reply(
    "For now every change to an order needs a person. The owner can lift that under Set-up.",
    zh="目前所有订单操作都需要人工审批，店主可以在“初始设置”中取消这一限制。",
)
REFUSALS: dict[Refusal, Reply] = {
    "unknown_order": Reply("I can no longer find that order.", zh="我现在找不到这个订单了。"),
    "wrong_status": Reply(
        "The order's status has changed since you asked, so I can't do this any more.",
        zh="订单状态已经变化，无法继续办理。",
    ),
    "already_returned": Reply(
        "Another request has already refunded or exchanged those items, or is about to.",
        zh="这些商品已经在另一个申请中退换，或正在办理。",
    ),
    "out_of_stock": Reply("That variant has just sold out.", zh="这个款式刚刚售罄。"),
    "amount_changed": Reply(
        "The amount has changed since you confirmed it. Please ask again for the new one.",
        zh="金额在您确认之后发生了变化，请重新申请。",
    ),
}


class NotAuthorised(Exception):
    """A step reached an effect that nobody agreed to: a fault in the flow's edges."""


def act(state: CaseState, ports: Ports, name: str, terms: Terms, effect: Callable[[str], T]) -> T:
    """Run `effect(key)` once, if these very terms were confirmed and approved.

    It does not trust the edges that led here: a renamed node can make LangGraph skip a question.
    """
    if state.get("confirm") != terms:
        raise NotAuthorised(f"The customer has not confirmed the terms of {name}")
    decision = state.get("approval")
    if not decision or not decision["approved"] or decision["terms"] != terms:
        raise NotAuthorised(f"Neither policy nor an operator has approved the terms of {name}")
    facts = terms if decision["amount"] is None else {**terms, "amount": decision["amount"]}
    return ports.ledger.once(state["case"], name, facts, effect)


def approved_by_policy(terms: Terms) -> Update:
    return {"approval": Decision(approved=True, terms=terms, amount=None, note="")}


def with_note(text: Text, state: CaseState) -> Text:
    decision = state.get("approval")
    return sentences(text, THEIR_NOTE(note=decision["note"])) if decision and decision["note"] else text


def unless_approved(state: CaseState) -> Update:
    """The end of a rejected case, or nothing."""
    decision = state.get("approval")
    if decision and decision["approved"]:
        return {}
    return finish("rejected", with_note(REJECTED(), state), choices=[PERSON()])


def refused(reason: Refusal) -> Update:
    if reason == "unsupported":
        return hand_over(BY_HAND(), LACKING())
    return finish("declined", sentences(REFUSALS[reason](), NOTHING_DONE()), choices=[PERSON()])
