"""Which items are to be swapped or removed, where the same words also say what they become."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agent.flows.orders import items
from agent.flows.orders.instead import State, parts_of, pick_variants, wished, wished_of_chosen
from agent.flows.orders.shortlists import ARROW, undecided
from agent.flows.orders.wishes.parts import REMOVE, REMOVES, SWAPS, Part, as_read, halves
from agent.flows.value import Option
from agent.ports.shop import Units
from agent.understanding.choices import pick
from agent.understanding.choices.labels import from_picker
from agent.understanding.choices.positions import quantity_in
from agent.understanding.choices.revisions import ADDS
from agent.understanding.patterns import fold, pattern

Selection = list[Mapping[str, Any]]  # units, with any words for what they become as `instead`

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
_COUNT = pattern(r"^ ?(?:\d{1,3}|one|two|three|four|five|[一两二三四五])(?![a-z\d])")


def pick_swaps(text: str, state: State) -> Selection | None:
    if not (options := items.item_options(state)):
        return None
    if ARROW in text:
        return _spelt_out(text, state, options)
    if not state.get("items") and from_picker(fold(text).strip(), options):
        return [*(items.pick_items(text, state) or [])]
    words, parts = as_read(text), parts_of(text, state, options)
    if state.get("removable") and (surplus := _surplus(words, parts, options, state)):
        return [{**units, "instead": REMOVE} for units in surplus]
    if state.get("items"):
        new = _revision(text, parts, state)
        # Where the items stay the same, it is the variant that changes.
        return new if new and _counts(new) != _counts(state["items"]) else None
    if not all(part.stays for part in parts) and not _ALL_BUT.search(words):
        return [*wished(parts).values()] or None
    verb = SWAPS.search(words)
    old, wish = halves(words, verb.start() if verb else 0) or (text, "")
    picked = items.pick_items(old, state) or items.pick_items(text, state) or []
    return [{**units, "instead": wish} for units in picked] or None


def _spelt_out(text: str, state: State, options: list[Option]) -> Selection | None:
    """A language model's way, "2 × TS-BM -> TS-BL; Mug -> remove". Of several lines, the last stands."""
    selection: Selection = []
    for swap in [line for line in text.splitlines() if ARROW in line][-1].split(";"):
        old, _, new = (half.strip() for half in swap.partition(ARROW))
        old = items.in_order_words(old, state, options)
        left = [option for option in options if option["id"] not in _counts(selection)]
        if not (picked := pick(old, left, several=True, asked=False) or items.pick_items(old, state)):
            return None
        selection += [{**units, "instead": new} for units in picked]
    return selection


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


def _revision(text: str, parts: list[Part], state: State) -> Selection:
    words, chosen = as_read(text), state["items"]
    if not parts:
        if _LEAVES_IT.search(words) and undecided(state):
            return [units for units in chosen if units != undecided(state)[0]]
        if REMOVES.search(words) or "order" in words or pick_variants(text, state):
            return []
        return [*(items.pick_items(text, state) or [])]
    left = {one["id"] for part in parts if part.stays for one in part.picks or part.among}
    old = {units["id"]: units for units in chosen if units["id"] not in left}
    named = wished_of_chosen(parts, state)
    if not any(quantity_in(part.old)[0] for part in parts):
        named = {id: {**one, **old.get(id, {})} for id, one in named.items()}
    is_new, adds = bool(named.keys() - old.keys()), ADDS.search(words)
    has_wish = SWAPS.search(words) or not all(part.is_bare for part in parts)
    if named and not adds and (_ONLY.search(words) or (is_new and (_CORRECTS.search(words) or not has_wish))):
        return [*named.values()]
    return [*(old | named).values()]


def _counts(selection: Selection) -> dict[str, int]:
    return {units["id"]: units["quantity"] for units in selection}


ITEMS = replace(
    items.ITEMS,
    about="every item to change and what it becomes, by SKU if you see it or else in a few words: "
    f'"1 × TS-BM {ARROW} TS-BL; mug {ARROW} cheapest in blue; belt {ARROW} remove; cap {ARROW}". '
    "To correct it, give the whole list again",
    choose=pick_swaps,
    yields=("families",),
    shown=lambda state: None,  # the old item's name would read as what it becomes
)
