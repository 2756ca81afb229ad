"""The business that flows read and act on. Records are plain data, so they can rest in a checkpoint."""

from collections.abc import Sequence
from datetime import date
from decimal import ROUND_DOWN, Decimal
from typing import Literal, Protocol

from babel.numbers import get_currency_precision
from typing_extensions import TypedDict  # pydantic validates only this one before Python 3.12

PRICE_DIFFERENCE = "Price difference"  # names the line that is left when a cheaper variant was taken


class Line(TypedDict):
    id: str
    sku: str
    name: str
    options: dict[str, str]  # what sets this variant apart from its siblings: {"colour": "blue"}
    quantity: int
    unit_price: Decimal
    discount: Decimal  # of the whole line
    tax: Decimal  # of the whole line
    refunded: int  # units
    exchanged: int  # units


class Refund(TypedDict):
    id: str
    amount: Decimal
    currency: str
    status: Literal["issued", "paid"]  # "issued" is owed; only "paid" means that money has moved
    issued_on: date


class Order(TypedDict):
    id: str
    email: str
    name: str
    status: Literal["pending", "shipped", "delivered", "cancelled"]
    placed_on: date
    delivered_on: date | None
    currency: str
    shipping: Decimal
    address: str
    tracking: str
    lines: list[Line]
    refunds: list[Refund]
    stale: bool  # copied from elsewhere too long ago for its status to be trusted
    demo: bool


class Product(TypedDict):
    sku: str
    name: str
    family: str  # variants of one product share it
    category: str
    price: Decimal
    currency: str
    stock: int
    attributes: dict[str, str]


class Units(TypedDict):
    id: str  # of a line
    quantity: int


class Swap(Units):
    sku: str  # the variant that these units become


class Settlement(TypedDict):
    """The money that follows from a change: a refund, a sum still to pay, or neither."""

    refund: Refund | None
    due: Decimal


Refusal = Literal["unknown_order", "wrong_status", "already_returned", "out_of_stock", "amount_changed"]


class Refused(Exception):
    """The shop will not do this, and did nothing. Asking again would not help."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason)
        self.reason = reason


class Unavailable(Exception):
    """No answer came, so the effect may or may not have happened. Ask again with the same key."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Shop(Protocol):
    """An effect checks its conditions as it acts. Given its key again, it repeats its first answer."""

    def order(self, order_id: str) -> Order | None:
        """Letter case and a leading "#" do not matter."""

    def orders_of(self, email: str) -> list[Order]:
        """The 20 newest, newest first."""

    def variants(self, sku: str) -> list[Product]:
        """Every product in this one's family, itself and sold-out ones included."""

    def categories(self) -> list[str]:
        """Those with something in stock."""

    def products(
        self, *, category: str = "", words: Sequence[str] = (), max_price: Decimal | None = None
    ) -> list[Product]:
        """Up to 200 that are in stock. With `words`, those that match any, most matches first."""

    def refund(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        """For delivered units, and for no more than was paid for them."""

    def cancel(self, key: str, order_id: str, amount: Decimal, reason: str) -> Settlement:
        """A pending order, for which the customer was promised `amount` back."""

    def change_items(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        """Of a pending order. `difference` is what the customer agreed to pay, or below zero to get back."""

    def exchange(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        """Delivered units, with `difference` as for `change_items`."""

    def change_address(self, key: str, order_id: str, address: str) -> None:
        """Of a pending order."""

    def open_credit(self, key: str, email: str, amount: Decimal, currency: str, months: int) -> str:
        """Let this customer pay up to `amount` in instalments. The answer is the shop's reference for it."""


def returnable(line: Line) -> int:
    return line["quantity"] - line["refunded"] - line["exchanged"]


def line_total(line: Line) -> Decimal:
    return max(line["quantity"] * line["unit_price"] - line["discount"] + line["tax"], Decimal(0))


def order_total(order: Order) -> Decimal:
    return sum(map(line_total, order["lines"]), order["shipping"])


def smallest_coin(currency: str) -> Decimal:
    return Decimal(1).scaleb(-get_currency_precision(currency))


def paid_for(line: Line, quantity: int, currency: str) -> Decimal:
    """What the next `quantity` units cost, rounded so that all the parts add up to the line's total."""

    def first(units: int) -> Decimal:
        return (line_total(line) * units / line["quantity"]).quantize(smallest_coin(currency), ROUND_DOWN)

    gone = line["quantity"] - returnable(line)
    return first(gone + quantity) - first(gone)


def price_difference(line: Line, quantity: int, variant: Product) -> Decimal:
    """By list price. A swap pays back no more than the units cost, however much they were discounted."""
    difference = (variant["price"] - line["unit_price"]) * quantity
    return max(difference, -paid_for(line, quantity, variant["currency"]))
