"""A refund, in the order in which it happens. A step that asks does nothing else: it runs twice."""

from decimal import Decimal
from typing import Any

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.effects import act, refused, unless_approved, with_note
from agent.flows.messages import PERSON, TOTAL, Row, Terms, approval, confirmation, summary
from agent.flows.orders import declarations, returns
from agent.flows.orders.agreed import refund_units
from agent.flows.orders.cards import line_of, order_card, units_name
from agent.flows.orders.complaints import is_unwanted, problem_in
from agent.flows.orders.holds import quote
from agent.flows.orders.items import ITEMS, item_names, known_items
from agent.flows.orders.payouts import about_refund
from agent.flows.orders.routes import complaint_so_far, pass_on, route
from agent.flows.orders.state import in_focus
from agent.flows.refund import replies
from agent.flows.state import Update, finish, say
from agent.flows.value import Value
from agent.focus import Topic
from agent.ports import Ports, shop
from agent.understanding.patterns import fold, pattern
from agent.understanding.values import read_reason, spot_reason
from agent.wording import Reply, Text, money

_NO_NEED = pattern(r"\bneed(?:ed)?\b|\bmy mind\b|不需要|不想要|用不[上着]")

REASON = Value(
    "reason",
    "why the customer wants a refund",
    why=Reply(
        "Our team reads the reason when it reviews a refund. A few words are enough.",
        zh="客服人员审核退款时会参考原因，简单写几个字就可以。",
    ),
    read=read_reason,
    spot=spot_reason,
    called=("reason", "原因", "理由"),
)


class Refund(returns.Return, total=False):
    reason: str
    amount: Decimal
    refund: shop.Refund
    whole: bool  # they asked to cancel, which means everything
    triaged: str  # `order_problem` has weighed what was said so far, and found this reason, if any


def check_order(state: Refund, runtime: Runtime[Ports]) -> Update:
    earlier = complaint_so_far(state)
    words = [state.get("reason"), state.get("request")]
    # A new reason is the one that counts, whatever was said before.
    words += [] if state.get("reason") else [earlier]
    unweighed = [] if "triaged" in state else words
    if elsewhere := unless_goods_came(state, runtime.context, unweighed) or route("refund", state):
        return elsewhere
    update = returns.check_order(state, runtime)
    if "eligible" in update and state.get("whole") and "items" not in state:
        update["items"] = [
            shop.Units(id=line["id"], quantity=line["quantity"]) for line in update["eligible"]
        ]
    request = state.get("request", "")
    tells_why = problem_in(request) or (is_a_story(request) and is_unwanted(request, runtime.context.encoder))
    if "reason" not in state and (reason := request if tells_why else earlier):
        update["reason"] = spot_reason(reason) or reason
    elif "reason" not in state and (before := in_focus(state, "reason")):
        update["reason"] = before
    return update


def is_a_story(words: str) -> bool:
    return len(words) > (100 if words.isascii() else 30)


def unless_goods_came(state: Refund, ports: Ports, said: list[str | None], **known: Any) -> Update:
    """What never came cannot be returned, so it is a claim, which no limit lets past an operator."""
    for words in filter(None, said):
        if words == state.get("triaged"):
            break
        kind = problem_in(words, ports.encoder)
        is_cancellation = kind == "not_here" and state["found"]["status"] != "delivered"
        if kind in ("not_here", "missing", "charge") and not is_cancellation:
            return pass_on(state, "order_problem", problem=words, remedy="refund", **known)
        if kind:
            break
    return {}


def choose_items(state: Refund) -> Update:
    return known_items(state) or interrupt(
        ITEMS.question(state, replies.WHICH_ITEMS(), card=order_card(state["found"]))
    )


def give_reason(state: Refund) -> Update:
    choices = [reason() for reason in replies.USUAL_REASONS]
    return REASON.known(state) or interrupt(
        REASON.question(state, replies.WHAT_IS_THE_REASON(), choices=choices)
    )


def work_out_amount(state: Refund, runtime: Runtime[Ports]) -> Update:
    if claim := unless_goods_came(state, runtime.context, [state["reason"]], items=state["items"]):
        return claim
    amount = quote(state["found"], state["items"], runtime.context)
    return {"amount": amount} if amount else finish("declined", replies.NOTHING_PAID(), choices=[PERSON()])


