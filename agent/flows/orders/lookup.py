"""Finding the customer's order: from the focus, by its number and email, or among their own."""

from collections.abc import Callable
from typing import Any

from langgraph.graph import END, START
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON
from agent.flows.orders import codes
from agent.flows.orders.declarations import variant_words
from agent.flows.orders.own_orders import DESCRIBED, choose_order, list_orders, owner
from agent.flows.orders.state import Lookup, email_at_hand, owns
from agent.flows.state import Proof, Update, finish, hand_over, say
from agent.flows.value import Value
from agent.order_numbers import core, order_placed_with
from agent.ports import Ports
from agent.ports.shop import days_in_view
from agent.understanding.values import read_email, read_order, spot_email, spot_order
from agent.wording import Reply, Text, verbatim

__all__ = ["EMAIL", "FIND_ORDER", "ORDER", "Lookup", "add_lookup"]

# Misses in an hour. Past them, the owner gets in by a code.
TRIES_PER_CONVERSATION = 5
TRIES_PER_ORDER_OR_EMAIL = 10

FIND_ORDER = Reply("Order", zh="订单")
ABOUT_ORDER = Reply("{title}, order {order}", zh="{title}，订单 {order}")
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
ONLY_RECENT = Reply(
    "I can only see the orders of the last {days} days, and that one isn't among them with this email. "
    "If it is older, our team can find it for you.",
    zh="我只能查到最近 {days} 天的订单，其中没有与该订单号和邮箱匹配的。更早的订单可以请客服人员查找。",
)
TOO_MANY_TRIES = Reply(
    "That's too many tries that didn't match. To keep orders safe I can't look this up for an hour.",
    zh="不匹配的次数太多了。为了保护订单安全，请一小时后再试。",
)
STILL_NO_MATCH = Reply(
    "That doesn't match either. The confirmation email shows the number, and was sent to the address I need.",
    zh="还是没有匹配上。订单确认邮件里有订单号，收到那封邮件的邮箱就是下单邮箱。",
)
WHICH_HALF = Reply(
    "What is the order number? If it was the email that was wrong, just send me that.",
    zh="请再告诉我订单号；如果是邮箱写错了，直接发邮箱就可以。",
)
PICK_ONE = Reply(
    "Which of these is it? You can also tell me what was in it.",
    zh="请问是下面哪一单？也可以告诉我买的是什么。",
)
CODE_INSTEAD = Reply(
    "There have been too many tries that didn't match, so I need another way to be sure that it's you.",
    zh="不匹配的次数太多了，需要换一种方式确认是您本人。",
)
ANOTHER_ADDRESS = Reply(
    "That isn't the address that you are writing from, so I need to be sure that it is yours too.",
    zh="这不是您发信用的邮箱，所以需要先确认它也属于您。",
)
NO_NUMBER = Reply("I don't have the order number", zh="我没有订单号")
NOT_LISTED = Reply(
    "I can't find that order under {email}, so our team will look for it.",
    zh="在 {email} 名下没有找到这个订单，我请客服人员帮您查找。",
)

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
    choose=choose_order,
    lacking=lambda state: {
        "by_code": True,
        "none_of_these": bool(state.get("by_code") and state.get("own_orders")),
    },
    shown=lambda state: verbatim(state["order"]),
    titled=lambda state, title: (
        state.get("proof") and ABOUT_ORDER(title=title, order=state["proof"]["order"])
    ),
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


def add_lookup(graph: CaseGraph, *, then: str | Callable[[Any, Ports], Update], after: str = START) -> None:
    """Begin `graph` with the steps that put the customer's order in `found`.

    `then` is the step to go on to. Or it is a function that ends the case, and is too cheap for a step.
    """

    def find_and_finish(state: Lookup, runtime: Runtime[Ports]) -> Update:
        update = find_order(state, runtime)
        if callable(then) and update.get("found"):
            return update | then({**state, **update}, runtime.context)
        return update

    for step in (list_orders, ask_order, ask_email):
        graph.add_node(step)
    graph.add_node("find_order", find_and_finish)
    graph.add_steps(codes.make_code, codes.send_code, codes.ask_code)
    graph.add_node(codes.check_code)
    graph.values.append(codes.CODE)
    names = [
        "list_orders",
        "ask_order",
        "ask_email",
        "find_order",
        "make_code",
        "ask_code",
        "check_code",
        END,
    ]
    following = then if isinstance(then, str) else END
    for source in (after, "list_orders", "ask_order", "ask_email", "ask_code", "check_code"):
        graph.add_conditional_edges(source, next_step, names)

    def after_finding(state: Lookup) -> str:
        return following if state.get("found") and "outcome" not in state else next_step(state)

    graph.add_conditional_edges("find_order", after_finding, sorted({*names, following}))


