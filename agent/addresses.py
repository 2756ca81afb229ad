"""A postal address in its parts, for a shop whose system cannot take it as one line."""

import re
from contextlib import suppress
from functools import cache

from babel import Locale
from i18naddress import load_validation_data

from agent.ports.shop import Address
from agent.understanding.patterns import HAN
from agent.understanding.values.addresses import STREET, UNIT

NEEDED = ("street", "city", "region", "postcode")

_CHINESE = re.compile(f"[{HAN}]")
_CHINESE_CITY = re.compile(rf"[{HAN}]{{2,8}}?(?:市|自治州|地区|盟)")
_UNIT = re.compile(rf"(?:{UNIT}|#)", re.IGNORECASE)
# With no comma, the town begins after the kind of street and any flat.
_STREET_ENDS = re.compile(rf".+\b{STREET}\.?(?: (?:{UNIT}\.?|#) ?\w+)?", re.IGNORECASE)


def split_address(text: str, old: Address) -> Address:
    """It is in the old one's country unless it names another. A part that it lacks is empty."""
    pieces, country = _pieces(text), old["country"]
    last = pieces[-1].casefold().replace(".", "") if len(pieces) > 1 else ""
    if last in _countries() and last not in _regions(country):
        country = _countries()[last]
        pieces.pop()
    rest, postcode = _take_postcode(", ".join(pieces), country)
    parts = Address(street="", unit="", city="", region="", postcode=postcode, country=country)
    return _in_chinese(rest, parts) if _CHINESE.search(rest) else _in_pieces(_pieces(rest), parts)


def missing_parts(new: Address, old: Address) -> list[str]:
    """Of those that the old one has: the shop's checkout knows best what its carriers need."""
    had, has = dict(old), dict(new)
    return [name for name in NEEDED if not has[name] and (had[name] or name == "street")]


def one_line(parts: Address) -> str:
    street, unit, city, region = parts["street"], parts["unit"], parts["city"], parts["region"]
    if _CHINESE.search(street):
        return f"{region}{city if city != region else ''}{street}{unit} {parts['postcode']}".strip()
    return ", ".join(filter(None, [street, unit, city, f"{region} {parts['postcode']}".strip()]))


def _pieces(text: str) -> list[str]:
    return [piece for part in re.split("[,，\n]", text) if (piece := " ".join(part.split()))] or [""]


def _take_postcode(text: str, country: str) -> tuple[str, str]:
    if not (shape := _facts(country).get("zip")):
        return text, ""
    for found in reversed(list(re.finditer(rf"(?<![a-z\d#])(?:{shape})(?![a-z\d])", text, re.IGNORECASE))):
        before = text[: found.start()]
        if before and not _UNIT.search(before.rstrip().rpartition(" ")[2]):  # no number of a house or flat
            return before.removesuffix("邮编") + text[found.end() :], found[0].upper()
    return text, ""


def _in_pieces(pieces: list[str], parts: Address) -> Address:
    if len(pieces) == 1 and (street := _STREET_ENDS.match(pieces[0])):
        pieces = _pieces(f"{street[0]},{pieces[0][street.end() :]}")
    first, *rest = pieces
    regions = _regions(parts["country"])
    for at in reversed(range(len(rest))):
        words = rest[at].split()
        tails = ((n, " ".join(words[n:]).casefold().rstrip(".")) for n in range(len(words)))
        cut, name = next(((n, tail) for n, tail in tails if tail in regions), (0, ""))
        # By itself "New York" is the city, and "NY" the state.
        if name and (cut or len(rest) > 1 or name == regions[name].casefold()):
            parts["region"], rest[at] = regions[name], " ".join(words[:cut])
            break
    rest = [piece for piece in rest if piece]
    if rest and not _UNIT.match(rest[-1]):
        parts["city"] = rest.pop()
    lines = [first, *rest]
    parts["street"] = ", ".join(line for line in lines if not _UNIT.match(line))
    parts["unit"] = ", ".join(line for line in lines if _UNIT.match(line))
    return parts


def _in_chinese(text: str, parts: Address) -> Address:
    """From the largest to the smallest. What was added after a comma belongs before it."""
    rest, regions = "".join(reversed(_pieces(text))), _regions(parts["country"])
    for name in sorted({*regions, *(name[:-1] for name in regions if name[-1] in "省市")}, key=len)[::-1]:
        if rest.startswith(name) and _CHINESE.match(name):
            parts["region"] = regions.get(name) or regions.get(f"{name}省") or regions[f"{name}市"]
            rest = rest.removeprefix(name)
            break
    if parts["region"].endswith("市"):
        parts["city"] = parts["region"]
    elif city := _CHINESE_CITY.match(rest):
        parts["city"], rest = city[0], rest[city.end() :]
    parts["street"] = rest
    return parts


@cache
def _facts(country: str) -> dict[str, str]:
    with suppress(ValueError, LookupError):  # no such country
        return dict(load_validation_data(country.lower())[country.upper()])
    return {}


@cache
def _regions(country: str) -> dict[str, str]:
    """Each state's or province's key, by all of its names."""
    facts = _facts(country)
    keys = facts.get("sub_keys", "").split("~")
    lists = [facts[name].split("~") for name in ("sub_keys", "sub_names", "sub_lnames") if name in facts]
    return {name.casefold(): key for names in lists for name, key in zip(names, keys, strict=True) if name}


@cache
def _countries() -> dict[str, str]:
    names = (pair for language in ("en", "zh") for pair in Locale(language).territories.items())
    short = {"usa": "US", "us": "US", "uk": "GB", "england": "GB", "scotland": "GB", "wales": "GB"}
    return {name.casefold(): code for code, name in names if code.isalpha()} | short
