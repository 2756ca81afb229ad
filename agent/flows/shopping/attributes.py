"""What a product's attributes say, whatever the shop has called them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log
from statistics import median
from typing import NamedTuple

from agent.flows.shopping.bounds import Limit
from agent.flows.shopping.measures import INCH, measures_of, split_unit
from agent.flows.shopping.need import Wish, size_term
from agent.flows.shopping.terms import entry, same, terms_in, words_in
from agent.ports.shop import Product
from agent.understanding.patterns import fold, pattern

LESS_IS_BETTER = {"weight", "noise"}
MORE_IS_BETTER = {"ram", "storage", "cpu", "gpu", "refresh rate", "resolution", "battery", "range", "camera"}
MORE_IS_BETTER |= {"power", "speed", "gears", "pressure", "suction", "brightness", "load", "warranty"}
MORE_IS_BETTER |= {"rating", "waterproof"}
# A quality's direction and the attributes that show it: the first group that the goods have.
_QUALITIES = {
    "cheap": (-1, ["price"]),
    "light": (-1, ["weight"]),
    "quiet": (-1, ["noise"]),
    "thin": (-1, ["thickness"]),
    "warm": (-1, ["temperature"]),
    "bright": (1, ["brightness"]),
    "fast": (1, ["cpu,gpu,ram,refresh rate", "speed,suction", "power,pressure", "gears"]),
    "big": (1, ["screen", "people", "capacity", "size", "length,width,height"]),
    "long": (1, ["battery,range", "length"]),
}
_TOPIC_OF_DIMENSION = {"volume": "capacity", "distance": "range", "pixels": "resolution", "mass": "weight"}
_NO = pattern(r"(?:no|none|false|0|n|n/a|-|否|无|没有)$|not? |non-|不(?!锈)")
_MODEL_NUMBER = pattern(r"(?:[rg]tx|rx|\bi|ryzen|ultra|\bm) ?(\d{1,4})")
_COUNTED = ("people", "gears", "cups", "seasons", "pieces", "rating", "cores")
_SLACK = 1e-6


class Scale(NamedTuple):
    """One number that products can be compared by."""

    topic: str
    dimension: str


PRICE = Scale("price", "money")


@lru_cache(maxsize=4096)
def topic_of(name: str) -> str:
    """The same for "Weight (kg)", "net_weight" and "重量"."""
    words = words_in(split_unit(name)[0])
    topics = [word.term for word in words if word.section == "topic"]
    specific = [topic for topic in topics if topic not in ("size", "capacity", "rating")]
    others = [word.term for word in words if word.section in ("feature", "goods")]
    return next(iter(specific or others or topics), " ".join(word.term for word in words) or fold(name))


def readings(product: Product) -> dict[Scale, float]:
    found = {PRICE: float(product["price"])}
    for name, value in product["attributes"].items():
        for scale, number in _readings(name, value):
            found.setdefault(scale, number)
    return found


@lru_cache(maxsize=8192)
def _readings(name: str, value: str) -> list[tuple[Scale, float]]:
    topic, measures = topic_of(name), dict(measures_of(name, value))
    if topic in ("ram", "storage", "gpu") and "mass" in measures:
        measures["data"] = measures.pop("mass")  # "16G"
    if topic in ("cpu", "gpu") and (model := _MODEL_NUMBER.search(fold(value))):
        measures["tier"] = int(model[1]) % 100  # an RTX 3080 is above an RTX 4050
    return [(Scale(topic, dimension), number) for dimension, number in measures.items()]


def evidence(product: Product, term: str) -> str | None:
    """The attribute by which a product answers to a term, "" for its name or category, or None."""
    attributes = {} if term.isdigit() else product["attributes"]  # a bare number is a model's
    for name, value in [*attributes.items(), ("", product["name"]), ("", product["category"])]:
        if _NO.match(fold(value).strip()) and name:
            if term in terms_in(name):
                return None
        elif any(same(term, other) for other in _claims(name, value)):
            return name
    return None


def claims(product: Product) -> Iterator[str]:
    for name, value in [*product["attributes"].items(), ("", product["name"])]:
        yield from _claims(name, value)


@lru_cache(maxsize=8192)
def _claims(name: str, value: str) -> frozenset[str]:
    terms = terms_in(name) | terms_in(value)
    if "size" in terms_in(name):
        terms |= {size_term(size) for size in re.findall(r"[a-z\d.]+|加?[大中小][号码]", fold(value))}
    return frozenset(terms)


def natural_sign(scale: Scale) -> int:
    return (scale.topic in MORE_IS_BETTER) - (scale.topic in LESS_IS_BETTER)


def scales_for_wish(wish: Wish, scales: Sequence[Scale]) -> dict[Scale, int]:
    """The scales that a wish is about, each with the direction that pleases."""
    if wish["term"] == "good":
        return {scale: natural_sign(scale) for scale in scales if natural_sign(scale)}
    # A bare mention of weight is a wish for less of it.
    usual = -1 if wish["term"] in LESS_IS_BETTER and wish["sign"] > 0 else 1
    sign, groups = _QUALITIES.get(wish["term"], (usual, [wish["term"]]))
    for topic_of_scale in (lambda scale: scale.topic, _implied_topic):
        for group in groups:
            if found := [s for s in scales if any(_names(t, topic_of_scale(s)) for t in group.split(","))]:
                return dict.fromkeys(found, sign * wish["sign"])
    return {}


def scales_for_limit(limit: Limit, table: Sequence[dict[Scale, float]]) -> list[Scale]:
    scales = list(dict.fromkeys(scale for row in table for scale in row))
    dimension = limit["dimension"]
    alike = [scale for scale in scales if scale.dimension == dimension]
    if (named := [scale for scale in alike if _names(limit["topic"], scale.topic)]) or not dimension:
        return named
    if not alike and dimension in _COUNTED:
        counts = (topic_of(dimension), limit["topic"], "capacity" if dimension in ("people", "cups") else "")
        return [scale for scale in scales if not scale.dimension and scale.topic in counts][:1]

    def distance(scale: Scale) -> float:
        """Unnamed, 16 GB is memory and 512 GB is storage: whichever usually has such values."""
        usual = median(row[scale] for row in table if scale in row)
        return abs(log((abs(usual) + 1) / (abs(limit["value"]) + 1))) + 2 * (scale.topic == "gpu")

    if limit["topic"] in ("ram", "storage", "gpu"):
        alike = [scale for scale in alike if not entry(scale.topic).section or limit["topic"] == "ram"]
    return [min(alike, key=distance)] if alike else []


def keeps(limit: Limit, value: float) -> bool:
    bound, side = limit["value"], limit["side"]
    if side == "stated" and limit["dimension"] == "length":
        return bound * 0.98 <= value < bound + INCH  # a 15.6-inch laptop is a 15-inch one
    if side == "about" or (side == "stated" and limit["dimension"] in ("mass", "volume")):
        return abs(value - bound) <= abs(bound) * 0.15
    if side == "most" or (side == "stated" and limit["dimension"] in ("noise", "temperature")):
        return value <= bound + _SLACK
    return value >= bound * (0.97 if limit["dimension"] == "data" else 1) - _SLACK  # 1000 GB is 1 TB


def _implied_topic(scale: Scale) -> str:
    """Under a name that the glossary lacks, the unit says what is measured."""
    return "" if entry(scale.topic).section else _TOPIC_OF_DIMENSION.get(scale.dimension, scale.dimension)


def _names(term: str, topic: str) -> bool:
    return same(term, topic) or term in topic.split()
