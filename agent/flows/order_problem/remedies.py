"""Choosing what to do about a problem, and the remedy of waiting for a parcel."""

from datetime import timedelta

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.effects import refused
from agent.flows.messages import until
from agent.flows.order_problem import replies
from agent.flows.order_problem.state import REMEDY, Problem
from agent.flows.order_problem.triage import to_team
from agent.flows.orders.buttons import next_steps
from agent.flows.orders.cards import line_of
from agent.flows.orders.deadlines import due_on, is_overdue, outlook
from agent.flows.orders.declarations import MAX_FAMILIES
from agent.flows.orders.holds import unclaimed
from agent.flows.orders.items import item_names
from agent.flows.orders.routes import ROUTES, pass_on
from agent.flows.orders.state import in_focus
from agent.flows.state import Update, finish, say
from agent.ports import Ports
from agent.understanding.values import spot_reason
from agent.wording import Text, day, listing, sentences

GRACE_DAYS = 2  # to wait for a parcel that is already overdue

POSSIBLE = {
    "unsent": ["wait", "refund", "team"],
    "on_its_way": ["wait", "team"],
    "late": ["refund", "replacement", "wait", "team"],
    "not_received": ["refund", "replacement", "wait", "team"],
    "missing": ["refund", "replacement", "team"],
    "wrong": ["refund", "replacement", "team"],
    "damaged": ["refund", "replacement", "team"],
}
RETURNABLE = ("wrong", "damaged")


def weigh_remedies(state: Problem, runtime: Runtime[Ports]) -> Update:
    """Follow the customer's wish if it is possible. Else say why not; if they insist, the team decides."""
    ports, order, situation = runtime.context, state["found"], state["situation"]
    wish = state.get("remedy")
    possible = [name for name in POSSIBLE[situation] if name != "replacement" or is_in_stock(state, ports)]
    if wish == "arrived" and not state.get("goal"):
        return finish("done", replies.GLAD())
    if wish in ("team", "arrived"):  # no return can begin while the records say that it is on its way
        return to_team(state)
    if wish == "refund" and situation == "unsent":
        return pass_on(state, "refund", triaged=True, early={"items": ""})
    if wish == "refund" and situation in RETURNABLE and order["status"] == "delivered":
        words = state.get("problem") or state["account"]
        reason = spot_reason(words) or words
        return pass_on(state, "refund", triaged=True, items=state["items"], reason=reason)
    if wish == "wait" and wish in possible:
        days = GRACE_DAYS
        if situation != "not_received" and not is_overdue(order, ports):
            days = (due_on(order, ports) - ports.now().date()).days + 1
        return {"remedies": possible, "wake_at": ports.now() + timedelta(days=days)}
    if wish in possible:
        # Whoever asked to cancel has yet to hear why this is a claim.
        is_news = state.get("goal") and not state.get("remedies")
        return {"remedies": possible, **(say(finding(state, ports)) if is_news else {})}
    if wish and (state.get("told_why_not") or in_focus(state, "told") == why_not_told(state)):
        return to_team(state, replies.CANNOT_MYSELF())

    why_not = why_not_possible(state)
    # Whoever has just read the finding is told only what is new.
    is_known = state.get("remedies") if why_not else state.get("waited") and situation == "not_received"
    found = [] if is_known else [finding(state, ports)]
    return {
        "remedy": None,
        "remedies": [*possible, *(["arrived"] if state.get("waited") and situation != "unsent" else [])],
        "finding": sentences(*found, *([why_not] if why_not else [])),
        "told_why_not": bool(wish),
    }


def is_in_stock(state: Problem, ports: Ports) -> bool:
    """As far as the catalogue knows."""
    wanted = {line_of(state["found"], u)["sku"]: u["quantity"] for u in state["items"][:MAX_FAMILIES]}
    known = (
        product for sku in wanted if sku for product in ports.shop.variants(sku) if product["sku"] == sku
    )
    return all(product["stock"] >= wanted[product["sku"]] for product in known)


def why_not_possible(state: Problem) -> Text | None:
    wish, situation = state.get("remedy"), state["situation"]
    if wish == "refund":
        return replies.CANNOT_STOP_IT()
    if wish == "replacement":
        return replies.SOLD_OUT() if wish in POSSIBLE[situation] else replies.NOT_LOST_YET()
    return replies.EXCHANGE_LATER() if state.get("goal") == "another_variant" else None


def why_not_told(state: Problem) -> str:
    return f"why not, for {state['found']['id']}"


def finding(state: Problem, ports: Ports) -> Text:
    order = state["found"]
    facts = {"order": order["id"], "outlook": outlook(order, ports), "items": item_names(state)}
    text = replies.FINDINGS[state["situation"]](**facts)
    is_tracked = order["tracking"] and order["status"] == "shipped" and not state.get("goal")
    return sentences(text, replies.TRACKING(tracking=order["tracking"])) if is_tracked else text


def choose_remedy(state: Problem) -> Update:
    names = [replies.REMEDIES[name][1]() for name in state["remedies"] if name != "arrived"]
    question = replies.HAS_IT_COME if "arrived" in state["remedies"] else replies.WHAT_NOW
    asked = question(remedies=listing(names, "or"))
    text = sentences(state["finding"], asked) if state["finding"]["en"] else asked
    return interrupt(REMEDY.question(state, text))


def wait(state: Problem) -> Update:
    text = replies.I_WILL_LOOK(order=state["found"]["id"], day=day(state["wake_at"].date()))
    return interrupt(until(state["wake_at"], text))


def look_again(state: Problem, runtime: Runtime[Ports]) -> Update:
    ports, before = runtime.context, state["found"]
    if (order := ports.shop.order(before["id"])) is None:
        return refused("unknown_order")
    number, has_moved = order["id"], order["status"] != before["status"]
    if order["status"] != "cancelled" and not any(units > 0 for units in unclaimed(order, ports).values()):
        return finish("done", replies.SETTLED(order=number))
    if has_moved and order["status"] == "delivered":
        text = replies.NOW_DELIVERED(order=number)
        if goal := state.get("goal"):
            return pass_on(state, ROUTES[goal]["delivered"], text, triaged=True)
        text = sentences(text, replies.TELL_ME_IF_NOT())
        return {"found": order, **finish("done", text, choices=next_steps(order))}
    if has_moved and order["status"] == "shipped":
        text = replies.NOW_SHIPPED(order=number, outlook=outlook(order, ports))
        return {"found": order, **finish("done", text)}
    asked_anew = {"remedy": None, "remedies": None, "items": None, "told_why_not": False}
    return {"found": order, "waited": True, **asked_anew, **say(replies.STILL_NOT_HERE(order=number))}
