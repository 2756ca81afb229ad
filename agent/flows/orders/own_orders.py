"""Choosing among the orders that are known to be the customer's, without their numbers."""

from typing import Any

from langgraph.runtime import Runtime

from agent.emails import canonical_email, same_email
from agent.flows.orders.cards import ORDER_TITLE, STATUS
from agent.flows.orders.descriptions import (
    described,
    is_description,
    is_not_about,
    likeliest,
    speaks_of_another,
    speaks_of_several,
)
from agent.flows.orders.state import Listed, Lookup, email_at_hand, in_focus, mailboxes, owns
from agent.flows.state import Update, say
from agent.flows.value import Option
from agent.ports import Ports
from agent.ports.shop import Order, is_item
from agent.understanding.choices import pick
from agent.understanding.patterns import fold, pattern
from agent.understanding.values import spot_order
from agent.wording import Reply, day

MAX_NAMES = 10  # of an order's items

OWN_ORDER = Reply("{status} · {placed} · {items}", zh="{status} · {placed} · {items}")
NONE_FITS = Reply("I don't see an order of yours like that.", zh="您的订单里没有找到这样的一单。")
ONE_AT_A_TIME = Reply(
    "I'll take them one at a time, starting with order {order}. After that, ask me for the next order.",
    zh="我们一单一单来，先处理订单 {order}。办完后请告诉我接着处理下一个订单。",
)

# In `order`, it marks words that `list_orders` has yet to turn into a number.
DESCRIBED = "described: "
_AN_ORDER = pattern(r"\b(?:order|purchase|parcel|package|one with|one from)\b|订单|那一?单|包裹")
_NO_NUMBER = pattern(
    r"(?:n'?t|\bnot|\bno|\blost|\bforg[eo]t)\b[a-z ]{0,20}\border (?:number|no|id|#)",
    r"(?:没有?|不知道|不记得|忘了?|找不到).{0,3}单号|单号.{0,3}(?:忘|没|找不到|不记得|不知道)",
)


def choose_order(text: str, state: Any) -> str | None:
    if number := spot_order(text):
        return number
    listed, current = state.get("listed", []), state.get("order")
    if current and not _AN_ORDER.search(fold(text)):
        return None  # "the mug" is an item of this order, though another has one too
    asked = state["asked"] and not current
    fits = described(text, listed, state["listed_on"], asked=asked) if listed else None
    offered = [option for option in state.get("own_orders", []) if not option.get("hidden")]
    if current:
        return fits[0] if fits and len(fits) == 1 and current not in fits else None
    if asked and offered and speaks_of_several(text, asked=True):
        return DESCRIBED + text
    if fits is None and (picked := pick(text, offered, several=False, asked=asked)):
        return picked[0]["id"]
    if fits and len(shown := [option["id"] for option in offered if option["id"] in fits] or fits) == 1:
        return shown[0]
    return DESCRIBED + text if fits or (asked and is_description(text)) else None


def owner(state: Lookup) -> str:
    """The email whose orders may be listed, or none."""
    email = email_at_hand(state)
    return email if email and owns(state, email) else next(iter(mailboxes(state)), "")


def list_orders(state: Lookup, runtime: Runtime[Ports]) -> Update:
    """Work out which order is meant, from the customer's words and the focus, or else what to offer."""
    ports, email, request = runtime.context, owner(state), state.get("request", "")
    answer = (state.get("order") or "").removeprefix(DESCRIBED)
    description = answer or state.get("description") or state.get("early", {}).get("order")
    is_first_look = "order" not in state and "own_orders" not in state
    orders = ports.shop.orders_of(email) if email else proved_orders(state, ports)
    listed, today = [as_listed(order) for order in orders], ports.now().date()
    fits = described(description or "", listed, today, asked=bool(answer or state.get("description")))
    fits = described(request, listed, today, asked=False) if fits is None and not answer else fits

    update: Update = {"own_orders": [], "listed_for": email, "listed_on": today, "order": None}
    if email:
        options = [
            as_option(order, hidden=bool(fits) and order["id"] not in (fits or [])) for order in listed
        ]
        update |= {"listed": listed, "own_orders": sorted(options, key=lambda option: "hidden" in option)}
    if answer:
        update |= {"description": answer, "by_code": True}
    if "own_orders" not in state:
        # With no mail server, whoever gives their email first is still asked for the number.
        update["email_stands_in"] = not state.get("email") and ports.mail is not None
        update["by_code"] = update.get("by_code", False) or bool(_NO_NUMBER.search(fold(request)))

    spoken_of, another = in_focus(state, "order"), speaks_of_another(request)
    if last := next((order for order in listed if spoken_of and order["id"] == spoken_of["id"]), None):
        if not (fits and email) and is_not_about(last, request, ports.shop, knows_all=bool(email)):
            another = True
        if fits and last["status"] == "cancelled":
            fits = likeliest(request, [order for order in listed if order["id"] in fits])
    several = bool(email) and speaks_of_several(answer or request, asked=bool(answer))
    another = another and not (several and answer)
    goes_on = (
        is_first_look and spoken_of and not (another or several) and (fits is None or spoken_of["id"] in fits)
    )
    if goes_on and state.get("email", spoken_of["email"]) == spoken_of["email"]:
        return update | {"order": spoken_of["id"], "email": spoken_of["email"]}
    left = [order["id"] for order in listed if email] if fits is None else fits
    left = [number for number in left if not (another and spoken_of and number == spoken_of["id"])]
    if several and answer and fits is None:
        left = [option["id"] for option in state.get("own_orders", []) if not option.get("hidden")] or left
    if another or several:
        left = likeliest(request, [order for order in listed if order["id"] in left])
    is_going_back = "order" in state and "own_orders" not in state and not answer
    if (len(left) == 1 or (left and several)) and not is_going_back:
        update |= say(ONE_AT_A_TIME(order=left[0])) if len(left) > 1 else {}
        its_email = next(order["email"] for order in orders if order["id"] == left[0])
        return update | {"order": left[0], "email": canonical_email(its_email)}
    return update | (say(NONE_FITS()) if email and listed and fits == [] else {})


def proved_orders(state: Lookup, ports: Ports) -> list[Order]:
    """The last few that were named with their email in this conversation."""
    found = [(ports.shop.order(proof["order"]), proof) for proof in state["customer"]["proofs"][-3:]]
    orders = [order for order, proof in found if order and same_email(order["email"], proof["email"])]
    return sorted(orders, key=lambda order: order["placed_on"], reverse=True)


def as_listed(order: Order) -> Listed:
    names = list(dict.fromkeys(line["name"] for line in order["lines"] if is_item(line)))
    return Listed(
        id=order["id"], status=order["status"], placed_on=order["placed_on"], names=names[:MAX_NAMES]
    )


def as_option(order: Listed, *, hidden: bool) -> Option:
    detail = OWN_ORDER(
        status=STATUS[order["status"]](), placed=day(order["placed_on"]), items=", ".join(order["names"][:3])
    )
    option = Option(id=order["id"], label=ORDER_TITLE(order=order["id"]), detail=detail, words=order["names"])
    return option | {"hidden": True} if hidden else option
