"""What each item is to become, in the customer's words. A wish goes to the item that it names."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agent.flows.orders import items
from agent.flows.orders.cards import MAX_SHOWN, line_of
from agent.flows.orders.shortlists import (
    MAX_VALUES,
    NOTHING,
    new_variant,
    undecided,
    values_for,
    variant_options,
)
from agent.flows.orders.wishes.parts import REMOVES, Part, as_read, parts_in
from agent.flows.orders.wishes.traits import traits_of
from agent.flows.orders.wishes.wish import Wish, read_wish
from agent.flows.value import Option, Value
from agent.ports.shop import Product, Units
from agent.understanding.choices.labels import from_picker
from agent.understanding.choices.meaning import in_own_words
from agent.understanding.choices.positions import is_filler, positions_in, without_positions
from agent.understanding.patterns import clauses, fold, is_question, pattern
from agent.wording import Reply

State = Mapping[str, Any]

_ALL = pattern(r"\b(?:both|all|each|everything|them)\b|都|全部")
_AGREES = pattern(
    r"(?!.*(?:\b(?:but|actually|instead|rather|make it)\b|但|不过|还是|改))"
    r"\W*(?:(?:yes|yeah|yep|ok|okay|sure|perfect|great|confirm(?:ed)?|correct)\b|好|对|是的|确认|可以)"
)
THE_SAME = pattern(r"\b(?:same (?:one|again|item)|identical|replacement)\b|一样的|同款")
_THE_REST = pattern(r"\b(?:rest|else|same)\b|[不一其]")
_NO_REMOVAL = pattern(
    r"\bif\b|\bcancel\b(?: \w+){0,2} (?:order|request|change|that|it)\b",
    r"^\W*cancel\W*$|取消(?:订单|order|\W*$)",
)
CODE = pattern(r"[a-z\d]+(?:[-_.][a-z\d]+)*")


def parts_of(text: str, state: State, options: list[Option] | None = None) -> list[Part]:
    """`options` are the case's items, for a caller that has listed them already."""
    options = options or items.item_options(state)
    attributes = set(map(fold, {name for line in state["found"]["lines"] for name in line["options"]}))
    words = as_read(items.in_order_words(text, state, options))
    return parts_in(words, options, attributes, removable=bool(state.get("removable")))


def wished(parts: list[Part]) -> dict[str, Mapping[str, Any]]:
    """By line, its units with their wish as `instead`. Rather none than one item of two."""
    found: dict[str, Mapping[str, Any]] = {}
    for part in [part for part in parts if not part.stays]:
        if not (picks := part.picks):
            return {}
        for units in picks:
            earlier = found.get(units["id"], {}).get("instead", "")
            found[units["id"]] = {**units, "instead": f"{earlier} , {part.wish}"}
    return found


def wished_of_chosen(parts: list[Part], state: State) -> dict[str, Mapping[str, Any]]:
    """The same, later on. Of two shirts, "the shirt" is then the one that is being changed."""
    asked_about = undecided(state)[:1] if state.get("families") else []

    def narrowed(part: Part) -> Part:
        if part.picks and (part.marked or "the " in part.old):
            return part
        for some in (asked_about, state["items"]):
            if theirs := [option for option in part.among if option["id"] in {units["id"] for units in some}]:
                return replace(part, among=theirs)
        return part

    found = wished([narrowed(part) for part in parts])
    for units in asked_about:  # "green, and make the mug red" answers the question first
        if found and units["id"] not in found and _weight(parts[0].lead_in, units, state):
            found[units["id"]] = {**units, "instead": parts[0].lead_in}
    return found


