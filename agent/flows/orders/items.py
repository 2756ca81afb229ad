"""Choosing units of an order."""

import re
from collections.abc import Mapping
from typing import Any

from agent.flows.orders.cards import MAX_SHOWN, MORE, line_name, price_tag, units_name
from agent.flows.orders.holds import unclaimed as unclaimed  # the tutorial finds it here
from agent.flows.orders.lookup import Lookup
from agent.flows.state import Update
from agent.flows.value import Option, Value
from agent.ports.shop import Order, Units, is_item, paid_for
from agent.understanding.choices import pick
from agent.understanding.choices.descriptions import mentions, terms_in, terms_of
from agent.understanding.choices.meaning import in_own_words
from agent.understanding.choices.picks import is_by_price
from agent.understanding.choices.revisions import revised
from agent.understanding.patterns import fold, pattern
from agent.wording import Reply, Text, listing, verbatim

CHOOSE_ITEMS = Reply("Items", zh="商品")
EACH = Reply("{price} each", zh="每件 {price}")

_HOW_MANY = pattern(r"\b(?:\d\d?|one|two|three|four|five|all|both|every\w*|whole)\b|[一两三四五都全]|所有")
_SKU = re.compile(r"(?<![\w-])[A-Z][A-Z\d]*(?:[-_.][A-Za-z\d]+)+")
_PRONOUN = pattern(r"\b(?:it|them|(?:that|this) one|those|these)\b|它|[这那][个件双些]")


class WithItems(Lookup, total=False):
    eligible: list[Units]
    items: list[Units]


def item_options(state: Mapping[str, Any]) -> list[Option]:
    """Every eligible line can be named. A few are shown: those that the request left in doubt, if any."""
    if not state.get("found") or not state.get("eligible"):
        return []
    order, currency = state["found"], state["found"]["currency"]
    options = as_options(order, {units["id"]: units["quantity"] for units in state["eligible"]})
    lines = {line["id"]: line for line in order["lines"]}
    shown = (_in_doubt(state, options) or options)[:MAX_SHOWN]
    for option in shown:
        paid = price_tag(paid_for(lines[option["id"]], 1, currency), currency)
        option["detail"] = paid if option["quantity"] == 1 else EACH(price=paid)
    hidden = [option for option in options if "detail" not in option]
    for option in hidden:
        option["hidden"] = True
    return shown + hidden


def _in_doubt(state: Mapping[str, Any], options: list[Option]) -> list[Option]:
    """The lines that the request names, where two of them go by one name."""
    lines = state["found"]["lines"]
    has_twins = len({line["name"] for line in lines}) < len(lines)
    said = set(terms_in(_early(state))) if has_twins and not state.get("items") else set()
    named = [option for option in options if said & terms_of(option).heads] if said else []
    return named if len({terms_of(option).names for option in named}) < len(named) else []


def _early(state: Mapping[str, Any]) -> str:
    return str(state.get("early", {}).get("items", ""))


def in_order_words(text: str, state: Mapping[str, Any], options: list[Option]) -> str:
    """With the order's names for its items, where the customer has others."""
    own, labels = (
        {line["name"] for line in state["found"]["lines"]},
        {one["id"]: one["label"] for one in options},
    )
    by_sku = {
        line["sku"]: labels[line["id"]]["en"] for line in state["found"]["lines"] if line["id"] in labels
    }
    text = _SKU.sub(lambda code: by_sku.get(code[0], code[0]), text)
    if text.isascii() == all(name.isascii() for name in own) and mentions(text, options):
        return text
    return in_own_words(fold(text), own, state.get("encoder"))


