"""The two values of a swap: which items, and what each is to become. A wish goes to the item named."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agent.flows.orders import items
from agent.flows.orders.cards import line_of
from agent.flows.orders.shortlists import MAX_VALUES, new_variant, undecided, values_for, variant_options
from agent.flows.orders.wishes.parts import REMOVES, SWAPS, Part, as_read, halves, parts_in
from agent.flows.orders.wishes.traits import traits_of
from agent.flows.orders.wishes.wish import Wish, read_wish
from agent.flows.value import Option, Value
from agent.ports.shop import Units
from agent.understanding.choices import pick
from agent.understanding.choices.labels import from_picker
from agent.understanding.choices.meaning import in_own_words
from agent.understanding.choices.positions import is_filler, positions_in, quantity_in, without_positions
from agent.understanding.choices.revisions import ADDS, revised
from agent.understanding.phrasing import fold, is_question, pattern
from agent.wording import Reply

State = Mapping[str, Any]

_ALL = pattern(r"\b(?:both|all|each|everything|them)\b|都|全部")
_ALL_BUT = pattern(r"\b(?:everything|all) (?:but|except|apart|other)|除了")
_ONLY = pattern(r"\b(?:only|just)\b(?! make| change| get| give| remove)|只")
_CORRECTS = pattern(r"^\W*(?:no|sorry|oops)\b|\b(?:meant?|instead|wrong|not the)\b|不是|不对|错了|我是说")
_LEAVES_IT = pattern(
    r"\b(?:leave|keep|skip|forget) (?:it|that|this)(?: one)?(?: as\b|\W*$| then)|这个[不就]?(?:不换|算了)"
)
KEEPS_ONLY = pattern(
    r"\b(?:(?:only|just) (?:need|want|keep|wanted|needed)|(?:need|want|keep) (?:only|just))\b(?! to\b)"
    r"(?P<kept>[^,.]*)",
    r"(?:\b(?:quantity|qty|reduce|down)\b[^,.]*?\bto|只(?:需要|要|留)|数量[^,]*?[成为到]) ?(?P<count>[^,.]*)",
)
_NO_REMOVAL = pattern(
    r"\bif\b|\bcancel\b(?: \w+){0,2} (?:order|request|change|that)\b|^\W*cancel\W*$|取消(?:订单|order|\W*$)"
)
CODE = pattern(r"[a-z\d]+(?:[-_.][a-z\d]+)*")
_COUNT = pattern(r"^ ?(?:\d{1,3}|one|two|three|four|five|[一两二三四五])(?![a-z\d])")


def parts_of(text: str, state: State) -> list[Part]:
    options = items.item_options(state)
    attributes = {fold(name) for line in state["found"]["lines"] for name in line["options"]}
    words = as_read(items.in_order_words(text, state, options))
    return parts_in(words, options, attributes, removable=bool(state.get("removable")))


def pick_swaps(text: str, state: State) -> list[dict[str, Any]] | None:
    """Units, with any words for what they become as `instead`."""
    if not (options := items.item_options(state)):
        return None
    words, parts = as_read(text), parts_of(text, state)
    if from_picker(fold(text).strip(), options) and not state.get("items"):
        parts = []
    elif state.get("removable") and (surplus := _surplus(words, parts, options, state)):
        return [{**units, "instead": "remove"} for units in surplus]
    elif state.get("items"):
        return _revision(text, parts, options, state)
    if not parts or _ALL_BUT.search(words):
        verb = SWAPS.search(words)
        old, new = halves(words, verb.start() if verb else 0) or (text, "")
        picked = items.pick_items(old, state) or items.pick_items(text, state)
        return (picked and [{**units, "instead": new} if new else {**units} for units in picked]) or None
    return _wished(parts) or None


def _wished(parts: list[Part]) -> list[dict[str, Any]]:
    """Rather none than one item of two."""
    found: dict[str, dict[str, Any]] = {}
    for part in parts:
        if not (picks := part.picks):
            return []
        for units in picks:
            earlier = found.get(units["id"], {}).get("instead", "")
            found[units["id"]] = {**units, "instead": f"{earlier} , {part.wish}"}
    return list(found.values())


def _surplus(words: str, parts: list[Part], options: list[Option], state: State) -> list[Units]:
    """What is not wanted, by "I only need one of the mugs" or "keep only the lamp"."""
    if not (found := KEEPS_ONLY.search(words)):
        return []
    kept = found["kept"] or found["count"] or ""
    among = parts[0].among if parts else [option for option in options if option["quantity"] > 1]
    if count := _COUNT.match(kept):
        left = quantity_in(f"{count[0].strip()} of")[0] or 0
        if len(among) == 1 and 0 < left < among[0]["quantity"]:
            return [Units(id=among[0]["id"], quantity=among[0]["quantity"] - left)]
        is_alike = parts and len({option["words"][0] for option in among if option["words"]}) == 1
        return [Units(id=one["id"], quantity=one["quantity"]) for one in among[left:]] if is_alike else []
    if state["asked"] or SWAPS.search(kept) or any(part.marked for part in parts):
        return []
    stay = {one["id"] for one in pick(words[found.end() - len(kept) :], options, several=True, asked=False)}
    return [
        Units(id=one["id"], quantity=one["quantity"]) for one in options if stay and one["id"] not in stay
    ]


def _revision(
    text: str, parts: list[Part], options: list[Option], state: State
) -> list[dict[str, Any]] | None:
    """None where the items stay the same, for then it is the variant that changes."""
    words, old = as_read(text), {units["id"]: units for units in state["items"]}
    named = {one["id"]: one for one in _wished(_among_chosen(parts, state))}
    if not any(quantity_in(part.old)[0] for part in parts):
        named = {id: {**one, **old.get(id, {})} for id, one in named.items()}
    has_wish = any(
        part.marked or not is_filler(part.wish[len(part.old) :]) or part.wish == "remove" for part in parts
    )
    has_wish |= bool(named) and bool(SWAPS.search(words))
    new: Mapping[str, Any]
    if not parts and _LEAVES_IT.search(words) and undecided(state):
        new = {id: units for id, units in old.items() if id != undecided(state)[0]["id"]}
    elif not named:
        picked = revised(text, options, state["items"])
        if picked is None and not parts and not pick_variants(text, state):
            picked = items.pick_items(text, state)
        new = {units["id"]: units for units in picked or []}
    elif _ONLY.search(words) or (
        named.keys() - old.keys() and _CORRECTS.search(words) and not ADDS.search(words)
    ):
        new = named
    else:
        new = old | named if has_wish or ADDS.search(words) or named.keys() <= old.keys() else named
    is_same = {id: one["quantity"] for id, one in new.items()} == {
        id: one["quantity"] for id, one in old.items()
    }
    return None if is_same else list(new.values()) or None


def _among_chosen(parts: list[Part], state: State) -> list[Part]:
    """Of two shirts, "the shirt" is the one that is being changed."""
    ids = {units["id"] for units in [*undecided(state)[:1]]}, {units["id"] for units in state["items"]}
    narrowed = []
    for part in parts:
        theirs = next(filter(None, ([o for o in part.among if o["id"] in some] for some in ids)), part.among)
        narrowed.append(
            part if part.picks and (part.marked or "the " in part.old) else replace(part, among=theirs)
        )
    return narrowed


def pick_variants(text: str, state: State) -> dict[str, str] | None:
    """By line, the words for what it becomes. The step that notes them has the shop, and looks them up."""
    if not state.get("families") or not state.get("items"):
        return None
    options, words, open_ = variant_options(state), as_read(text), undecided(state)[:1]
    if exact := from_picker(fold(text).strip(), options):
        line, _, sku = options[min(exact)]["id"].partition(":")
        return {line: sku}
    units_by_line = {units["id"]: units for units in [*open_, *reversed(state["items"])]}
    if parts := parts_of(text, state):
        named = {one["id"]: one["instead"] for one in _wished(_among_chosen(parts, state))}
        if not named.keys() <= units_by_line.keys():
            return None
        if wishes := {id: wish for id, wish in named.items() if _weight(wish, units_by_line[id], state)}:
            return wishes
    elif weights := {id: weight for id, u in units_by_line.items() if (weight := _weight(words, u, state))}:
        is_for_all = _ALL.search(words) and not re.search(r"\b(?:rest|else|same)\b|[不一其]", words)
        return dict.fromkeys(weights if is_for_all else [max(weights, key=weights.__getitem__)], words)
    places = positions_in(words, len(options)) if open_ and state["asked"] else None
    if places and len(places) == 1 and 0 <= places[0] < len(options) and len(words) < 60:
        return {open_[0]["id"]: options[places[0]]["id"].partition(":")[2]}
    return None


def _weight(words: str, units: Units, state: State) -> int:
    """How well the words suit this item: 2 if they ask for what it comes in, 1 if for the like."""
    line, values = line_of(state["found"], units), values_for(state, units["id"])
    if state.get("removable") and is_removal(words, wish_in(words, units, state)):
        return 2
    if wish := wish_in(
        without_positions(words) if is_filler(without_positions(words)) else words, units, state
    ):
        return 1 + all(demand.values for demand in wish.demands)
    family = state["families"][units["id"]]
    codes = {fold(one["sku"]) for one in family} | {f"{one['price']:.2f}" for one in family}
    tokens = set(CODE.findall(words))
    like_sku = any(len(t) == len(line["sku"]) > 6 and not t.isalpha() for t in tokens)
    # Not every value is at hand, so a few words may well be one.
    unlisted = any(len(some) >= MAX_VALUES for some in values.values()) and len(tokens) < 7
    return 2 if tokens & codes else int(like_sku or (unlisted and bool(tokens) and not is_question(words)))


def wish_in(words: str, units: Units, state: State) -> Wish:
    line, values = line_of(state["found"], units), values_for(state, units["id"])
    now = (
        new_variant(state, units)["attributes"]
        if (state.get("chosen") or {}).get(line["id"])
        else line["options"]
    )
    # The "electric" of an electric kettle is not its stove.
    words = words.replace(fold(line["name"]), " ") if " " in line["name"] and "model" not in values else words
    own = [value for some in values.values() for value in some]
    if words.isascii() != all(map(str.isascii, own)):
        words = in_own_words(words, own, state.get("encoder"))
    return read_wish(words, traits_of(values), now, asked=state["asked"])


def is_removal(words: str, wish: Wish) -> bool:
    """ "I don't want the red one, make it blue" is none."""
    return bool(REMOVES.search(words)) and not (wish.demands or wish.extremes or _NO_REMOVAL.search(words))


ITEMS = replace(items.ITEMS, choose=pick_swaps, yields=("families",))
VARIANT = Value(
    "variant",
    "the variant that the customer wants instead, in their words: its colour, size and so on",
    why=Reply("So that we send you the right one.", zh="这样我们才能给您发对商品。"),
    depends_on=("order",),
    yields=("chosen", "wishes"),
    read=None,
    options=variant_options,
    choose=pick_variants,
    called=("variant", "colour", "color", "size", "款式", "颜色", "尺码"),
)