def pick_variants(text: str, state: State) -> dict[str, str] | None:
    """By line, the words for what it becomes. The step that notes them has the shop, and looks them up."""
    if not (state.get("found") and state.get("families") and state.get("items")):
        return None
    options, words = variant_options(state), as_read(text)
    # Words that suit several items are for the one that was asked about, or else the latest.
    lines = {units["id"]: units for units in [*undecided(state)[:1], *state["items"][::-1][:MAX_SHOWN]]}
    if exact := from_picker(fold(text).strip(), options):
        return _as_chosen(options[min(exact)])
    if parts := parts_of(text, state):
        named, yes = wished_of_chosen(parts, state), "yes , " * bool(_AGREES.match(words))
        if not named.keys() <= lines.keys():
            return None
        if wishes := {
            id: one["instead"] for id, one in named.items() if _weight(yes + one["instead"], lines[id], state)
        }:
            return wishes
    elif weights := {id: weight for id, units in lines.items() if (weight := _weight(words, units, state))}:
        is_for_all = _ALL.search(words) and not _THE_REST.search(words)
        return dict.fromkeys(weights if is_for_all else [max(weights, key=weights.__getitem__)], words)
    for start, end in clauses(words) if undecided(state) and state["asked"] else []:
        places = positions_in(words[start:end], len(options))
        if places and len(places) == 1 and places[0] in range(len(options)) and end - start < 45:
            return _as_chosen(options[places[0]])
    return None


def _as_chosen(option: Option) -> dict[str, str]:
    return {option["id"].removesuffix(f":{option['words'][0]}"): option["words"][0]}


def _weight(words: str, units: Units, state: State) -> int:
    """How well the words suit this item: 2 if they ask for what it comes in, 1 if for the like."""
    line, values = line_of(state["found"], units), values_for(state, units["id"])
    wish = wish_in("" if is_filler(without_positions(words)) else words, units, state)
    sku = (state.get("chosen") or {}).get(line["id"])
    if state.get("removable") and is_removal(words, wish):
        return 0 if sku == NOTHING else 2
    if sku and _is_restated(words, wish, new_variant(state, units)):
        return 0
    if wish:
        return 1 + all(demand.values for demand in wish.demands)
    others = [one for one in state["families"][line["id"]] if one["sku"] != sku]
    codes = {fold(one["sku"]) for one in others} | {f"{one['price']:.2f}" for one in others}
    tokens = set(CODE.findall(words)) - {fold(sku or ""), fold(line["sku"])}
    like_sku = any(len(t) == len(line["sku"]) > 6 and not t.isalpha() for t in tokens)
    # Not every value is at hand, so a few words may well be one.
    unlisted = any(len(some) >= MAX_VALUES for some in values.values()) and len(tokens) < 7
    return 2 if tokens & codes else int(like_sku or (unlisted and bool(tokens) and not is_question(words)))


def _is_restated(words: str, wish: Wish, chosen: Product) -> bool:
    """ "Yes, the bigger one in red" agrees to what was chosen: it does not ask for a bigger one still."""
    if not _AGREES.match(words):
        return wish.afresh and not wish.is_for_a_change and not THE_SAME.search(words)
    named = [demand for demand in wish.demands if not demand.towards]
    ruled_out = any(chosen["attributes"].get(d.name) in d.values for d in named if not d.wanted)
    return not ruled_out and not Wish(named).unmet(chosen["attributes"])


def wish_in(words: str, units: Units, state: State) -> Wish:
    line, values = line_of(state["found"], units), values_for(state, units["id"])
    has_chosen = (state.get("chosen") or {}).get(line["id"])
    now = new_variant(state, units)["attributes"] if has_chosen else line["options"]
    # The "electric" of an electric kettle is not its stove.
    words = words.replace(fold(line["name"]), " ") if " " in line["name"] and "model" not in values else words
    own = [value for some in values.values() for value in some]
    if words.isascii() != all(map(str.isascii, own)):
        words = in_own_words(words, own, state.get("encoder"))
    return read_wish(words, traits_of(values), now, asked=state["asked"])


def is_removal(words: str, wish: Wish) -> bool:
    """ "I don't want the red one, make it blue" is none."""
    return bool(REMOVES.search(words)) and not (wish.demands or wish.extremes or _NO_REMOVAL.search(words))


VARIANT = Value(
    "variant",
    "only to answer the question of what one item becomes: a SKU or an option's label, or else a few words",
    why=Reply("So that we send you the right one.", zh="这样我们才能给您发对商品。"),
    depends_on=("order",),
    yields=("chosen", "wishes"),
    read=None,
    options=variant_options,
    choose=pick_variants,
    called=("variant", "colour", "color", "size", "款式", "颜色", "尺码"),
)
