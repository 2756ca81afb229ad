"""The figures, ids, signs and addresses in a text, spelt so that two languages' can be compared."""

import re
import unicodedata
from decimal import Decimal

from babel.dates import get_month_names

from agent.phrasebook import folded

_TOKEN = re.compile(
    r"(?P<address>[a-z][a-z0-9+]*://\S*[a-z0-9/]|(?:[a-z0-9_+-]{1,63}[.@]){1,8}[a-z]{2,24}(?![a-z]))"
    r"|(?P<id>(?<![a-z])[a-z]+-?\d[a-z\d]*)"
    r"|(?P<figure>\d{1,3}(?: \d{3})+,\d\d|\d+(?:[.,]\d+)*)"
    r"|(?P<sign>[$€£¥₹₩₽%])"
)
_MONTHS = {name.lower(): str(number) for number, name in get_month_names("wide", locale="en").items()}


def figures_in(text: str) -> set[str]:
    """ "1.299,50 €" and "€1,299.50" both give {"1299.5", "€"}."""
    text = folded(text).replace("٫", ".").replace("٬", ",")
    text = re.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0])), text)
    return {_number(found[0]) if found["figure"] else found[0] for found in _TOKEN.finditer(text)}


def figures_allowed_by(facts: str) -> set[str]:
    """Also a month's number, which other languages write for its name, and the sign of a currency's code."""
    words = set(re.findall("[a-z]+", facts.lower()))
    signs = {"usd": "$", "cad": "$", "aud": "$", "eur": "€", "gbp": "£", "cny": "¥", "jpy": "¥", "inr": "₹"}
    return figures_in(facts) | {also for word, also in (_MONTHS | signs).items() if word in words}


def _number(written: str) -> str:
    # The last mark is the decimal one, unless three digits follow it.
    whole, fraction = re.fullmatch(r"(.*?)(?:[.,](\d{1,2}|\d{4,}))?", written).groups("")  # type: ignore[union-attr]
    return f"{Decimal(re.sub(r'[^0-9]', '', whole) + '.' + fraction).normalize():f}"