def confirm(state: Refund) -> Update:
    order, currency = state["found"], state["found"]["currency"]
    amount = money(state["amount"], currency)
    rows: list[Row] = [(units_name(order, units), money(part, currency)) for units, part in parts(state)]
    card = summary(
        replies.SUMMARY(order=order["id"]), [*rows, (replies.REASON(), state["reason"])], (TOTAL(), amount)
    )
    text = replies.SHALL_I(amount=amount, items=item_names(state), order=order["id"])
    return interrupt(confirmation(terms(state), text, card))


def check_policy(state: Refund, runtime: Runtime[Ports]) -> Update:
    return returns.authorise(state, runtime.context, terms(state), payout=state["amount"])


def await_approval(state: Refund) -> Update:
    if state.get("approval"):
        return {}
    facts: list[Row] = [(replies.ITEMS(), item_names(state)), (replies.REASON(), state["reason"])]
    return interrupt(approval(terms(state), state["needs_person"], facts, lowerable=True))


def follow_decision(state: Refund, runtime: Runtime[Ports]) -> Update:
    if rejected := unless_approved(state):
        return rejected
    update: Update = {"instructions": runtime.context.policy.return_instructions}
    currency, approved = state["found"]["currency"], approved_amount(state)
    if approved < state["amount"]:
        lowered = replies.LOWERED(approved=money(approved, currency), asked=money(state["amount"], currency))
        return update | say(with_note(lowered, state))
    if state["approval"] and state["approval"]["note"]:
        return update | say(with_note(replies.APPROVED(), state))
    return update


def await_parcel(state: Refund) -> Update:
    if not state["instructions"]:
        return {}
    amount = money(approved_amount(state), state["found"]["currency"])
    return interrupt(returns.parcel(state, replies.REFUND_FOLLOWS(amount=amount)))


def issue_refund(state: Refund, runtime: Runtime[Ports]) -> Update:
    def pay_back(key: str) -> shop.Refund:
        return refund_units(
            runtime.context.shop, key, state["found"], state["items"], approved_amount(state), state["reason"]
        )

    try:
        return {"refund": act(state, runtime.context, "refund", terms(state), pay_back)}
    except shop.Refused as refusal:
        return refused(refusal.reason)


def report(state: Refund) -> Update:
    return finish("done", about_refund(state["found"]["id"], state["refund"]))


def focus(state: Refund) -> dict[str, Topic | None]:
    if state.get("confirm"):
        # "I don't need it" holds for the next return too, and a fault does not.
        is_general = _NO_NEED.search(fold(state["reason"])) and not problem_in(state["reason"])
        return {"complaint": None, "reason": Topic(value=state["reason"], words=[]) if is_general else None}
    return declarations.complaint(state["reason"]) if state.get("reason") else {}


def how_much(state: Refund, ports: Ports) -> Text | None:
    if state.get("refund") or not state.get("items") or not state.get("found"):
        return declarations.amount_refunded(state, ports)
    amount = (
        approved_amount(state) if state.get("approval") else shop.refund_for(state["found"], state["items"])
    )
    return replies.WOULD_GET(amount=money(amount, state["found"]["currency"]), items=item_names(state))


def how_long(state: Refund, ports: Ports) -> Text | None:
    """How long the bank takes is for the articles to say."""
    return declarations.TEAM_DECIDES() if state.get("needs_person") and not state.get("approval") else None


def terms(state: Refund) -> Terms:
    order = state["found"]
    return {
        "order": order["id"],
        "items": state["items"],
        "amount": state["amount"],
        "currency": order["currency"],
    }


def approved_amount(state: Refund) -> Decimal:
    lowered = state["approval"]["amount"] if state["approval"] else None
    return state["amount"] if lowered is None else min(lowered, state["amount"])


def parts(state: Refund) -> list[tuple[shop.Units, Decimal]]:
    """The amount by item. The last takes what is left, so that the rows add up to the total."""
    order, left, rows = state["found"], state["amount"], []
    for units in state["items"][:-1]:
        part = min(shop.paid_for(line_of(order, units), units["quantity"], order["currency"]), left)
        rows.append((units, part))
        left -= part
    return [*rows, (state["items"][-1], left)]
