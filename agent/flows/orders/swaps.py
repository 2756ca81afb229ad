"""Choosing items and the variants that they become: for changing an order, and for exchanging."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any, Literal

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.graph import CaseGraph
from agent.flows.messages import CONFIRM, PERSON, Row, Terms, confirmation, summary
from agent.flows.orders import items
from agent.flows.orders.cards import ORDER_TITLE, line_name, line_of, order_card, units_name, variant_name
from agent.flows.orders.lookup import EMAIL, FIND_ORDER, ORDER
from agent.flows.state import Update, finish, say
from agent.flows.value import Option, Value
from agent.ports import Ports
from agent.ports.shop import Line, Product, Swap, Units, price_difference
from agent.wording import Reply, Text, listing, money, verbatim

WHICH_ITEMS = Reply("Which items would you like to swap?", zh="您想更换哪些商品？")
WHICH_VARIANT = Reply("What would you like instead of {item}?", zh="{item} 您想换成哪一款？")
NO_OTHER = Reply(
    "I'm sorry: no other variant of {items} is in stock.", zh="很抱歉，{items} 暂时没有其他款式有货。"
)
SOLD_OUT = Reply("I'm sorry: {variant} is out of stock.", zh="很抱歉，{variant} 库存不足。")
SWAP = Reply("{old} for {new}", zh="{old} 换成 {new}")
SHALL_I = Reply(
    "In order {order} I can swap {swaps}. {money} Shall I go ahead?",
    zh="订单 {order} 可以把 {swaps}。{money}确认更换吗？",
)
TO_PAY = Reply("You would pay {amount} more.", zh="需要补差价 {amount}。")
TO_GET = Reply("You would get {amount} back.", zh="将退还差价 {amount}。")
SAME_PRICE = Reply("The price stays the same.", zh="价格不变。")
DIFFERENCE = Reply("Price difference", zh="差价")

# In "swap the blue one for a red one", only the end describes the new variant.
INSTEAD = re.compile(
    r".*(?:\b(?:for|to|into|with)\b|换成|改成|换为|改为|换个|换件|换)", re.IGNORECASE | re.DOTALL
)


class Swapping(items.WithItems, total=False):
    families: dict[str, list[Product]]  # by line
    variant: str  # the latest choice, until it is noted in `chosen`
    chosen: dict[str, str]  # SKUs, by line


def variant_options(state: Any) -> list[Option]:
    """For the next item that has none; or, once all have one, for any, so that a choice can be corrected."""
    if not state.get("families"):
        return []
    options = [
        option for units in undecided(state)[:1] or state["items"] for option in options_for(state, units)
    ]
    return sorted(options, key=lambda option: option["hidden"])


ITEMS = replace(items.ITEMS, yields=("families",))
VARIANT = Value(
    "variant",
    "the variant that the customer wants instead: its colour, size and so on",
    why=Reply("So that we send you the right one.", zh="这样我们才能给您发对商品。"),
    depends_on=("items",),
    yields=("chosen",),
    read=None,
    options=variant_options,
    called=("variant", "colour", "color", "size", "款式", "颜色", "尺码"),
)
VALUES = [ORDER, EMAIL, ITEMS, VARIANT]
STAGES = {
    "list_orders": FIND_ORDER,
    "choose_items": items.CHOOSE_ITEMS,
    "find_variants": Reply("Variant", zh="款式"),
    "confirm": CONFIRM,
}


def add_choosing(graph: CaseGraph, *, after: str, then: str) -> None:
    graph.add_edge_unless_finished(after, "choose_items")
    graph.add_steps(choose_items, find_variants)
    for step in (choose_variant, note_variant, confirm):
        graph.add_node(step)
    graph.add_conditional_edges("find_variants", next_step)
    graph.add_edge("choose_variant", "note_variant")
    graph.add_conditional_edges("note_variant", next_step)
    graph.add_edge("confirm", then)


def next_step(state: Swapping) -> Literal["choose_variant", "note_variant", "confirm", "__end__"]:
    if "outcome" in state:
        return "__end__"
    return "note_variant" if state.get("variant") else "choose_variant" if undecided(state) else "confirm"


def choose_items(state: Swapping) -> Update:
    question = ITEMS.question(state, WHICH_ITEMS(), card=order_card(state["found"]))
    return items.known_items(state) or interrupt(question)


def find_variants(state: Swapping, runtime: Runtime[Ports]) -> Update:
    if state.get("families"):
        return {}
    order, families, alone = state["found"], {}, []
    for units in state["items"]:
        line = line_of(order, units)
        family = [
            one for one in runtime.context.shop.variants(line["sku"]) if one["currency"] == order["currency"]
        ]
        if any(one["sku"] != line["sku"] and one["stock"] >= units["quantity"] for one in family):
            families[line["id"]] = family
        else:
            alone.append(line_name(line))
    if not families:
        return finish("declined", NO_OTHER(items=listing(alone)), choices=[PERSON()])
    update = say(NO_OTHER(items=listing(alone))) if alone else {}
    return update | {"families": families, "items": [u for u in state["items"] if u["id"] in families]}


def choose_variant(state: Swapping) -> Update:
    early = state.get("early", {}).get("variant", "")
    lead_in = INSTEAD.match(early)
    if lead_in and (variant := VARIANT.resolve(early[lead_in.end() :], state, asked=False)):
        return {"variant": variant}
    item = units_name(state["found"], undecided(state)[0])
    return interrupt(VARIANT.question(state, WHICH_VARIANT(item=item)))


def note_variant(state: Swapping) -> Update:
    units, variant = next(
        (units, variant)
        for units in state["items"]
        for variant in state["families"][units["id"]]
        if option_id(units, variant) == state["variant"]
    )
    if variant["stock"] < units["quantity"]:
        name = variant_name(variant, state["families"][units["id"]])
        return {"variant": None, "early": {}, **say(SOLD_OUT(variant=name))}
    return {"variant": None, "chosen": {**(state.get("chosen") or {}), units["id"]: variant["sku"]}}


def confirm(state: Swapping) -> Update:
    order, agreed = state["found"], terms(state)
    total = agreed["amount"]
    cost = (TO_PAY if total > 0 else TO_GET if total < 0 else SAME_PRICE)(
        amount=money(abs(total), order["currency"])
    )
    card = summary(
        ORDER_TITLE(order=order["id"]), rows(state), (DIFFERENCE(), money(total, order["currency"]))
    )
    return interrupt(
        confirmation(agreed, SHALL_I(order=order["id"], swaps=described(state), money=cost), card)
    )


def terms(state: Swapping) -> Terms:
    order = state["found"]
    swaps = [Swap(**units, sku=state["chosen"][units["id"]]) for units in state["items"]]
    differences = [
        price_difference(line_of(order, u), u["quantity"], new_variant(state, u)) for u in state["items"]
    ]
    return {
        "order": order["id"],
        "swaps": swaps,
        "amount": sum(differences, Decimal(0)),
        "currency": order["currency"],
    }


def rows(state: Swapping) -> list[Row]:
    return [
        (
            units_name(state["found"], units),
            variant_name(new_variant(state, units), state["families"][units["id"]]),
        )
        for units in state["items"]
    ]


def described(state: Swapping) -> Text:
    return listing(SWAP(old=old, new=new) for old, new in rows(state))


def undecided(state: Swapping) -> list[Units]:
    return [units for units in state["items"] if units["id"] not in (state.get("chosen") or {})]


def new_variant(state: Swapping, units: Units) -> Product:
    return next(one for one in state["families"][units["id"]] if one["sku"] == state["chosen"][units["id"]])


def option_id(units: Units, variant: Product) -> str:
    return f"{units['id']}:{variant['sku']}"


def options_for(state: Swapping, units: Units) -> list[Option]:
    line, family = line_of(state["found"], units), state["families"][units["id"]]
    return [
        Option(
            id=option_id(units, variant),
            label=verbatim(variant_name(variant, family)),
            detail=money(variant["price"], variant["currency"]),
            words=[variant["sku"]],
            likely=changes_one_thing(line, variant),  # "a large one" keeps the colour
            hidden=variant["stock"] < units["quantity"],
        )
        for variant in family
        if variant["sku"] != line["sku"]
    ]


def changes_one_thing(line: Line, variant: Product) -> bool:
    return sum(variant["attributes"].get(name) != value for name, value in line["options"].items()) == 1
