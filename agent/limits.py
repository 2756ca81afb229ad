"""Amounts by currency, as an owner writes them in a setting or on the Rules page."""

import re
from decimal import Decimal

from babel.numbers import is_currency

_ENTRY = re.compile(r"([A-Z]{3})\s*[=:]?\s*([0-9]{1,12}(?:\.[0-9]{1,3})?)")


def read_limits(text: str) -> dict[str, Decimal]:
    """Reads "EUR=45, JPY=7000". The ValueError holds the entry that is wrong."""
    limits: dict[str, Decimal] = {}
    for entry in filter(None, map(str.strip, re.split("[,;，；]", text))):
        match = _ENTRY.fullmatch(entry.upper())
        if not match or not is_currency(match[1]) or match[1] in limits:
            raise ValueError(entry)
        limits[match[1]] = Decimal(match[2])
    return limits
