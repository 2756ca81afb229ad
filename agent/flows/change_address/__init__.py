from typing import Any

from langgraph.graph import END
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.change_address import parts
from agent.flows.change_address.amendments import amended
from agent.flows.change_address.references import OtherAddress, other_addresses, referred_to
from agent.flows.effects import NotAuthorised, act, refused, unless_approved, with_note
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.messages import CONFIRM, Row, Terms, approval, confirmation, summary
from agent.flows.orders import unshipped
from agent.flows.orders.cards import ORDER_TITLE
from agent.flows.orders.declarations import about_an_order
from agent.flows.orders.lookup import EMAIL, FIND_ORDER, ORDER, add_lookup
from agent.flows.orders.verification import CODE, Verifying, add_verification, is_verified
from agent.flows.state import Update, finish
from agent.flows.value import Value
from agent.ports import Ports
from agent.ports.shop import Refused
from agent.understanding import examples
from agent.understanding.patterns import plain
from agent.understanding.values import read_address, spot_address
from agent.wording import Reply, verbatim

WHICH_ADDRESS = Reply(
    "What is the new delivery address? Please give it in full.", zh="请告诉我完整的新收货地址。"
)
SHALL_I = Reply(
    "I can have order {order} delivered to {address}. Shall I go ahead?",
    zh="订单 {order} 的收货地址将改为：{address}。确认修改吗？",
)
GOES_THERE = Reply(
    "Order {order} is going to {address} already.", zh="订单 {order} 的收货地址已经是 {address}。"
)
OLD = Reply("Until now", zh="原地址")
NEW = Reply("New address", zh="新地址")
CHANGED = Reply("Done: order {order} will go to {address}.", zh="已修改：订单 {order} 将寄往 {address}。")


def address_in(text: str, state: Any) -> str | None:
    """The addresses that the shop holds are only built on once the customer may see them."""
    if not (state.get("found") and is_verified(state)):
        return None
    now = state.get("address") or state["found"]["address"]
    if completed := parts.completed(state, text):
        return completed
    whole = read_address(text)
    if whole and state.get("address") and f" {plain(whole)} " in f" {plain(now)} " and "," not in whole:
        return str(now)  # "yes, to 12 Elm St" does not drop the city
    return amended(text, now) or whole or referred_to(text, state.get("others", []))


ADDRESS = Value(
    "address",
    "the new delivery address; or the part of it to change, or the other order whose address to use",
    why=Reply("It goes on the parcel just as you write it.", zh="包裹会按您填写的地址寄出。"),
    read=read_address,
    spot=spot_address,
    choose=address_in,
    called=("address", "地址"),
)


class AddressChange(Verifying, unshipped.Unshipped, total=False):
    address: str
    others: list[OtherAddress]


def list_addresses(state: AddressChange, runtime: Runtime[Ports]) -> Update:
    order = state["found"]
    return {"others": other_addresses(order, runtime.context.shop.orders_of(order["email"]))}


def give_address(state: AddressChange) -> Update:
    if question := parts.question(state):
        return interrupt(ADDRESS.question(state, question))
    if known := ADDRESS.known(state):
        return known
    # The key is there, and empty, once the customer has come back to this question.
    if "address" not in state and (address := ADDRESS.resolve(state.get("request", ""), state, asked=False)):
        return {"address": address}
    used = dict.fromkeys(other["address"] for other in state.get("others", []))
    return interrupt(ADDRESS.question(state, WHICH_ADDRESS(), choices=[verbatim(one) for one in used][:3]))


def after_the_address(state: AddressChange) -> str:
    return END if "outcome" in state else "give_address" if parts.question(state) else "confirm"


def confirm(state: AddressChange) -> Update:
    if plain(state["address"]) == plain(state["found"]["address"]):
        return finish("declined", GOES_THERE(**terms(state)))
    card = summary(ORDER_TITLE(order=state["found"]["id"]), rows(state))
    return interrupt(confirmation(terms(state), SHALL_I(**terms(state)), card))


def check_policy(state: AddressChange, runtime: Runtime[Ports]) -> Update:
    return unshipped.authorise(state, runtime.context, terms(state))


def await_approval(state: AddressChange) -> Update:
    return (
        {} if state.get("approval") else interrupt(approval(terms(state), state["needs_person"], rows(state)))
    )


def change_address(state: AddressChange, runtime: Runtime[Ports]) -> Update:
    def ask_shop(key: str) -> None:
        runtime.context.shop.change_address(key, state["found"]["id"], state["address"])

    if not is_verified(state):
        raise NotAuthorised("The customer has shown neither a signed identity nor the code")
    if rejected := unless_approved(state):
        return rejected
    try:
        act(state, runtime.context, "change_address", terms(state), ask_shop)
    except Refused as refusal:
        return refused(refusal.reason)
    return finish("done", with_note(CHANGED(**terms(state)), state))


def terms(state: AddressChange) -> Terms:
    return {"order": state["found"]["id"], "address": state["address"]}


def rows(state: AddressChange) -> list[Row]:
    old = state["found"]["address"]
    return [*([(OLD(), old)] if old else []), (NEW(), state["address"]), *parts.rows(state)]


graph = CaseGraph(AddressChange)
add_lookup(graph, then="check_order")
graph.add_node(unshipped.check_order)
add_verification(graph, after="check_order", then="list_addresses")
graph.add_steps(list_addresses, give_address)
graph.add_conditional_edges("give_address", after_the_address, ["give_address", "confirm", END])
graph.add_steps(confirm, check_policy, await_approval, change_address)

FLOW = about_an_order(
    Flow(
        name="change_address",
        title=Reply("Address change", zh="修改地址"),
        about="Change the delivery address of an order that has not shipped.",
        request=Reply("Change my delivery address", zh="我要修改收货地址"),
        examples=examples.beside(__file__),
        values=[ORDER, EMAIL, CODE, ADDRESS],
        graph=graph,
        stages={
            "list_orders": FIND_ORDER,
            "make_code": Reply("Verify", zh="验证"),
            "give_address": Reply("Address", zh="地址"),
            "confirm": CONFIRM,
            "check_policy": Reply("Change", zh="修改"),
        },
    )
)
