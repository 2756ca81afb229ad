"""WooCommerce's product export. A variation names its parent, which may come anywhere in the file."""

import html
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.imports import limits
from shop.imports.columns import Column
from shop.imports.layouts.layout import Layout
from shop.imports.layouts.product_rows import ProductRow, attributes, distinct, uncounted, unpublished
from shop.imports.reading import Reading
from shop.imports.records import ProductRecord
from shop.imports.row import Row
from shop.imports.values.texts import narrow, text_of

COLUMNS = (
    Column("Name", required=True),
    Column("Type", required=True),
    Column("Regular price", required=True, holds="money"),
    Column("Sale price", holds="money"),
    Column("Date sale price starts", holds="date"),
    Column("Date sale price ends", holds="date"),
    Column("Stock", holds="count"),
    *map(
        Column, ("ID", "SKU", "Parent", "Published", "In stock?", "Categories", "Tags", "Brands", "currency")
    ),
)
ATTRIBUTE_NAME = re.compile(r"(attribute \d+) name")
WEIGHT = re.compile(r"weight \((\w+)\)")
UNESCAPED_COMMA = re.compile(r"(?<!\\),")


class Listing(NamedTuple):
    """What a variation can inherit."""

    category: str = ""
    published: bool = True
    stock: int | None = None
    attributes: dict[str, str] = {}


def read(reading: Reading) -> Iterator[ProductRecord]:
    parents: dict[str, Listing] = {}
    for row, listing in reading.each(reading.look_ahead(), _parent):
        parents |= dict.fromkeys(filter(None, [row.identifier("SKU", 500), _id(row)]), listing)
    return distinct(reading, reading.each(reading.rows(), partial(_product, parents)))


def _parent(row: Row) -> tuple[Row, Listing] | None:
    return (row, _listing(row)) if "variable" in row.word("Type") and _sku(row) else None


def _product(parents: dict[str, Listing], row: Row) -> ProductRow | None:
    if "variable" in row.word("Type") or "grouped" in row.word("Type"):
        return None
    if not row.has("Regular price") and not row.has("Sale price"):
        row.reading.note(_("Products with no price, which were left out"))
        return None
    if not (name := _unescaped(row.text("Name"))):
        raise row.bad("Name", "")
    family = row.identifier("Parent", 500) if "variation" in row.word("Type") else ""
    own, parent = _listing(row), parents.get(family, Listing())
    currency = row.currency("Regular price") or row.reading.currency
    return row.line, ProductRecord(
        sku=_sku(row),
        name=name,
        family=family or _sku(row),
        category=own.category or parent.category,
        price=_price(row, currency),
        currency=currency,
        stock=_stock(row, own, parent),
        attributes=parent.attributes | own.attributes,
    )


def _id(row: Row) -> str:
    return f"id:{row.identifier('ID', 90)}" if row.has("ID") else ""


def _sku(row: Row) -> str:
    if not (sku := row.identifier("SKU", 100) or _id(row)):
        raise row.bad("SKU", "")
    return sku


def _listing(row: Row) -> Listing:
    others = {narrow(column): value for column, value in row.others().items()}
    paths = UNESCAPED_COMMA.split(row.text("Categories", limits.ATTRIBUTE_CHARACTERS))
    pairs = [
        (field, row.text(field, limits.ATTRIBUTE_CHARACTERS)) for field in ("Categories", "Tags", "Brands")
    ]
    for column, value in others.items():
        if match := ATTRIBUTE_NAME.fullmatch(column):
            pairs.append((narrow(value).rstrip(".:"), others.get(f"{match[1]} value(s)", "")))
        elif match := WEIGHT.fullmatch(column):
            pairs.append(("weight", f"{re.sub('^[.]', '0.', value.replace(',', '.'))} {match[1]}"))
    is_counted = row.has("Stock") and row.word("Stock") != "parent"
    return Listing(
        category=_unescaped(max(paths, key=lambda path: path.count(">")).rpartition(">")[2])[:200],
        published=not row.has("Published") or row.text("Published").lower() in ("1", "1.0", "true"),
        stock=max(row.count("Stock", least=-limits.UNITS), 0) if is_counted else None,
        attributes=attributes(row, ((name, _unescaped(value)) for name, value in pairs)),
    )


def _unescaped(text: str) -> str:
    return text_of(html.unescape(text.replace("\\,", ",")))


def _price(row: Row, currency: str) -> Decimal:
    today = timezone.localdate()
    starts, ends = (
        row.day(field) if row.has(field) else today
        for field in ("Date sale price starts", "Date sale price ends")
    )
    on_sale = row.has("Sale price") and starts <= today <= ends
    return row.money("Sale price" if on_sale else "Regular price", currency)


def _stock(row: Row, own: Listing, parent: Listing) -> int:
    if not (own.published and parent.published):
        return unpublished(row.reading)
    if row.word("In stock?") in ("0", "00", "false", "no", "backorder"):
        return 0
    stock = parent.stock if own.stock is None else own.stock
    return uncounted(row.reading) if stock is None else stock


LAYOUT = Layout(gettext_lazy("WooCommerce's product export"), COLUMNS, read)
