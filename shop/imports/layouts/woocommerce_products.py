"""WooCommerce's product export. A variation names its parent, which may come anywhere in the file."""

import html
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.imports import limits
from shop.imports.layout import Layout
from shop.imports.layouts.product_rows import (
    ProductRow,
    attributes,
    distinct,
    link,
    on_site,
    stated_currency,
    uncounted,
    unpublished,
)
from shop.imports.layouts.woocommerce_headings import COLUMNS, attribute_pairs, by_position
from shop.imports.reader import Reader
from shop.imports.records import ProductRecord
from shop.imports.row import Row
from shop.imports.values.texts import text_of

UNESCAPED_COMMA = re.compile(r"(?<!\\),")


class Listing(NamedTuple):
    """What a variation can inherit."""

    id: str = ""
    category: str = ""
    published: bool = True
    listed: bool = True
    image: str | None = None
    stock: int | None = None
    attributes: dict[str, str] = {}


def read(reader: Reader) -> Iterator[ProductRecord]:
    parents: dict[str, Listing] = {}
    for row, listing in reader.each(reader.look_ahead(), _parent):
        parents |= dict.fromkeys(filter(None, [row.identifier("SKU", 500), _id(row)]), listing)
    return distinct(reader, reader.each(reader.rows(), partial(_product, parents)))


def _parent(row: Row) -> tuple[Row, Listing] | None:
    return (row, _listing(row)) if "variable" in row.word("Type") and _sku(row) else None


def _product(parents: dict[str, Listing], row: Row) -> ProductRow | None:
    if "variable" in row.word("Type") or "grouped" in row.word("Type"):
        return None
    if not row.has("Sale price") and not row.has_amount("Regular price"):
        row.context.note(_("Products with no price, which were left out"))
        return None
    if not (name := _unescaped(row.text("Name"))):
        raise row.bad("Name", "")
    family = row.identifier("Parent", 500) if "variation" in row.word("Type") else ""
    own, parent = _listing(row), parents.get(family, Listing())
    currency = stated_currency(row, "Regular price")
    page = parent.id or own.id
    says_if_listed = row.has_column("Published") or row.has_column("Visibility in catalog")
    no_category = "" if row.has_column("Categories") and not family else None
    filled = {name: value for name, value in own.attributes.items() if value}
    product = ProductRecord(
        sku=_sku(row),
        name=name,
        family=family or (None if "variation" in row.word("Type") else _sku(row)),
        category=own.category or parent.category or no_category,
        price=_price(row, currency or ""),
        currency=currency,
        stock=_stock(row, own, parent),
        attributes=own.attributes | parent.attributes | filled,
        url=link(row, "External URL") or (on_site(row.context, f"/?p={quote(page)}") if page else None),
        image=own.image or parent.image or own.image,
        listed=own.listed and parent.listed if says_if_listed else None,
    )
    return ProductRow(row.line, product, _id(row))


def _id(row: Row) -> str:
    return f"id:{row.identifier('ID', 90)}" if row.has("ID") else ""


def _sku(row: Row) -> str:
    if not (sku := row.identifier("SKU", 100) or _id(row)):
        raise row.bad("SKU", "")
    return sku


def _listing(row: Row) -> Listing:
    paths = UNESCAPED_COMMA.split(row.text("Categories", limits.ATTRIBUTE_CHARACTERS))
    lists = filter(row.has_column, ("Categories", "Tags", "Brands"))
    pairs = [(field, row.text(field, limits.ATTRIBUTE_CHARACTERS)) for field in lists] + attribute_pairs(row)
    is_counted = row.has("Stock") and row.word("Stock") != "parent"
    published = not row.has("Published") or bool(row.yes_or_no("Published"))  # -1 is a draft
    return Listing(
        id=row.identifier("ID", 90),
        category=_unescaped(max(paths, key=lambda path: path.count(">")).rpartition(">")[2])[:200],
        published=published,
        listed=published and row.word("Visibility in catalog") != "hidden",
        image=link(row, "Images"),
        stock=max(row.count("Stock", least=-limits.UNITS), 0) if is_counted else None,
        attributes=attributes(row, ((name, _unescaped(value)) for name, value in pairs)),
    )


def _unescaped(text: str) -> str:
    return text_of(html.unescape(text.replace("\\,", ",")))


def _price(row: Row, currency: str) -> Decimal:
    if not row.has("Sale price") and row.text("Sale price").strip("-—–"):
        raise row.bad("Sale price", _("is not a number. Empty the cell if there is no sale."))
    today = timezone.localdate()
    starts, ends = (
        row.day(field) if row.has(field) else today
        for field in ("Date sale price starts", "Date sale price ends")
    )
    on_sale = row.has("Sale price") and starts <= today <= ends
    return row.money("Sale price" if on_sale else "Regular price", currency)


def _stock(row: Row, own: Listing, parent: Listing) -> int | None:
    if not (own.published and parent.published):
        return unpublished(row.context)
    if row.word("In stock?") in ("0", "00", "false", "falsch", "no", "backorder"):
        return 0
    stock = parent.stock if own.stock is None else own.stock
    return (
        uncounted(row.context, is_absent=not row.has_column("Stock") and not row.has("In stock?"))
        if stock is None
        else stock
    )


LAYOUT = Layout(
    "woocommerce", gettext_lazy("WooCommerce's product export"), COLUMNS, read, by_position=by_position
)
