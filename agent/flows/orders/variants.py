"""The steps that choose items and the variants that they become, for a change or an exchange."""

from collections.abc import Mapping
from typing import Any

from langgraph.graph import END
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON, Message
from agent.flows.orders.cards import MAX_SHOWN, line_name, line_of, order_card, units_name
from agent.flows.orders.instead import VARIANT, parts_of, wish_in
from agent.flows.orders.items import item_names, known_items
from agent.flows.orders.selection import ITEMS
from agent.flows.orders.shortlists import ARROW, MAX_VALUES, Choice, undecided
from agent.flows.orders.verdicts import verdict_on
from agent.flows.orders.wishes.parts import as_read
from agent.flows.orders.wishes.traits import values_of
from agent.flows.orders.wishes.words import words_in
from agent.flows.state import Update, finish, hand_over
from agent.ports import Ports
from agent.ports.shop import Line, Product, Units
from agent.wording import Reply, listing, sentences

MAX_TRIED = 8  # items whose variants are fetched to see which a wish is for

WHICH_ITEMS = Reply("Which items would you like to swap?", zh="您想更换哪些商品？")
WHICH_TO_REMOVE = Reply("Which items shall I take off the order?", zh="您想去掉哪些商品？")
WHICH_VARIANT = Reply("What would you like instead of {item}?", zh="{item} 您想换成哪一款？")
WHICH_OF_THESE = Reply(
    "These come closest. Which would you like instead of {item}?", zh="这几款最接近。{item} 您想换成哪一款？"
)
NO_OTHER = Reply(
    "I'm sorry: no other variant of {items} is in stock.", zh="很抱歉，{items} 暂时没有其他款式有货。"
)
CAN_REMOVE = Reply("I can take it off the order instead.", zh="我可以帮您把它从订单里去掉。")
CAN_REFUND = Reply("I can refund it instead.", zh="我可以为您办理退款。")
REMOVE = Reply("Remove {items} from order {order}", zh="从订单 {order} 去掉 {items}")
REFUND = Reply("Refund {items} from order {order}", zh="订单 {order} 的 {items} 申请退款")
REMOVE_IT = Reply("Remove it from the order", zh="去掉这件商品")
TOO_MANY = Reply(
    "Changing more than {count} items at once is a job for our team.",
    zh="一次更换超过 {count} 项商品需要客服人员处理。",
)


def add_choosing(graph: CaseGraph, *, after: str, then: str) -> None:
    def next_step(state: Choice) -> str:
        if "outcome" in state:
            return END
        return "note_variant" if state.get("variant") else "choose_variant" if undecided(state) else then

    graph.add_edge_unless_finished(after, "choose_items")
    graph.add_steps(choose_items, find_variants)
    graph.add_steps(choose_variant, note_variant)
    for source in ("find_variants", "note_variant"):
        graph.add_conditional_edges(source, next_step, ["choose_variant", "note_variant", then, END])


def choose_items(state: Choice, runtime: Runtime[Ports]) -> Update:
    known = known_items({**state, "encoder": runtime.context.encoder}, ITEMS)
    text = WHICH_TO_REMOVE() if state.get("removing") else WHICH_ITEMS()
    return (
        known
        or item_that_suits(state, runtime.context)
        or interrupt(ITEMS.question(state, text, card=order_card(state["found"])))
    )


def item_that_suits(state: Choice, ports: Ports) -> Update:
    """ "Make it a large" is about the only item that comes in sizes."""
    words, suited = as_read(state.get("early", {}).get("items", "")), []
    hints = {"more", "less", *words_in(" ".join(state.get("variant_words", [])))}
    if not hints & set(words_in(words)) or len(state["eligible"]) > MAX_TRIED or parts_of(words, state):
        return {}
    for units in state["eligible"]:
        values = values_of(family_of(line_of(state["found"], units), state, ports))
        wish = wish_in(words, units, {**state, "traits": {units["id"]: values}, "asked": False})
        suited += [units] if values and any(demand.values for demand in wish.demands) else []
    return {"items": suited} if len(suited) == 1 and suited[0]["quantity"] == 1 else {}


