"""The variants that grant a wish. What it does not speak of stays as it is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from agent.flows.orders.wishes.traits import Traits
from agent.flows.orders.wishes.wish import Demand, Wish
from agent.ports.shop import Product


class Fits(NamedTuple):
    variants: list[Product]  # in stock, the least changed first
    sold_out: Product | None = None  # what was meant, where `variants` are only the next best


def fits(wish: Wish, traits: Traits, now: Product, others: Sequence[Product], quantity: int) -> Fits:
    """`now` is what they have, or have chosen so far."""
    stocked = _granting(wish, traits, now, [one for one in others if one["stock"] >= quantity])
    if stocked and (wish.extremes or not _changes(stocked[0], now, wish)):
        return Fits(
            _nearest([one for one in stocked if wish.extremes or not _changes(one, now, wish)], wish, traits)
        )
    ideal = next(iter(_granting(wish, traits, now, others)), None)
    is_meant = (
        ideal
        and ideal["stock"] < quantity
        and not (stocked and (wish.is_lenient or _changes(ideal, now, wish)))
    )
    return Fits(stocked, ideal if is_meant else None)


def closest(wish: Wish, now: Product, variants: list[Product]) -> list[Product]:
    """For when none grants the wish: those that grant most of it come first."""
    return sorted(variants, key=lambda one: (wish.unmet(one["attributes"]), _changes(one, now, wish)))


def _granting(wish: Wish, traits: Traits, now: Product, pool: Sequence[Product]) -> list[Product]:
    found = [one for one in pool if not wish.price or (one["price"] - now["price"]) * wish.price > 0]
    found = [one for one in found if not wish.cap or one["price"] <= wish.cap]
    by_name: dict[str, list[Demand]] = {}
    for demand in wish.demands:
        if demand.wanted:
            by_name.setdefault(demand.name, []).append(demand)
        else:
            found = [one for one in found if one["attributes"].get(demand.name) not in demand.values]
    # "I'd prefer red", with nothing else, is no mere preference.
    has_firm = wish.extremes or wish.price or not all(demand.soft for demand in wish.demands)
    soft = {name for name, some in by_name.items() if has_firm and some[0].soft}
    for name in by_name.keys() - soft:
        allowed = set().union(*(demand.values for demand in _precise(by_name[name])))
        found = [one for one in found if one["attributes"].get(name) in allowed]
    for name in now["attributes"].keys() - by_name.keys() if not wish.extremes else ():
        # A second choice of colour is better than a size that does not fit.
        kept = [one for one in found if one["attributes"].get(name) == now["attributes"][name]]
        found = (
            kept if kept and traits.names[name] == ("size",) and len(wish.demands) > len(by_name) else found
        )
    for name, some in by_name.items():  # the first choice that can be had
        meeting = ([one for one in found if one["attributes"].get(name) in d.values] for d in _precise(some))
        found = next(filter(None, meeting), found)
    for name, sign in wish.extremes.items():
        found = _most(found, lambda one: _rank(one, name, traits) * sign)  # noqa: B023
    found.sort(key=lambda one: (_changes(one, now, wish), one["price"]))
    least = [one for one in found if not _changes(one, now, wish)]
    return least or found


def _precise(demands: list[Demand]) -> list[Demand]:
    """In "a bigger one, say XL", XL is meant. "1TB SSD" and "Google Assistant" may be read word by word."""
    return [
        demand
        for demand in demands
        if not any(other.turn == demand.turn and set() < other.values < demand.values for other in demands)
    ]


def _nearest(variants: list[Product], wish: Wish, traits: Traits) -> list[Product]:
    """ "Bigger" is the next size that there is."""
    for demand in wish.demands:
        if demand.towards:
            variants = _most(variants, lambda one: -_rank(one, demand.name, traits) * demand.towards)  # noqa: B023
    return variants


def _changes(variant: Product, now: Product, wish: Wish) -> int:
    """How many attributes differ that the wish did not speak of."""
    spoken_of = {demand.name for demand in wish.demands} | wish.extremes.keys()
    return sum(variant["attributes"].get(n) != v for n, v in now["attributes"].items() if n not in spoken_of)


def _rank(variant: Product, name: str, traits: Traits) -> float:
    if name == "price":
        return float(variant["price"])
    return traits.ranks[name].get(variant["attributes"].get(name, ""), 0)


def _most(variants: list[Product], measure: Callable[[Product], float]) -> list[Product]:
    most = max(map(measure, variants), default=0)
    return [one for one in variants if measure(one) == most]
