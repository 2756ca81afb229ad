import re
from decimal import Decimal
from functools import lru_cache

from babel.numbers import get_currency_precision
from django.utils.translation import gettext as _

from shop.imports.files.source import Cell
from shop.imports.problems import BadValue
from shop.imports.values.convention import Convention
from shop.imports.values.texts import narrow, text_of

PARTS = re.compile(
    r"(?P<before>[^\d,]*?)(?P<digits>(?:(?<![^\W\d])[.,])?\d(?:[\d.,' ]*\d)?(?:[eE][+-]?\d{1,2})?)"
    r"(?:[.,]-+)?(?P<after>\D*)"
)
# Thousands come in threes, or in India in twos before the last three.
_NUMBER = r"(\d*|[1-9]\d{{0,2}}({group}\d{{3}})+|[1-9]\d?({group}\d\d)+{group}\d{{3}})({mark}\d+)?([eE].+)?"
WAYS = {
    "point": (re.compile(_NUMBER.format(group="[,' ]", mark=r"\.")), str.maketrans("", "", ",' ")),
    "comma": (re.compile(_NUMBER.format(group="[.' ]", mark=",")), str.maketrans(",", ".", ".' ")),
}
TYPOGRAPHY = str.maketrans("−’", "-'")


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[dict[str, Decimal], str]:
    """The value under each decimal mark that fits, and the sign or unit beside it."""
    parts = len(text) <= 60 and PARTS.fullmatch(narrow(text).translate(TYPOGRAPHY))
    if not parts:
        return {}, ""
    around = parts["before"] + parts["after"]
    sign = "-" if "-" in around or (around.startswith("(") and around.endswith(")")) else ""
    readings = {
        way: Decimal(sign + parts["digits"].translate(plain))
        for way, (pattern, plain) in WAYS.items()
        if pattern.fullmatch(parts["digits"])
    }
    units = [unit for side in ("before", "after") if (unit := parts[side].strip(" +-()."))]
    # "$12 USD" says more with its second sign than with its first.
    return readings, units[-1] if len(units) == 2 and units[0] in "$£¥€" else " ".join(units)


def unit_of(cell: Cell) -> str:
    return _split(text_of(cell))[1] if isinstance(cell, str) else ""


def decimal_clue(cell: Cell) -> str | None:
    readings = _split(text_of(cell))[0] if isinstance(cell, str) else {}
    return next(iter(readings)) if len(readings) == 1 else None


def parse_number(cell: Cell, decimals: Convention, currency: str = "") -> Decimal:
    if isinstance(cell, Decimal) and cell.is_finite():
        return cell
    text = text_of(cell)
    readings, unit = _split(text)
    if not readings:
        raise BadValue(_("is not a number."))
    if len(readings) == 1:
        [(way, number)] = readings.items()
        decimals.observe(way)
        return number
    if readings["point"] == readings["comma"]:
        return readings["point"]
    if settled := decimals.settle(default=_usual_way(text, unit, currency)):
        return readings[settled]
    small, large = sorted(readings.values(), key=abs)
    message = _("could be %(large)s or, with three decimals, about %(small)s.")
    raise BadValue(message % {"large": large, "small": round(small, 1)}, "decimal")


def _usual_way(text: str, unit: str, currency: str) -> str | None:
    """What the currency says about a mark with three digits after it."""
    digits = get_currency_precision(currency) if currency else None
    if digits == 0:
        return "point" if "," in text else "comma"
    if "," in text:
        return "point" if digits == 2 and unit in ("$", "£", "¥", "元") else None
    return "point" if digits == 3 else None
