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
from agent.ports.shop import refund_for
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
    if wish == "refuse":
        return finish("done", replies.ONCE_REFUSED(order=order["id"]))
    # No return can begin while the records say that it is on its way, and a gift has no price to pay back.
    if wish in ("team", "arrived") or (wish == "refund" and not refund_for(order, state["items"])):
        return to_team(state)
    if wish == "refund" and situation == "unsent":
        return pass_on(state, "refund", triaged="", early={"items": ""})
    if wish == "refund" and situation in RETURNABLE and order["status"] == "delivered":
        words = state.get("problem") or state["account"]
        reason = spot_reason(words) or words
        return pass_on(state, "refund", triaged=reason, items=state["items"], reason=reason)
    if wish == "wait" and wish in possible:
        days = GRACE_DAYS
        if situation != "not_received" and not is_overdue(order, ports):
            days = (due_on(order, ports) - ports.now().date()).days + 1
        return {"remedies": possible, "wake_at": ports.now() + timedelta(days=days)}
    if wish in possible:
        # Whoever asked to cancel has yet to hear why this is a claim.
        is_news = state.get("goal") and not state.get("remedies")
        return {"remedies": possible, **(say(finding(state, ports)) if is_news else {})}
    why_not, told = why_not_possible(state), f"no {wish} for {order['id']}"
    if wish and told in (state.get("told"), in_focus(state, "told")):
        return to_team(state, replies.CANNOT_MYSELF())

    # Whoever has read the finding is told only what is new.
    is_known = state.get("remedies") or (state.get("waited") and situation == "not_received")
    news = [*([] if is_known else [finding(state, ports)]), *([why_not] if why_not else [])]
    return {
        "remedy": None,
        "remedies": [*possible, *(["arrived"] if state.get("waited") and situation != "unsent" else [])],
        "told": told if wish else "",
        **(say(sentences(*news)) if news else {}),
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


def finding(state: Problem, ports: Ports) -> Text:
    order = state["found"]
    facts = {"order": order["id"], "outlook": outlook(order, ports), "items": item_names(state)}
    text = replies.FINDINGS[state["situation"]](**facts)
    is_tracked = order["tracking"] and state["situation"] in ("late", "on_its_way") and not state.get("goal")
    return sentences(text, replies.TRACKING(tracking=order["tracking"])) if is_tracked else text


def choose_remedy(state: Problem) -> Update:
    names = [replies.REMEDIES[name][1]() for name in state["remedies"] if name != "arrived"]
    question = replies.HAS_IT_COME if "arrived" in state["remedies"] else replies.WHAT_NOW
    return interrupt(REMEDY.question(state, question(remedies=listing(names, "or"))))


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
            return pass_on(state, ROUTES[goal]["delivered"], text, triaged="")
        text = sentences(text, replies.TELL_ME_IF_NOT())
        return {"found": order, **finish("done", text, choices=next_steps(order))}
    if has_moved and order["status"] == "shipped":
        text = replies.NOW_SHIPPED(order=number, outlook=outlook(order, ports))
        return {"found": order, **finish("done", text)}
    asked_anew = {"remedy": None, "remedies": None, "items": None, "told": ""}
    return {"found": order, "waited": True, **asked_anew, **say(replies.STILL_NOT_HERE(order=number))}