def pick_items(text: str, state: Mapping[str, Any]) -> list[Units] | None:
    if not (options := item_options(state)):
        return None
    text, asked, chosen = in_order_words(text, state, options), state["asked"], state.get("items")
    if chosen and (revision := revised(text, options, chosen)) is not None:
        return revision or None
    if chosen and not mentions(text, options, by_name=True):  # "no, the cheaper one" is of the same kind
        ids = {units["id"] for units in chosen}
        kinds = {terms_of(option).names for option in options if option["id"] in ids}
        alike = [option for option in options if terms_of(option).names in kinds]
        options = alike if len(alike) > len(ids) and is_by_price(text) else options
    # Once the items are chosen, a bare "2" or "all" answers some other question.
    picked = pick(text, options, several=True, asked=asked and (not chosen or not text.strip().isdigit()))
    if chosen and not _HOW_MANY.search(fold(text)):  # "yes, return the mug" is still one of the three
        picked = [next((units for units in chosen if units["id"] == one["id"]), one) for one in picked]
    if picked and asked and not chosen and (left := without_rivals(picked, state, options)):
        whole = pick(_early(state), left, several=True, asked=False)
        return whole if all(one in whole for one in picked) else picked
    return picked or None


def without_rivals(picked: list[Units], state: Mapping[str, Any], options: list[Option]) -> list[Option]:
    """The options with which to read the request again, now that the answer says which laptop it meant."""
    ids = {one["id"] for one in picked}
    taken = {terms_of(option).names for option in options if option["id"] in ids}
    left = [option for option in options if option["id"] in ids or terms_of(option).names not in taken]
    return left if len(left) < len(options) else []


def item_names(state: WithItems) -> Text:
    return names(state["found"], state["items"])


def names(order: Order, items: list[Units]) -> Text:
    shown = [units_name(order, units) for units in items[:MAX_SHOWN]]
    return listing([*shown, MORE(count=len(items) - MAX_SHOWN)] if len(items) > MAX_SHOWN else shown)


ITEMS = Value(
    "items",
    'which items and how many, by SKU if you see it or else by name: "2 × MUG-1; desk lamp", or "all"',
    why=Reply("So that I only touch the items that you mean.", zh="这样我只会处理您指定的商品。"),
    depends_on=("order",),
    read=None,
    options=item_options,
    choose=pick_items,
    shown=item_names,
    several=True,
    called=("item", "items", "product", "商品", "东西"),
)


def known_items(state: Mapping[str, Any], value: Value = ITEMS) -> Update:
    """As `ITEMS.known`; and "it", or the only thing that there is to choose, is not asked about."""
    if known := value.known(state):
        return known
    eligible, focus = state["eligible"], state.get("focus", {})
    if len(eligible) == 1 and eligible[0]["quantity"] == 1:
        return {"items": [Units(id=eligible[0]["id"], quantity=1)]}
    is_same_order = "order" in focus and focus["order"]["value"]["id"] == state["found"]["id"]
    if is_same_order and "items" in focus and _PRONOUN.search(fold(_early(state))):
        meant = [units for units in eligible if units["id"] in focus["items"]["value"]]
        if meant and not mentions(_early(state), item_options(state), by_name=True):
            return {"items": [Units(id=units["id"], quantity=units["quantity"]) for units in meant]}
    return {}


def choosable(order: Order, quantities: dict[str, int]) -> list[Units]:
    """The goods of which any units can be chosen."""
    goods = [line["id"] for line in order["lines"] if is_item(line)]
    return [Units(id=id, quantity=quantities[id]) for id in goods if quantities.get(id, 0) > 0]


def as_options(order: Order, quantities: dict[str, int]) -> list[Option]:
    """The same, to pick among."""
    options: list[Option] = []
    seen: dict[str, int] = {}
    for line in order["lines"]:
        if (quantity := quantities.get(line["id"], 0)) <= 0 or not is_item(line):
            continue
        name = line_name(line)
        seen[name] = count = seen.get(name, 0) + 1
        label = verbatim(name if count == 1 else f"{name} [{count}]")
        words = [word for word in (line["sku"], *line["options"].values()) if word]
        price = float(line["unit_price"])
        options.append(
            {"id": line["id"], "label": label, "words": words, "quantity": quantity, "price": price}
        )
    return options