def find_variants(state: Choice, runtime: Runtime[Ports]) -> Update:
    if state.get("families"):
        return {}
    if len(state["items"]) > MAX_SHOWN and not state.get("removing"):
        return hand_over(TOO_MANY(count=MAX_SHOWN))
    words = first_wishes({**state, "encoder": runtime.context.encoder})
    update = noted(state, words, runtime.context, asked=False)
    items = [Units(id=units["id"], quantity=units["quantity"]) for units in state["items"]]
    alone = [u for u in items if not update["families"][u["id"]] and u["id"] not in update["chosen"]]
    if not alone:
        return update | {"items": items}
    order, names = state["found"], listing(line_name(line_of(state["found"], units)) for units in alone)
    if len(alone) < len(items):
        said = [Message(text=NO_OTHER(items=names)), *update["said"]]
        return update | {"items": [units for units in items if units not in alone], "said": said}
    can, button = (CAN_REMOVE, REMOVE) if state.get("removable") else (CAN_REFUND, REFUND)
    choices = [button(items=item_names(state), order=order["id"]), PERSON()]
    return finish("declined", sentences(NO_OTHER(items=names), can()), choices=choices)


def first_wishes(state: Mapping[str, Any]) -> dict[str, str]:
    """By line: what was said as it was chosen, and in the request of it or of no item at all."""
    early = state.get("early", {})
    request = early.get("variant") or early.get("items") or ""
    request = "" if ARROW in request else request  # each item has its own wish already
    parts, wishes = [part for part in parts_of(request, state) if not part.stays], {}
    for units in state["items"]:
        # The request may have left open which of two laptops it was.
        own = [p for p in parts if units["id"] in [one["id"] for one in p.picks or p.among]]
        before = " , ".join(part.wish for part in own) if parts else as_read(request)
        if len(parts) == 1 and own and own[0].is_bare:  # "I'd like it in red, it's the mug"
            before = own[0].lead_in
        is_settled = units["id"] in (state.get("chosen") or {}) or before in units.get("instead", "")
        wishes[units["id"]] = f"{'' if is_settled else before} , {units.get('instead', '')}".strip(" ,")
    return wishes


def choose_variant(state: Choice) -> Update:
    units = undecided(state)[0]
    question = WHICH_OF_THESE if (state.get("wishes") or {}).get(units["id"]) else WHICH_VARIANT
    choices = [REMOVE_IT()] if state.get("removable") else []
    return interrupt(
        VARIANT.question(state, question(item=units_name(state["found"], units)), choices=choices)
    )


def note_variant(state: Choice, runtime: Runtime[Ports]) -> Update:
    return noted(state, state["variant"], runtime.context, asked=True) | {"variant": None}


def noted(state: Any, words: Mapping[str, str], ports: Ports, *, asked: bool) -> Update:
    update = {key: dict(state.get(key) or {}) for key in ("families", "traits", "wishes", "chosen")}
    said = []
    for units in [units for units in state["items"] if units["id"] in words]:
        id, line = units["id"], line_of(state["found"], units)
        goes = state.get("removing") and len(state["items"]) > MAX_SHOWN
        family = [] if goes else family_of(line, state, ports)
        values = values_of(family)
        whole = {
            **state,
            "families": {id: family},
            "traits": {id: values},
            "asked": asked,
            "encoder": ports.encoder,
        }
        verdict = verdict_on(words[id], units, whole)
        update["families"][id], update["wishes"][id] = verdict.offered, verdict.words
        update["traits"][id] = {name: some[:MAX_VALUES] for name, some in values.items()}
        update["chosen"].pop(id, None)
        update["chosen"] |= {} if verdict.sku is None else {id: verdict.sku}
        said += [Message(text=verdict.apology)] if verdict.apology else []
    return {**update, "said": said}


def family_of(line: Line, state: Mapping[str, Any], ports: Ports) -> list[Product]:
    """Where attributes do not tell its variants apart, their names serve as one."""
    family = [
        one for one in ports.shop.variants(line["sku"]) if one["currency"] == state["found"]["currency"]
    ]
    if len({tuple(one["attributes"].items()) for one in family}) == len(family):
        return family
    return [one | {"attributes": one["attributes"] | {"model": one["name"]}} for one in family]
