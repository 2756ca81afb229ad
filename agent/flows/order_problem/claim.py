"""Money or goods for something that the records say was sent. An operator always decides."""

from decimal import Decimal

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.effects import act, refused, unless_approved, with_note
from agent.flows.messages import TOTAL, Row, Terms, approval, confirmation, summary
from agent.flows.order_problem import replies
from agent.flows.order_problem.remedies import RETURNABLE
from agent.flows.order_problem.state import Problem
from agent.flows.orders import returns
from agent.flows.orders.agreed import on_same_units
from agent.flows.orders.cards import ORDER_TITLE, STATUS, TRACKING
from agent.flows.orders.holds import hold
from agent.flows.orders.items import CHOOSE_ITEMS, item_names
from agent.flows.orders.payouts import about_refund
from agent.flows.state import Update, finish
from agent.ports import Ports
from agent.ports.shop import Refund, Refused, optional, refund_for
from agent.wording import money, sentences


def confirm(state: Problem) -> Update:
    order, is_refund = state["found"], state["remedy"] == "refund"
    total = money(amount(state), order["currency"])
    text = replies.SHALL_I[state["remedy"]](amount=total, items=item_names(state), order=order["id"])
    card = summary(replies.CLAIM(order=order["id"]), rows(state), (TOTAL(), total) if is_refund else None)
    return interrupt(confirmation(terms(state), text, card))


def reserve_items(state: Problem, runtime: Runtime[Ports]) -> Update:
    ports = runtime.context
    order = ports.shop.order(state["order"])
    if declined := hold(state, order, ports) if order else refused("unknown_order"):
        return declined
    return {"instructions": ports.policy.return_instructions if state["situation"] in RETURNABLE else ""}


def await_approval(state: Problem) -> Update:
    order = state["found"]
    facts: list[Row] = [
        *rows(state),
        (replies.THEIR_WORDS(), state["account"]),
        (ORDER_TITLE(order=order["id"]), STATUS[order["status"]]()),
        *([(TRACKING(), order["tracking"])] if order["tracking"] else []),
    ]
    is_refund = state["remedy"] == "refund"
    return interrupt(approval(terms(state), replies.ONLY_THEIR_WORD(), facts, lowerable=is_refund))


def follow_decision(state: Problem) -> Update:
    return unless_approved(state)


def await_parcel(state: Problem) -> Update:
    return interrupt(returns.parcel(state, replies.RETURN_FIRST())) if state["instructions"] else {}


def put_right(state: Problem, runtime: Runtime[Ports]) -> Update:
    ports, number, items = runtime.context, state["found"]["id"], state["items"]
    shop, reason = optional(ports.shop), f"{replies.SITUATIONS[state['situation']].en}: {state['account']}"
    lowered = state["approval"]["amount"] if state["approval"] else None
    paid = amount(state) if lowered is None else min(lowered, amount(state))

    def pay_back(key: str) -> Refund:
        return on_same_units(shop, shop.compensate, key, state["found"], items, paid, reason)

    try:
        if state["remedy"] == "replacement":
            act(
                state,
                ports,
                "replacement",
                terms(state),
                lambda key: on_same_units(shop, shop.replace, key, state["found"], items, reason),
            )
            return finish("done", with_note(replies.REPLACED(items=item_names(state)), state))
        refund = act(state, ports, "refund", terms(state), pay_back)
    except Refused as refusal:
        return refused(refusal.reason)
    text = sentences(*([replies.LOWERED()] if paid < amount(state) else []), about_refund(number, refund))
    return {"refund": refund, **finish("done", with_note(text, state))}


def amount(state: Problem) -> Decimal:
    """A parcel that never came was not worth its postage either."""
    return refund_for(state["found"], state["items"], shipping=state["situation"] in ("late", "not_received"))


def terms(state: Problem) -> Terms:
    order = state["found"]
    paid = {"amount": amount(state), "currency": order["currency"]} if state["remedy"] == "refund" else {}
    return {"order": order["id"], "items": state["items"], "remedy": state["remedy"], **paid}


def rows(state: Problem) -> list[Row]:
    return [
        (replies.PROBLEM(), replies.SITUATIONS[state["situation"]]()),
        (CHOOSE_ITEMS(), item_names(state)),
        (replies.REMEDY(), replies.REMEDIES[state["remedy"]][0]()),
    ]
