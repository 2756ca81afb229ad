"""What a remote shop says is outside input: it is cleaned and checked before a flow sees it."""

import json
import re
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, TypeAdapter, ValidationError

from agent.emails import canonical_email
from agent.ports.shop import Line, Order, Product, Refund, Refusal, Settlement, Unavailable, returnable
from agent.text import clean
from shop.catalogue import is_web_address

T = TypeVar("T")


def _defaults(**values: object) -> BeforeValidator:
    """For the fields that a shop may leave out, or send as null."""

    def fill(record: object) -> object:
        if not isinstance(record, dict):
            return record
        return record | {name: value for name, value in values.items() if record.get(name) is None}

    return BeforeValidator(fill)


def _require(condition: object, rule: str) -> None:
    if not condition:
        raise ValueError(rule)


def _check_money(*amounts: Decimal, currency: str | None = None) -> None:
    _require(all(0 <= amount < 10**12 for amount in amounts), "money must be from 0 to below 10^12")
    _require(currency is None or re.fullmatch("[A-Z]{3}", currency), "currency must be a code such as USD")


def _check_line(line: Line) -> Line:
    _check_money(line["unit_price"], line["discount"], line["tax"], line.get("owed", Decimal(0)))
    _require(0 < line["quantity"] <= 10**6, "quantity must be from 1 to 10^6")
    counts = line["refunded"], line["exchanged"], returnable(line)
    _require(min(counts) >= 0, "refunded and exchanged must fit within quantity")
    return line


def _check_refund(refund: Refund) -> Refund:
    _check_money(refund["amount"], currency=refund["currency"])
    return refund


def _check_product(product: Product) -> Product:
    _check_money(product["price"], currency=product["currency"])
    product["stock"] = max(product["stock"], 0)  # shops that oversell count below zero
    if not is_web_address(product.get("url", "")):
        product.pop("url", None)
    if not is_web_address(product.get("image", "")):
        product.pop("image", None)
    return product


CheckedLine = Annotated[
    Line,
    _defaults(sku="", options={}, discount=0, tax=0, refunded=0, exchanged=0),
    AfterValidator(_check_line),
]
CheckedRefund = Annotated[Refund, AfterValidator(_check_refund)]
CheckedProduct = Annotated[
    Product, _defaults(category="", attributes={}, url="", image=""), AfterValidator(_check_product)
]


class RemoteOrder(Order):
    lines: list[CheckedLine]
    refunds: list[CheckedRefund]


def _check_order(order: Order) -> Order:
    _check_money(order["shipping"], currency=order["currency"])
    _require(len({line["id"] for line in order["lines"]}) == len(order["lines"]), "line ids must differ")
    order["email"] = canonical_email(order["email"])
    order["demo"] = False  # a demo order shows its one-time code on the page
    return order


def _check_settlement(settlement: Settlement) -> Settlement:
    _check_money(settlement["due"])
    if settlement["refund"]:
        _check_refund(settlement["refund"])
    return settlement


CheckedOrder = Annotated[
    RemoteOrder,
    _defaults(name="", delivered_on=None, shipping=0, address="", tracking="", refunds=[]),
    _defaults(stale=False, demo=False),
    AfterValidator(_check_order),
]

ORDER: TypeAdapter[Order | None] = TypeAdapter(CheckedOrder | None)
ORDERS: TypeAdapter[list[Order]] = TypeAdapter(list[CheckedOrder])
PRODUCTS = TypeAdapter(list[CheckedProduct])
CATEGORIES = TypeAdapter(list[str])
REFUND: TypeAdapter[Refund] = TypeAdapter(CheckedRefund)
SETTLEMENT: TypeAdapter[Settlement] = TypeAdapter(Annotated[Settlement, AfterValidator(_check_settlement)])
REFERENCE = TypeAdapter(str)
NOTHING: TypeAdapter[None] = TypeAdapter(None)
REFUSAL: TypeAdapter[Refusal] = TypeAdapter(Refusal)


def read(body: bytes, field: str, shape: TypeAdapter[T]) -> T:
    """The answer's `field`. An error names what is wrong and quotes nothing, since it will be logged."""
    try:
        return shape.validate_python(_cleaned(json.loads(body, parse_float=Decimal)[field]))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, (field, *first["loc"])))[:100]
        raise Unavailable(f"The shop's answer is wrong at {place}: {first['msg']}") from None
    except (ValueError, KeyError, TypeError, RecursionError, ArithmeticError):
        raise Unavailable(f'The shop\'s answer is not a JSON object with "{field}"') from None


def _cleaned(data: Any) -> Any:
    match data:
        case str():
            return clean(data)
        case list():
            return [_cleaned(value) for value in data]
        case dict():
            return {clean(name): _cleaned(value) for name, value in data.items()}
    return data
