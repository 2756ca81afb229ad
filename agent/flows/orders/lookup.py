"""Finding the customer's order: by its number and email, or among a signed-in customer's own."""

from collections.abc import Callable
from typing import Any, Literal

from langgraph.graph import END, START
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON
from agent.flows.orders.cards import ORDER_TITLE, STATUS
from agent.flows.state import CaseState, Proof, Update, finish, say
from agent.flows.value import Option, Value
from agent.ports import Ports
from agent.ports.shop import Order
from agent.understanding.values import read_email, read_order, spot_email, spot_order
from agent.wording import Reply, day, verbatim

# Misses in an hour. A stranger's tries run out before the owner's do.
TRIES_PER_CONVERSATION = 5
TRIES_PER_ORDER_OR_EMAIL = 10

FIND_ORDER = Reply("Order", zh="订单")
WHICH_NUMBER = Reply("What is your order number?", zh="请问您的订单号是多少？")
WHICH_OF_YOURS = Reply("Which order is it about?", zh="请问是哪个订单？")
WHICH_EMAIL = Reply("Which email address was the order placed with?", zh="请问下单时用的是哪个邮箱？")
NO_MATCH = Reply(
    "I couldn't find an order with that number and email. Please check both.",
    zh="没有找到与该订单号和邮箱匹配的订单，请核对后再试。",
)
NOT_UNDER_THAT_EMAIL = Reply(
    "I couldn't find that order under the email that I have for you.", zh="用您之前的邮箱没有找到这个订单。"
)
TOO_MANY_TRIES = Reply(
    "That's too many tries that didn't match. To keep orders safe I can't look this up for an hour.",
    zh="不匹配的次数太多了。为了保护订单安全，请一小时后再试。",
)
OWN_ORDER = Reply("{status} · {placed} · {items}", zh="{status} · {placed} · {items}")


class Lookup(CaseState, total=False):
    order: str
    email: str
    found: Order
    own_orders: list[Option]
    missed: Proof | None  # the last pair that matched nothing


ORDER = Value(
    "order",
    "the order number",
    why=Reply(
        "The order number tells me which purchase you mean. It is usually in your confirmation email.",
        zh="我需要订单号来确定是哪一笔订单，一般可以在订单确认邮件里找到。",
    ),
    yields=("found", "proof"),
    read=read_order,
    spot=spot_order,
    options=lambda state: state.get("own_orders", []),
    called=("order", "order number", "number", "订单", "订单号", "单号"),
)
EMAIL = Value(
    "email",
    "the email address that the order was placed with",
    why=Reply(
        "The email shows that the order is yours, so that nobody else can see or change it.",
        zh="邮箱用来核实订单是您本人的，避免他人查看或修改。",
    ),
    yields=("found", "proof"),
    shared=True,
    read=read_email,
    spot=spot_email,
    called=("email", "e-mail", "mail", "邮箱", "邮件"),
)


def add_lookup(graph: CaseGraph, *, then: str | Callable[[Any], Update], after: str = START) -> None:
    """Begin `graph` with the steps that put the customer's order in `found`.

    `then` is the step to go on to. Or it is a function that ends the case, and is too cheap for a step.
    """

    def find_and_finish(state: Lookup, runtime: Runtime[Ports]) -> Update:
        update = find_order(state, runtime)
        return update | then({**state, **update}) if callable(then) and update.get("found") else update

    for step in (list_orders, ask_order, ask_email):
        graph.add_node(step)
    graph.add_node("find_order", find_and_finish)
    names = ["list_orders", "ask_order", "ask_email", "find_order"]
    following = then if isinstance(then, str) else END
    for source in (after, "list_orders", "ask_order", "ask_email"):
        graph.add_conditional_edges(source, next_step, names)

    def after_finding(state: Lookup) -> str:
        return END if "outcome" in state else following if state.get("found") else next_step(state)

    graph.add_conditional_edges("find_order", after_finding, sorted({*names, following, END}))


def next_step(state: Lookup) -> Literal["list_orders", "ask_order", "ask_email", "find_order"]:
    order, email = pair_to_try(state)
    if not order:
        return (
            "list_orders" if state["customer"]["signed_email"] and "own_orders" not in state else "ask_order"
        )
    return "find_order" if email else "ask_email"


def pair_to_try(state: Lookup) -> tuple[str | None, str | None]:
    order, email, customer = state.get("order"), state.get("email"), state["customer"]
    if missed := state.get("missed"):
        # After a miss the customer need only correct the half that was wrong.
        if order and not email and order != missed["order"]:
            return order, missed["email"]
        if email and not order and email != missed["email"]:
            return missed["order"], email
        return order, email
    earlier = customer["proofs"][-1]["email"] if customer["proofs"] else None
    return order, email or customer["signed_email"] or earlier


def list_orders(state: Lookup, runtime: Runtime[Ports]) -> Update:
    orders = runtime.context.shop.orders_of(state["customer"]["signed_email"])
    only = {"order": orders[0]["id"]} if len(orders) == 1 else {}
    return {"own_orders": [as_option(order) for order in orders], **only}


def as_option(order: Order) -> Option:
    names = [line["name"] for line in order["lines"][:10]]
    return Option(
        id=order["id"],
        label=ORDER_TITLE(order=order["id"]),
        detail=OWN_ORDER(
            status=STATUS[order["status"]](), placed=day(order["placed_on"]), items=", ".join(names[:3])
        ),
        words=names,
    )


def ask_order(state: Lookup) -> Update:
    if state.get("own_orders"):
        return interrupt(ORDER.question(state, WHICH_OF_YOURS()))
    recent = [verbatim(proof["order"]) for proof in reversed(state["customer"]["proofs"][-3:])]
    return interrupt(ORDER.question(state, WHICH_NUMBER(), choices=recent))


def ask_email(state: Lookup) -> Update:
    return interrupt(EMAIL.question(state, WHICH_EMAIL()))


def find_order(state: Lookup, runtime: Runtime[Ports]) -> Update:
    if state.get("found"):
        return {}
    ports, customer = runtime.context, state["customer"]
    number, email = pair_to_try(state)
    assert number and email
    tried = Proof(order=number, email=email)
    limits = {
        f"conversation:{customer['conversation']}": TRIES_PER_CONVERSATION,
        f"order:{number.upper()}": TRIES_PER_ORDER_OR_EMAIL,
        f"email:{email}": TRIES_PER_ORDER_OR_EMAIL,
    }
    is_guess = email != customer["signed_email"] and tried not in customer["proofs"]
    if is_guess and ports.guesses.exhausted(limits):
        return finish("declined", TOO_MANY_TRIES(), choices=[PERSON()])

    order = ports.shop.order(number)
    if order and order["email"].lower() == email:
        return {**tried, "found": order, "proof": tried, "missed": None}

    # From here on an unknown order and a wrong email look the same.
    if is_guess:
        ports.guesses.count(f"{state['case']}:{state['consumed']}", list(limits))
    if not state.get("email") and not state.get("missed"):
        return {"missed": tried, **say(NOT_UNDER_THAT_EMAIL())}
    return {"missed": tried, "order": None, "email": None, **say(NO_MATCH())}
