"""When a number that a customer typed is an order's, though they did not spell it as the shop does."""

import re
import unicodedata
from collections.abc import Iterable

from agent.emails import same_email
from agent.ports.shop import Order, Shop


def order_placed_with(shop: Shop, typed: str, email: str) -> Order | None:
    """By its exact number, or else by another spelling among that email's orders."""
    if (order := shop.order(typed)) and same_email(order["email"], email):
        return order
    theirs = {one["id"]: one for one in shop.orders_of(email) if same_email(one["email"], email)}
    return theirs.get(meant_among(typed, theirs) or "")


def bare(number: str) -> str:
    """Its letters and digits."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", number).upper())


def core(number: str) -> str:
    """What all its spellings share: its digits, if it has any."""
    return re.sub(r"\D", "", bare(number)) or bare(number)


def meant_among(typed: str, numbers: Iterable[str]) -> str | None:
    """The only one that fits. "so2041" and "2041" both fit "SO 2041", but "PO 2041" does not."""
    alike = [number for number in numbers if core(number) == core(typed) != ""]
    fits = [number for number in alike if bare(number) == bare(typed)]
    fits = fits or [number for number in alike if bare(typed) in bare(number)]
    return fits[0] if len(fits) == 1 else None
