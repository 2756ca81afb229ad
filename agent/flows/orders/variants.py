"""Choosing items and the variants that they become: for changing an order, and for exchanging."""

import re
from collections.abc import Mapping
from typing import Any

from langgraph.graph import END
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.flows.graph import CaseGraph
from agent.flows.messages import PERSON
from agent.flows.orders import items
from agent.flows.orders.cards import line_name, line_of, order_card, units_name, variant_name
from agent.flows.orders.instead import wishes_in
from agent.flows.state import Update, finish, say
from agent.flows.value import Option, Value
from agent.ports import Ports
from agent.ports.shop import Line, Product, Units
from agent.understanding.choices import pick
from agent.wording import Reply, listing, money, verbatim

WHICH_ITEMS = Reply("Which items would you like to swap?", zh="您想更换哪些商品？")
WHICH_VARIANT = Reply("What would you like instead of {item}?", zh="{item} 您想换成哪一款？")
NO_OTHER = Reply(
    "I'm sorry: no other variant of {items} is in stock.", zh="很抱歉，{items} 暂时没有其他款式有货。"
)
SOLD_OUT = Reply("I'm sorry: {variant} is out of stock.", zh="很抱歉，{variant} 库存不足。")
THE_SAME = Reply("{name} (the same again)", zh="{name} (同款换新)")
COLOUR_OR_SIZE = re.compile(r"colou?r|size|颜色|尺码|尺寸", re.IGNORECASE)


class Choosing(items.WithItems, total=False):
    replaceable: bool  # the very same variant is a choice too, as for an item that came broken
    # These three are by line.
    families: dict[str, list[Product]]
    wishes: dict[str, str]  # what the customer said that it should become, before being asked
    chosen: dict[str, str]  # SKUs
    variant: str  # the latest choice, until it is noted in `chosen`


class ItemsToSwap(Value):
    def resolve(self, text: str, state: Mapping[str, Any], *, asked: bool) -> Any:
        """Items that were named together with their replacements keep those words, as `instead`."""
        wishes = wishes_in(text)
        picks = [pick(wish.old, self.offered(state), several=True, asked=asked) for wish in wishes]
        named = [
            {**one, "instead": wish.new} for wish, some in zip(wishes, picks, strict=True) for one in some
        ]
        if named and all(picks) and len({one["id"] for one in named}) == len(named):
            return named
        # Rather ask than take one item of two.
        return None if len(wishes) > 1 else super().resolve(text, state, asked=asked)


def variant_options(state: Any) -> list[Option]:
    """For the next item that has none; or, once all have one, for any, so that a choice can be corrected."""
    if not state.get("families"):
        return []
    options = [
        option for units in undecided(state)[:1] or state["items"] for option in options_for(state, units)
    ]
    return sorted(options, key=lambda option: option["hidden"])


ITEMS = ItemsToSwap(**{**vars(items.ITEMS), "yields": ("families",)})
VARIANT = Value(
    "variant",
    "the variant that the customer wants instead: its colour, size and so on",
    why=Reply("So that we send you the right one.", zh="这样我们才能给您发对商品。"),
    depends_on=("items",),
    yields=("chosen", "wishes"),
    read=None,
    options=variant_options,
    called=("variant", "colour", "color", "size", "款式", "颜色", "尺码"),
)


def add_choosing(graph: CaseGraph, *, after: str, then: str) -> None:
    def next_step(state: Choosing) -> str:
        if "outcome" in state:
            return END
        return "note_variant" if state.get("variant") else "choose_variant" if undecided(state) else then

    graph.add_edge_unless_finished(after, "choose_items")
    graph.add_steps(choose_items, find_variants)
    graph.add_steps(choose_variant, note_variant)
    for source in ("find_variants", "note_variant"):
        graph.add_conditional_edges(source, next_step, ["choose_variant", "note_variant", then, END])


def choose_items(state: Choosing) -> Update:
    question = ITEMS.question(state, WHICH_ITEMS(), card=order_card(state["found"]))
    return ITEMS.known(state) or only_item(state) or interrupt(question)


