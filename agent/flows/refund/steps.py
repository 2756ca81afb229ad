"""A refund, in the order in which it happens. A step that asks does nothing else: it runs twice."""

from decimal import Decimal

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.effects import act, approved_by_policy, refused, unless_approved, with_note
from agent.flows.messages import TOTAL, Row, Signal, Terms, approval, confirmation, summary
from agent.flows.orders import returns
from agent.flows.orders.cards import line_of, order_card, units_name
from agent.flows.orders.items import ITEMS, WithItems, as_options, claims, known_items, unclaimed
from agent.flows.orders.payouts import about_refund
from agent.flows.refund import replies
from agent.flows.state import Update, finish, say
from agent.flows.value import Value
from agent.ports import Ports, shop
from agent.ports.ledger import Claim
from agent.understanding.values import read_reason, spot_reason
from agent.wording import Reply, Text, listing, money

UNREVIEWED_DAYS = 30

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


class Refund(WithItems, total=False):
    reason: str
    amount: Decimal
    needs_person: Text
    instructions: str
    refund: shop.Refund


def check_order(state: Refund, runtime: Runtime[Ports]) -> Update:
    order = state["found"]
    if declined := returns.unless_returnable(order, runtime.context):
        return declined
    if eligible := as_options(order, unclaimed(order, runtime.context)):
        return {"eligible": eligible}
    return finish("declined", returns.UNDER_WAY(order=order["id"]))


def choose_items(state: Refund) -> Update:
    question = ITEMS.question(state, replies.WHICH_ITEMS(), card=order_card(state["found"]))
    return known_items(state) or interrupt(question)


def give_reason(state: Refund) -> Update:
    choices = [reason() for reason in replies.USUAL_REASONS]
    return REASON.known(state) or interrupt(
        REASON.question(state, replies.WHAT_IS_THE_REASON(), choices=choices)
    )


def work_out_amount(state: Refund) -> Update:
    amount = sum((price(state["found"], units) for units in state["items"]), Decimal(0))
    return {"amount": amount} if amount else finish("declined", replies.NOTHING_PAID())


def confirm(state: Refund) -> Update:
    order, currency = state["found"], state["found"]["currency"]
    amount = money(state["amount"], currency)
    rows: list[Row] = [(units_name(order, u), money(price(order, u), currency)) for u in state["items"]]
    card = summary(
        replies.SUMMARY(order=order["id"]), [*rows, (replies.REASON(), state["reason"])], (TOTAL(), amount)
    )
    text = replies.SHALL_I(amount=amount, items=item_names(state), order=order["id"])
    return interrupt(confirmation(terms(state), text, card))


def check_policy(state: Refund, runtime: Runtime[Ports]) -> Update:
    """Once more on the order as it is now, since the customer may have taken days to confirm."""
    ports, case = runtime.context, state["case"]
    order = ports.shop.order(state["order"])
    if order is None:
        return refused("unknown_order")
    if declined := returns.unless_returnable(order, ports):
        return declined
    if not ports.ledger.reserve(case, claims(state["found"], state["items"])):
        return refused("already_returned")

    if returns.may_be_too_late(order, ports):
        return {"needs_person": returns.DELIVERY_UNKNOWN(days=ports.policy.return_days)}
    # The allowance is claimed, not just read, so that refunds split or sent at once cannot overdraw it.
    limit, currency = ports.policy.refund_auto_limit, order["currency"]
    allowance = Claim(f"unreviewed:{state['email']}:{currency}", state["amount"], limit, UNREVIEWED_DAYS)
    if ports.ledger.reserve(case, [allowance]):
        return approved_by_policy(terms(state))
    return {"needs_person": replies.ABOVE_LIMIT(limit=money(limit, currency))}


def await_approval(state: Refund) -> Update:
    if state.get("approval"):
        return {}
    facts = [(replies.ITEMS(), item_names(state)), (replies.REASON(), state["reason"])]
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
    text = replies.SEND_IT_BACK(items=item_names(state), instructions=state["instructions"], amount=amount)
    return interrupt(
        Signal(kind="signal", name="parcel_received", label=replies.PARCEL_RECEIVED(), text=text)
    )


def issue_refund(state: Refund, runtime: Runtime[Ports]) -> Update:
    def pay_back(key: str) -> shop.Refund:
        return runtime.context.shop.refund(
            key, state["found"]["id"], state["items"], approved_amount(state), state["reason"]
        )

    try:
        return {"refund": act(state, runtime.context, "refund", terms(state), pay_back)}
    except shop.Refused as refusal:
        return refused(refusal.reason)


def report(state: Refund) -> Update:
    return finish("done", about_refund(state["found"]["id"], state["refund"]))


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


def price(order: shop.Order, units: shop.Units) -> Decimal:
    return shop.paid_for(line_of(order, units), units["quantity"], order["currency"])


def item_names(state: Refund) -> Text:
    return listing(units_name(state["found"], units) for units in state["items"])
