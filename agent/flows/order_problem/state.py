"""A problem's state, and the two values that are its own."""

from datetime import datetime
from typing import Any

from agent.flows.order_problem import replies
from agent.flows.orders.complaints import is_unwanted, problem_in, wish_in
from agent.flows.orders.returns import Return
from agent.flows.value import MAX_FREE_TEXT, Option, Value
from agent.ports.shop import Refund
from agent.understanding.choices import pick
from agent.understanding.patterns import fold, pattern, plain
from agent.wording import Reply, Text

MAX_PICKED_BY_PLACE = 3  # words, as in "the second one"
_WILL_REFUSE = pattern(
    r"(?:\bwill|'ll|\bill|\bgoing to|\bgonna) (?:just )?(?:refuse|reject|turn (?:it|them) away)\b[^?]*$",
    r"(?<![不能么])拒[收签](?![^,。]*[吗?])",
)


class Problem(Return, total=False):
    goal: str  # of the request that was routed here because its order is on its way
    reason: str  # given to that request
    problem: str  # the customer's words for it
    account: str  # all that they have said of it
    unread_answer: str  # the last that named no problem
    kind: str  # what those words were read as: a key of `replies.PROBLEMS`
    unread: int  # answers that named no problem
    situation: str  # the kind, in the light of the order: a key of `replies.SITUATIONS`
    remedy: str
    remedies: list[str]  # those that are possible
    told: str  # what could not be done, or what went to the team, so as not to say only that again
    wake_at: datetime
    waited: bool
    refund: Refund


def problem_options(state: Any) -> list[Option]:
    return [Option(id=kind, label=label()) for kind, label in replies.PROBLEMS.items()]


def remedy_options(state: Any) -> list[Option]:
    return [Option(id=name, label=replies.REMEDIES[name][0]()) for name in state.get("remedies") or []]


def button_pressed(text: str, options: list[Option], *, by_place: bool = False) -> Option | None:
    for option in options:
        if plain(text) in (plain(option["id"]), plain(option["label"]["en"]), plain(option["label"]["zh"])):
            return option
    if not by_place or len(text.split()) > MAX_PICKED_BY_PLACE:
        return None
    nameless = [Option(id=o["id"], label=Text(en="", zh="")) for o in options]
    picked = [each["id"] for each in pick(text, nameless, several=False, asked=True)]
    return next((option for option in options if option["id"] in picked), None)


def choose_problem(text: str, state: Any) -> str | None:
    is_asked = state["asked"] and bool(state.get("found")) and not state.get("kind")
    if pressed := button_pressed(text, problem_options(state), by_place=is_asked):
        return pressed["label"]["en"]
    encoder = state.get("encoder")
    is_new = problem_in(text, encoder) not in (None, state.get("kind"))
    is_a_return = state.get("kind") and state["found"]["status"] == "delivered" and is_unwanted(text, encoder)
    return text[:MAX_FREE_TEXT] if is_new or is_a_return else None


def choose_remedy(text: str, state: Any) -> str | None:
    is_asked = state["asked"] and bool(state.get("remedies")) and not state.get("remedy")
    if pressed := button_pressed(text, remedy_options(state), by_place=is_asked):
        return pressed["id"]
    if is_asked and state["found"]["status"] == "shipped" and _WILL_REFUSE.search(fold(text)):
        return "refuse"
    wish = wish_in(text, state.get("encoder"))
    # Before the choice is put, "can you look into it?" is only a way to begin.
    return wish if state.get("remedies") or wish in ("refund", "replacement") else None


PROBLEM = Value(
    "problem",
    "what went wrong, in the customer's own words",
    why=Reply("What I can do depends on what happened.", zh="不同的问题处理方式不同，所以需要先了解情况。"),
    yields=("kind", "remedies"),
    options=problem_options,
    choose=choose_problem,
    called=("problem", "issue", "问题"),
)
REMEDY = Value(
    "remedy",
    "what the customer wants done: refund, replacement, wait, team (to look into it), or arrived (nothing)",
    why=Reply("It is your choice how we put this right.", zh="怎么处理由您来选择。"),
    read=None,
    options=remedy_options,
    choose=choose_remedy,
    shown=lambda state: replies.REMEDIES[state["remedy"]][0](),
    called=("remedy", "solution", "处理方式"),
)
