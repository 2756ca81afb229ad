"""What comes of a wish for one item: a variant, a few to choose among, or an apology."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from agent.flows.orders.cards import MAX_SHOWN, line_name, line_of
from agent.flows.orders.instead import CODE, THE_SAME, is_removal, wish_in
from agent.flows.orders.shortlists import NOTHING, can_be_had, variant_name
from agent.flows.orders.wishes.fits import Fits, closest, fits
from agent.flows.orders.wishes.traits import traits_of
from agent.ports.shop import Product, Units
from agent.understanding.choices.descriptions import terms_in
from agent.understanding.choices.vocabulary import GOODS
from agent.understanding.patterns import fold
from agent.wording import Reply, Text

MAX_KEPT = 500  # characters of a wish

SOLD_OUT = Reply("I'm sorry: {variant} is out of stock.", zh="很抱歉，{variant} 库存不足。")
NO_SUCH = Reply("I'm sorry: we have no {name} like that.", zh="很抱歉，{name} 没有这样的款式。")
ONLY_ITS_KIND = Reply(
    "I can only swap {name} for another of its own kind.", zh="{name} 只能换成同一商品的其他款式。"
)
HAS_IT = Reply("{item} is what the order has already.", zh="订单里现在就是 {item}。")


class Verdict(NamedTuple):
    offered: list[Product]
    sku: str | None = None  # if it is settled
    words: str = ""  # for a later answer to build on
    apology: Text | None = None


def verdict_on(words: str, units: Units, state: Mapping[str, Any]) -> Verdict:
    """Here `state` has the item's whole family, and not only its shortlist."""
    line, family = line_of(state["found"], units), state["families"][units["id"]]
    values, before = state["traits"][units["id"]], (state.get("chosen") or {}).get(units["id"])
    own, chosen = (next((one for one in family if one["sku"] == sku), None) for sku in (line["sku"], before))
    stocked = [one for one in family if one is not own and one["stock"] >= units["quantity"]]
    again = [own] if own and can_be_had(own, units, state) else []
    offered = stocked[: MAX_SHOWN - 1] + again

    def settle(variant: Product, words: str = "") -> Verdict:
        if can_be_had(variant, units, state):
            return Verdict(offered if variant in offered else [*offered, variant], variant["sku"], words)
        if variant is own and not state.get("replaceable"):
            return Verdict(offered, apology=HAS_IT(item=line_name(line)) if state["asked"] else None)
        return Verdict(offered, apology=SOLD_OUT(variant=variant_name(variant, values)))

    if named := by_code(words, [one for one in family if one is not own or words == line["sku"]]):
        return settle(named)
    state = state if chosen else {**state, "chosen": {}}
    wish = wish_in(words, units, state)
    is_to_go = (state.get("removing") or before == NOTHING) and not wish.is_for_a_change
    if state.get("removable") and (is_to_go or is_removal(words, wish)):
        return Verdict(offered, NOTHING)
    if not own or not wish:
        if chosen:
            return settle(chosen)
        is_other_goods = words.lstrip(" ,").startswith(("a ", "an ")) and (
            set(terms_in(words)) & set(GOODS.values()) - set(terms_in(line["name"]))
        )
        reply = NO_SUCH if state["asked"] else ONLY_ITS_KIND if is_other_goods and offered else None
        return Verdict(offered, apology=reply(name=line["name"]) if reply else None)
    if chosen and wish.afresh and not wish.is_for_a_change and not THE_SAME.search(words):
        return settle(chosen)
    if wish.afresh and (again or not wish.is_for_a_change):
        return settle(own)

    def look_for(text: str, now: Product | None) -> Fits:
        base = now or own | {"price": line["unit_price"]}
        wished = wish_in(text, units, state if now else {**state, "chosen": {}})
        others = [one for one in family if one is not (own if wished.extremes else now or own)]
        return fits(wished, traits_of(values), base, others, units["quantity"])

    # An answer, or "the cheapest", chooses among what the earlier wish left, if it can.
    earlier = (state.get("wishes") or {}).get(units["id"]) if not (chosen and wish.demands) else ""
    found = look_for(f"{earlier} , {words}", None) if earlier else Fits([])
    if found.variants and not any(wish.unmet(one["attributes"]) for one in found.variants):
        words = f"{earlier} , {words}"
    else:
        found = look_for(words, chosen)
    sold_out = found.sold_out and SOLD_OUT(variant=variant_name(found.sold_out, values))
    if len(found.variants) == 1 and not sold_out:
        return settle(found.variants[0], words[-MAX_KEPT:])
    if found.variants:
        return Verdict(found.variants[:MAX_SHOWN], None, words[-MAX_KEPT:], sold_out)
    nearest = closest(wish, chosen or own, stocked)[: MAX_SHOWN - 1] + again
    return Verdict(nearest, apology=sold_out or NO_SUCH(name=line["name"]) if nearest else None)


def by_code(words: str, variants: list[Product]) -> Product | None:
    """The one whose SKU, or whose price to the cent, is in the words."""
    codes = set(CODE.findall(fold(words)))
    found = [
        one for one in variants if words == one["sku"] or (len(one["sku"]) > 3 and fold(one["sku"]) in codes)
    ]
    found = found or [one for one in variants if f"{one['price']:.2f}" in codes]
    return found[0] if len(found) == 1 else None
