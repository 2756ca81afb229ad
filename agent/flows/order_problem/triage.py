"""Finding out what happened, and to which items."""

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.order_problem import replies
from agent.flows.order_problem.state import PROBLEM, Problem, button_pressed, problem_options
from agent.flows.orders import returns
from agent.flows.orders.buttons import next_steps
from agent.flows.orders.complaints import problem_in, wish_in
from agent.flows.orders.deadlines import is_overdue
from agent.flows.orders.holds import unclaimed
from agent.flows.orders.items import ITEMS, choosable, known_items
from agent.flows.orders.routes import all_units, complaint_so_far, items_named, pass_on, words_for_items
from agent.flows.state import Update, finish, hand_over
from agent.flows.value import MAX_FREE_TEXT
from agent.ports import Ports
from agent.ports.shop import Order, Units, order_total
from agent.understanding.phrasing import fold, pattern
from agent.wording import Text, money, sentences

MAX_UNREAD = 2
IN_THE_PARCEL = ("missing", "wrong", "damaged")
_WHAT_DID_COME = pattern(r"\b(?:only|just|got|received|came|arrived|except|but)\b|只|收到了|除了")


def read_problem(state: Problem, runtime: Runtime[Ports]) -> Update:
    """From whatever the customer has said, the latest first."""
    if state.get("kind"):
        return {}
    encoder, answer = runtime.context.encoder, state.get("problem")
    opening = [state.get("early", {}).get("problem"), state.get("request"), state.get("reason")]
    said = list(dict.fromkeys(filter(None, [answer, *opening, complaint_so_far(state)])))
    told = [state.get("account", ""), *reversed(said)]
    account = " / ".join(words for n, words in enumerate(told) if words and words not in " / ".join(told[:n]))
    update: Update = {"account": account[-MAX_FREE_TEXT:]}

    wishes = (wish_in(words, encoder) for words in said)
    if not state.get("remedy") and (
        wish := next((w for w in wishes if w in ("refund", "replacement")), None)
    ):
        update["remedy"] = wish
    if state.get("goal") and not state.get("remedy"):
        update["remedy"] = "refund" if state["goal"] == "money_back" else None

    if answer and (pressed := button_pressed(answer, problem_options(state))):
        return update | {"kind": pressed["id"]}
    for words in said:
        if kind := problem_in(words, encoder):
            return update | {"kind": kind, "problem": words}
    unread = state.get("unread", 0) + ("ask_problem" in state.get("completed_steps", []))
    if state.get("goal") or unread >= MAX_UNREAD:
        return update | {"kind": "not_here" if state.get("goal") else "other"}
    return update | {"problem": None, "unread": unread}


def ask_problem(state: Problem) -> Update:
    text = replies.WHICH_IS_NEAREST if state.get("unread") else replies.WHAT_HAPPENED
    return interrupt(PROBLEM.question(state, text(order=state["found"]["id"])))


def check_order(state: Problem, runtime: Runtime[Ports]) -> Update:
    """Hold the problem against the records. What only a person can settle goes to one at once."""
    ports, order = runtime.context, state["found"]
    situation, number = situation_of(state["kind"], order, ports), order["id"]
    known: Problem = {**state, "situation": situation}
    if situation == "charge":
        total = money(order_total(order), order["currency"])
        return hand_over(replies.CHARGE(order=number, total=total), summary(known))
    if situation == "other":
        return to_team(known)
    if order["status"] == "cancelled":
        return finish("declined", replies.WAS_CANCELLED(order=number), choices=next_steps(order))
    if order["status"] == "pending" and situation == "wrong":
        return pass_on(state, "exchange")
    if order["status"] == "pending" and situation in IN_THE_PARCEL:
        return to_team(known, replies.RECORDS_DIFFER(order=number))
    delivered = order["delivered_on"]
    if situation in ("wrong", "damaged") and delivered and returns.is_past_window(delivered, ports):
        return to_team(known, replies.PAST_RETURNS(order=number, days=ports.policy.return_days))
    if eligible := choosable(order, unclaimed(order, ports)):
        return {"situation": situation, "eligible": eligible}
    if all_units(order):
        return finish("declined", returns.UNDER_WAY(order=number), choices=next_steps(order, under_way=True))
    return to_team(known)  # such as a replacement that came broken too


def situation_of(kind: str, order: Order, ports: Ports) -> str:
    if kind != "not_here":
        return kind
    if order["status"] == "shipped":
        return "late" if is_overdue(order, ports) else "on_its_way"
    return "unsent" if order["status"] == "pending" else "not_received"


def choose_items(state: Problem) -> Update:
    if state.get("items"):
        return {}
    free = {option["id"]: option["quantity"] for option in state["eligible"]}
    is_going_back = "items" in state and "items" not in state.get("early", {}) and state.get("remedies")
    if state["situation"] not in IN_THE_PARCEL and not is_going_back:
        # A parcel is late or lost as a whole, whichever of its items the customer calls it by.
        return {"items": [Units(id=line, quantity=quantity) for line, quantity in free.items()]}
    named = [] if is_going_back else affected(state)
    if named and all(units["quantity"] <= free.get(units["id"], 0) for units in named):
        return {"items": named}
    text = replies.WHICH_ITEMS.get(state["situation"], replies.WHICH_ARE_AFFECTED)
    return known_items({**state, "early": {}}) or interrupt(ITEMS.question(state, text()))


def affected(state: Problem) -> list[Units]:
    """Those named in the clause that says what is wrong. "Only the mug came" names one that is not."""
    said = [state.get("problem") or "", words_for_items(state)]
    if state["situation"] == "missing" and any(_WHAT_DID_COME.search(fold(words)) for words in said):
        return []
    return next(filter(None, (items_named(state["found"], words) for words in said)), [])


def to_team(state: Problem, why: Text | None = None) -> Update:
    text = replies.PASSED_ON(order=state["found"]["id"])
    return hand_over(sentences(why, text) if why else text, summary(state))


def summary(state: Problem) -> Text:
    problem = replies.SITUATIONS[state["situation"]]()
    return replies.SUMMARY(order=state["found"]["id"], problem=problem, words=state["account"])
