"""The few variants that a case keeps for each item. The shop has the rest, and any can be wished for."""

from collections.abc import Mapping
from typing import Any

from agent.flows.orders.cards import MAX_SHOWN, line_of, price_tag, with_options
from agent.flows.orders.items import WithItems
from agent.flows.orders.wishes.traits import Values, values_of
from agent.flows.value import Option
from agent.ports.shop import Line, Product, Units
from agent.wording import Reply, Text, verbatim

MAX_VALUES = 100  # of one attribute, in a checkpoint
NOTHING = ""  # in place of a SKU: the item is taken off the order
ARROW = "->"  # between an item and what it becomes

THE_SAME = Reply("{name} (the same again)", zh="{name} (同款换新)")


class Choice(WithItems, total=False):
    replaceable: bool  # the very same variant is a choice too, as for an item that came broken
    removable: bool  # so is nothing at all
    removing: bool  # and that is what the customer came for
    # These five are by line.
    families: dict[str, list[Product]]  # those to offer, and the one that was chosen
    traits: dict[str, Values]
    wishes: dict[str, str]  # words that narrowed the choice without settling it
    chosen: dict[str, str]  # SKUs
    variant: dict[str, str]  # the latest words, until they are noted


def undecided(state: Mapping[str, Any]) -> list[Units]:
    return [units for units in state["items"] if units["id"] not in (state.get("chosen") or {})]


def new_variant(state: Mapping[str, Any], units: Units) -> Product:
    family: list[Product] = state["families"][units["id"]]
    return next(one for one in family if one["sku"] == state["chosen"][units["id"]])


def values_for(state: Mapping[str, Any], line: str) -> Values:
    traits: dict[str, Values] = state.get("traits") or {}
    return traits[line] if line in traits else values_of(state["families"][line])


def variant_name(variant: Product, values: Values) -> str:
    telling = {name: value for name, value in variant["attributes"].items() if values.get(name) != [value]}
    return with_options(variant["name"], telling)


def label_of(variant: Product, line: Line, state: Mapping[str, Any]) -> Text:
    if variant["sku"] == line["sku"]:
        return THE_SAME(name=variant["name"])
    return verbatim(variant_name(variant, values_for(state, line["id"])))


def variant_options(state: Mapping[str, Any]) -> list[Option]:
    """For the next item that has none; or, once all have one, for the last."""
    if not (state.get("found") and state.get("families") and state.get("items")):
        return []
    units = [*undecided(state), state["items"][-1]][0]
    line = line_of(state["found"], units)
    return [
        Option(
            id=f"{line['id']}:{one['sku']}",
            label=label_of(one, line, state),
            words=[one["sku"]],
            detail=price_tag(one["price"], one["currency"]),
        )
        for one in state["families"][line["id"]]
        if can_be_had(one, units, state)
    ][:MAX_SHOWN]


def can_be_had(variant: Product, units: Units, state: Mapping[str, Any]) -> bool:
    is_same = variant["sku"] == line_of(state["found"], units)["sku"]
    return variant["stock"] >= units["quantity"] and (not is_same or bool(state.get("replaceable")))