def only_item(state: Choosing) -> Update:
    return items.known_items({"found": state["found"], "eligible": state["eligible"]})


def find_variants(state: Choosing, runtime: Runtime[Ports]) -> Update:
    if state.get("families"):
        return {}
    order, families, alone = state["found"], {}, []
    for units in state["items"]:
        line = line_of(order, units)
        family = [
            one for one in runtime.context.shop.variants(line["sku"]) if one["currency"] == order["currency"]
        ]
        if any(one["stock"] >= units["quantity"] for one in candidates(state, line, family)):
            families[line["id"]] = family
        else:
            alone.append(line_name(line))
    if not families:
        return finish("declined", NO_OTHER(items=listing(alone)), choices=[PERSON()])
    swappable = [units for units in state["items"] if units["id"] in families]
    return (say(NO_OTHER(items=listing(alone))) if alone else {}) | {
        "families": families,
        "items": [Units(id=units["id"], quantity=units["quantity"]) for units in swappable],
        "wishes": {units["id"]: wish_for(units, state) for units in swappable},
    }


def wish_for(units: Mapping[str, Any], state: Choosing) -> str:
    if "instead" in units:
        return str(units["instead"])
    early = state.get("early", {}).get("variant", "")
    if not (wishes := wishes_in(early)):
        return early if len(state["items"]) == 1 else ""
    for wish in wishes:
        named = [one["id"] for one in pick(wish.old, state["eligible"], several=True, asked=False)]
        if units["id"] in named or (not named and len(wishes) == 1):
            return wish.new
    return ""


def choose_variant(state: Choosing) -> Update:
    units = undecided(state)[0]
    wish = (state.get("wishes") or {}).get(units["id"])
    if wish and (variant := VARIANT.resolve(wish, state, asked=False)):
        return {"variant": variant}
    return interrupt(VARIANT.question(state, WHICH_VARIANT(item=units_name(state["found"], units))))


def note_variant(state: Choosing) -> Update:
    units, variant = next(
        (units, variant)
        for units in state["items"]
        for variant in state["families"][units["id"]]
        if option_id(units, variant) == state["variant"]
    )
    line = units["id"]
    update = {"variant": None, "wishes": {**(state.get("wishes") or {}), line: ""}}
    if variant["stock"] < units["quantity"]:
        return update | say(SOLD_OUT(variant=variant_name(variant, state["families"][line])))
    return update | {"chosen": {**(state.get("chosen") or {}), line: variant["sku"]}}


def undecided(state: Choosing) -> list[Units]:
    return [units for units in state["items"] if units["id"] not in (state.get("chosen") or {})]


def new_variant(state: Choosing, units: Units) -> Product:
    return next(one for one in state["families"][units["id"]] if one["sku"] == state["chosen"][units["id"]])


def option_id(units: Units, variant: Product) -> str:
    return f"{units['id']}:{variant['sku']}"


def candidates(state: Choosing, line: Line, family: list[Product]) -> list[Product]:
    same = [one for one in family if one["sku"] == line["sku"]]
    return [one for one in family if one not in same] + (same if state.get("replaceable") else [])


def options_for(state: Choosing, units: Units) -> list[Option]:
    line, family = line_of(state["found"], units), state["families"][units["id"]]
    return [as_option(line, units, variant, family) for variant in candidates(state, line, family)]


def as_option(line: Line, units: Units, variant: Product, family: list[Product]) -> Option:
    # People say "blue, L" even where all are blue.
    names = [*line["options"], *filter(COLOUR_OR_SIZE.fullmatch, variant["attributes"])]
    attributes = {name: variant["attributes"].get(name, "") for name in names}
    changes = {name: value for name, value in line["options"].items() if attributes[name] != value}
    is_same = variant["sku"] == line["sku"]
    return Option(
        id=option_id(units, variant),
        label=THE_SAME(name=variant["name"]) if is_same else verbatim(variant_name(variant, family)),
        detail=money(variant["price"], variant["currency"]),
        words=["identical", "replacement", "一样"] if is_same else [variant["sku"]],
        attributes=attributes,
        changes=changes,
        hidden=variant["stock"] < units["quantity"],
    )