def next_step(state: Lookup) -> str:
    if "outcome" in state:
        return END
    if state.get("found"):
        return "check_code" if state.get("code") and state.get("challenge") else "find_order"
    order, email = pair_to_try(state)
    if order and not order.startswith(DESCRIBED):
        is_barred = email and state.get("barred") and not owns(state, email)
        return codes.code_step(state) if is_barred else "find_order" if email else "ask_email"
    if order or "own_orders" not in state or state.get("listed_for", owner(state)) != owner(state):
        return "list_orders"
    email = email_at_hand(state)
    if state.get("by_code") or gave_email_for_number(state):
        return "ask_email" if not email else "ask_order" if owns(state, email) else codes.code_step(state)
    return "ask_order"


def gave_email_for_number(state: Lookup) -> bool:
    return bool(state.get("email") and state.get("email_stands_in") and not state.get("missed"))


def pair_to_try(state: Lookup) -> tuple[str | None, str | None]:
    order, email = state.get("order"), state.get("email")
    if missed := state.get("missed"):
        # After a miss the customer need only correct the half that was wrong.
        if order and not email and (order != missed["order"] or state.get("by_code")):
            return order, missed["email"]
        if email and not order and email != missed["email"] and not state.get("by_code"):
            return missed["order"], email
        return order, email
    return order, email_at_hand(state)


def ask_order(state: Lookup) -> Update:
    email = state.get("listed_for")
    if email and state.get("by_code") and (state.get("none_of_these") or not state["own_orders"]):
        return hand_over(NOT_LISTED(email=email))
    if state.get("own_orders"):
        return interrupt(ORDER.question(state, PICK_ONE() if state.get("by_code") else WHICH_OF_YOURS()))
    if state.get("missed"):
        return interrupt(ORDER.question(state, WHICH_HALF(), choices=[NO_NUMBER(), PERSON()]))
    recent = [verbatim(proof["order"]) for proof in reversed(state["customer"]["proofs"][-3:])]
    return interrupt(ORDER.question(state, WHICH_NUMBER(), choices=[*recent, NO_NUMBER()]))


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
        f"order:{core(number)}": TRIES_PER_ORDER_OR_EMAIL,
        f"email:{email}": TRIES_PER_ORDER_OR_EMAIL,
    }
    is_guess = not owns(state, email) and tried not in [*customer["proofs"], state.get("proof")]
    if is_guess and customer.get("needs_code"):
        return {**tried, "barred": True, **say(ANOTHER_ADDRESS())}
    if is_guess and ports.guesses.exhausted(limits):
        if not codes.can_send_code(email, ports):
            return finish("declined", TOO_MANY_TRIES(), choices=[PERSON()])
        return {**tried, "barred": True, **say(CODE_INSTEAD())}

    if order := order_placed_with(ports.shop, number, email):
        if order["id"].lstrip("#").upper() != number.upper():
            tried = Proof(order=order["id"], email=email)  # later steps ask the shop for it
        found = {"found": order, "variant_words": variant_words(order, ports.shop)}
        return {**tried, **found, "proof": tried, "missed": None, "misses": 0}

    # From here on an unknown order and a wrong email look the same.
    if is_guess:
        ports.guesses.count(f"{state['case']}:{state['consumed']}", list(limits))
    misses = state.get("misses", 0) + 1
    miss = {"missed": tried, "misses": misses, "by_code": False}
    too_old = why_out_of_view(ports)
    if not state.get("email") and not state.get("missed"):
        return miss | say(too_old or NOT_UNDER_THAT_EMAIL())
    text = too_old or (NO_MATCH() if misses % 2 else STILL_NO_MATCH())
    return miss | {"order": None, "email": None} | say(text)


def why_out_of_view(ports: Ports) -> Text | None:
    days = days_in_view(ports.shop)
    return ONLY_RECENT(days=days) if days else None
