"""What a shop holds. Records are plain data, so they can rest in a checkpoint."""

from datetime import date
from decimal import Decimal
from typing import Literal, NotRequired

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
    exchanged: int  # units, replaced ones included
    owed: NotRequired[Decimal]  # for a dearer variant, and not yet collected: until then it is in `discount`
    unsent: NotRequired[bool]  # though others of its order have left


class Refund(TypedDict):
    id: str
    amount: Decimal
    currency: str
    status: Literal["issued", "paid"]  # "issued" is owed; only "paid" means that money has moved
    issued_on: date


class Address(TypedDict):
    street: str
    unit: str
    city: str
    region: str
    postcode: str
    country: str  # its two letters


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
    gift_card: NotRequired[bool]  # one was bought or paid with, so money goes back only through an operator
    tracking_url: NotRequired[str]
    staff_url: NotRequired[str]  # its page in the shop's own system, for operators
    address_parts: NotRequired[Address]  # from a shop that needs a new address in parts too
    delivery_assumed: NotRequired[bool]  # no carrier has said so: `delivered_on` is by the owner's rule


class Product(TypedDict):
    sku: str
    name: str
    family: str  # variants of one product share it
    category: str
    price: Decimal
    currency: str
    stock: int
    attributes: dict[str, str]  # only those that customers may see
    url: NotRequired[str]  # its page in the shop; like the image, always http or https
    image: NotRequired[str]


class Units(TypedDict):
    id: str  # of a line
    quantity: int


class Swap(Units):
    sku: str  # the variant that these units become


class Settlement(TypedDict):
    """The money that follows from a change: a refund, a sum still to pay, or neither."""

    refund: Refund | None
    due: Decimal


def is_item(line: Line) -> bool:
    """False for a line that only records a price difference that was paid back."""
    return bool(line["sku"]) or line["name"] != PRICE_DIFFERENCE


def has_left(order: Order, line: Line) -> bool:
    return order["status"] in ("shipped", "delivered") and not line.get("unsent")


def returnable(line: Line) -> int:
    return line["quantity"] - line["refunded"] - line["exchanged"] if is_item(line) else 0
