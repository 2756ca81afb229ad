"""Finding out what happened, and to which items."""

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.order_problem import replies
from agent.flows.order_problem.state import PROBLEM, Problem, button_pressed, problem_options
from agent.flows.orders import returns
from agent.flows.orders.buttons import next_steps
from agent.flows.orders.cards import line_of
from agent.flows.orders.complaints import is_unwanted, problem_in, wish_in
from agent.flows.orders.deadlines import is_overdue
from agent.flows.orders.holds import unclaimed
from agent.flows.orders.items import ITEMS, choosable, known_items
from agent.flows.orders.routes import all_units, complaint_so_far, items_named, pass_on, words_for_items
from agent.flows.orders.state import in_focus
from agent.flows.state import Update, finish, hand_over
from agent.flows.value import MAX_FREE_TEXT
from agent.ports import Ports
from agent.ports.shop import Order, Units, order_total
from agent.understanding.patterns import fold, pattern
from agent.wording import Text, money, sentences

MAX_UNREAD = 2
IN_THE_PARCEL = ("missing", "wrong", "damaged")
_ONLY = pattern(r"\b(?:only|just)\b|只")
_CAME = pattern(_ONLY.pattern, r"\b(?:got|received|came|arrived|sent|have|but|except)\b|收到|到了|除了")
_CLAUSE_END = pattern(r"[,.;!?。]|\bbut\b|但是?|可是|(?=\bexcept\b|\bwithout\b)")
_ABSENT = pattern(
    r"n't\b|\b(?:is|was|were|did|has|have)nt\b|没有?|[少缺漏差]了?",
    r"\b(?:no|not|never|missing|without|except|forgot|left out)\b",
)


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
    if answer and state["found"]["status"] == "delivered" and is_unwanted(answer, encoder):
        return pass_on(state, "refund", triaged=answer, reason=answer)
    for words in said:
        if kind := problem_in(words, encoder):
            return update | {"kind": kind, "problem": words}
    wants_money_back = (state | update).get("remedy") == "refund" and state["found"]["status"] == "delivered"
    if wants_money_back and (answer or any(is_unwanted(words, encoder) for words in said)):
        return pass_on(state, "refund", triaged=said[0])  # nothing went wrong: it is a return
    unread = state.get("unread", 0) + ("ask_problem" in state.get("completed_steps", []))
    if state.get("goal") or unread >= MAX_UNREAD:
        return update | {"kind": "not_here" if state.get("goal") else "other"}
    return update | {"problem": None, "unread": unread, "unread_answer": answer or ""}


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
        return to_team(known, instead=replies.CHARGE(order=number, total=total))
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
    if order["status"] != "pending" and any(line.get("unsent") for line in order["lines"]):
        return to_team(known, replies.PARTLY_SENT(order=number))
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
    situation, free = state["situation"], {line["id"]: line["quantity"] for line in state["eligible"]}
    question = replies.WHICH_ITEMS.get(situation, replies.WHICH_ARE_AFFECTED)
    if "items" in state and state.get("remedies"):  # they went back to it
        return interrupt(ITEMS.question(state, question()))
    # A parcel is late as a whole, whichever of its items the customer calls it by.
    named = affected(state) if situation in (*IN_THE_PARCEL, "not_received") else []
    if named and all(units["quantity"] <= free.get(units["id"], 0) for units in named):
        return {"items": named}
    if situation not in IN_THE_PARCEL:
        return {"items": [Units(id=line, quantity=quantity) for line, quantity in free.items()]}
    return known_items({**state, "early": {}}) or interrupt(ITEMS.question(state, question()))


def affected(state: Problem) -> list[Units]:
    said = [state.get("problem") or "", words_for_items(state)]
    if state["situation"] in ("missing", "not_received") and _CAME.search(fold(" ".join(said))):
        # "I got the mug but no lamp" and "only two mugs, not three" also name what did come.
        clauses = [clause for words in said for clause in _CLAUSE_END.split(fold(words))]
        named = [] if state["situation"] != "missing" else items_named(state["found"], said[0])
        if len(named) == 1 and named[0]["quantity"] < line_of(state["found"], named[0])["quantity"]:
            return named  # "I bought three mugs and got two"
        said = [clause for clause in clauses if _ABSENT.search(clause) and not _ONLY.search(clause)]
    return next(filter(None, (items_named(state["found"], _ABSENT.sub(" ", fold(w))) for w in said)), [])


def to_team(state: Problem, why: Text | None = None, *, instead: Text | None = None) -> Update:
    number, situation = state["found"]["id"], state["situation"]
    told, text = f"{situation} of {number} is with the team", replies.PASSED_ON(order=number)
    if in_focus(state, "told") == told:
        text = replies.ALREADY_PASSED_ON(order=number)
    else:
        text = instead or (sentences(why, text) if why else text)
    summary = replies.SUMMARY(order=number, problem=replies.SITUATIONS[situation](), words=state["account"])
    return {"told": told, **hand_over(text, summary)}
