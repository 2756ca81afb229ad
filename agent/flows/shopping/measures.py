"""Numbers with units, in a message or an attribute, brought to one unit for each dimension."""

import re
from functools import lru_cache
from typing import NamedTuple

from agent.understanding.patterns import fold, pattern
from agent.understanding.values.numbers import CHINESE, ENGLISH, number_in

INCH = 2.54
_DIMENSIONS: dict[str, dict[str, float]] = {
    "mass": {
        "g gram grams 克": 1,
        "kg kgs kilo kilos kilogram kilograms 千克 公斤": 1000,
        "斤": 500,
        "lb lbs": 453.592,
        "oz ounce ounces": 28.35,
    },
    "data": {"mb": 1 / 1024, "gb gig gigs": 1, "tb": 1024},
    "length": {
        "mm 毫米": 0.1,
        "cm 厘米 公分": 1,
        'in inch inches " 英寸 寸': INCH,
        "ft feet foot": 30.48,
        "m metre metres meter meters 米": 100,
    },
    "distance": {"km 公里 千米": 1, "mi mile miles 英里": 1.609},
    "volume": {"ml 毫升": 1, "l litre litres liter liters 升": 1000},
    "time": {
        "min mins minute minutes 分钟": 1 / 60,
        "h hr hrs hour hours 小时 个小时": 1,
        "day days 天": 24,
        "month months 个月": 730,
        "year years 年": 8760,
    },
    "frequency": {"hz 赫兹": 1, "khz": 1e3, "mhz": 1e6, "ghz": 1e9},
    "power": {"w watt watts 瓦": 1, "kw 千瓦": 1000},
    "charge": {"mah 毫安 毫安时": 1},
    "energy": {"wh": 1, "kwh": 1000},
    "pressure": {"pa 帕": 1, "kpa": 1000, "bar bars 巴": 1e5},
    "speed": {"km/h kph": 1, "mph": 1.609},
    "noise": {"db dba 分贝": 1},
    "brightness": {"lm lumen lumens 流明 nit nits": 1},
    "temperature": {"°c ℃ 度": 1},
    "people": {"person persons people man 人 个人": 1},
    "cores": {"core cores 核": 1},
    "gears": {"speed speeds gear gears 速": 1},
    "cups": {"cup cups 杯": 1},
    "seasons": {"season seasons 季": 1},
    "pieces": {"piece pieces 片": 1},
    "rating": {"star stars 星": 1},
    "megapixels": {"mp megapixel megapixels": 1, "万像素": 0.01},
}
UNITS = {
    unit: (dimension, factor)
    for dimension, units in _DIMENSIONS.items()
    for names, factor in units.items()
    for unit in names.split()
}
_UNIT = "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True)))
NUMBER = r"(?:(?<![\w.,])-)?\d{1,9}(?:[.,]\d{1,3}){0,2}"
_MEASURE = pattern(
    rf"(?<![a-z\d.$€£¥])(?P<number>{NUMBER}|{ENGLISH}|{CHINESE}?|[单双](?=人))[ -]?(?P<unit>{_UNIT})(?![a-z])"
)
_PIXELS = pattern(
    r"\b(?P<width>\d{3,4}) ?[x×*] ?\d{3,4}\b", r"(?<![\w.$€£¥])(?P<name>[2458]k|720p|1080p|1440p|2160p)\b"
)
_WIDTHS = {"720p": 1280, "1080p": 1920, "2k": 2560, "1440p": 2560, "4k": 3840, "2160p": 3840}
_WIDTHS |= {"5k": 5120, "8k": 7680}
_UNIT_IN_NAME = pattern(rf"[ _(\[/](?!speed|core|gear|season|piece|people|person)({_UNIT})[)\]]?$")
_BARE = pattern(rf"(?:约|~|about |up to )?({NUMBER})(?: ?[^\d\s]{{1,12}})?")


class Measure(NamedTuple):
    dimension: str  # empty for a plain number
    value: float
    start: int = 0
    end: int = 0
    unit: str = ""


def number(written: str) -> float:
    if written in ("单", "双"):
        return 1 if written == "单" else 2
    if not re.fullmatch(NUMBER, written):
        return float(number_in(written) or 0)
    whole, _, fraction = re.sub(r",(?=\d{3})", "", written).replace(",", ".").rpartition(".")
    return float(f"{whole.replace('.', '')}.{fraction}" if whole else fraction)


def measures_in(text: str) -> list[Measure]:
    folded, found = fold(text), []
    for match in _MEASURE.finditer(folded):
        dimension, factor = UNITS[match["unit"]]
        found.append(Measure(dimension, number(match["number"]) * factor, *match.span(), match["unit"]))
    for match in _PIXELS.finditer(folded):
        found.append(Measure("pixels", float(match["width"] or _WIDTHS[match["name"]]), *match.span()))
    return sorted(found, key=lambda measure: measure.start)


def split_unit(name: str) -> tuple[str, str]:
    """An attribute's name without its unit, and the unit: "weight" and "kg"."""
    found = _UNIT_IN_NAME.search(fold(name))
    return (name[: found.start()].strip(), name[slice(*found.span(1))]) if found else (name, "")


@lru_cache(maxsize=8192)
def measures_of(name: str, value: str) -> dict[str, float]:
    """An attribute's numbers by dimension. The unit may stand in its name, as in "weight_kg"."""
    found = measures_in(value)
    if [measure.unit for measure in found] in (["lb", "oz"], ["lbs", "oz"]):
        return {"mass": found[0].value + found[1].value}
    if found:
        return {measure.dimension: measure.value for measure in reversed(found)}
    if not (bare := _BARE.fullmatch(fold(value).strip())):
        return {}
    dimension, factor = UNITS.get("lb" if "pound" in value else fold(split_unit(name)[1]), ("", 1))
    return {dimension: number(bare[1]) * factor}
