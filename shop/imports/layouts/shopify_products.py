"""Shopify's product export, with its older or newer headings.

A product's first row describes it. Each row with a price is a variant, and the others only add images.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import chain
from typing import NamedTuple
from urllib.parse import quote

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.imports import limits
from shop.imports.columns import Column
from shop.imports.groups import grouped
from shop.imports.layout import Layout
from shop.imports.layouts.product_rows import (
    ProductRow,
    attributes,
    distinct,
    link,
    made_up_sku,
    on_site,
    stated_currency,
    uncounted,
    unpublished,
)
from shop.imports.problems import BadRow, Problem
from shop.imports.reader import Reader
from shop.imports.records import ProductRecord
from shop.imports.row import Row
from shop.imports.values.texts import narrow

OPTIONS = ("Option1", "Option2", "Option3")
COLUMNS = (
    Column("Handle", "URL handle", required=True),
    Column("Title", required=True),
    Column("Variant Price", "Price", required=True, holds="money"),
    Column("Variant SKU", "SKU"),
    Column("Variant Inventory Qty", "Inventory quantity", holds="count"),
    Column("Variant Inventory Tracker", "Inventory tracker"),
    Column("Variant Grams", "Weight value (grams)"),
    Column("Published", "Published on online store"),
    Column("Image Src", "Product image URL"),
    Column("Variant Image", "Variant image URL"),
    *map(Column, ("Status", "Vendor", "Type", "Product Category", "Tags", "currency")),
    *(Column(f"{option} {part}") for option in OPTIONS for part in ("Name", "Value")),
)
METAFIELD = re.compile(r"(.+) \(product\.metafields\.(?:custom|shopify)\..+\)")


class Variant(NamedTuple):
    line: int
    sku: str
    values: list[str]
    price: Decimal
    currency: str | None
    stock: int | None  # None if it is not counted
    grams: str
    image: str | None


class Description(NamedTuple):
    title: str
    category: str | None
    published: bool
    listed: bool | None
    image: str | None
    options: list[str]
    attributes: dict[str, str]


class HandleRow(NamedTuple):
    handle: str
    description: Description | None
    variant: Variant | None


def read(reader: Reader) -> Iterator[ProductRecord]:
    families = reader.each(grouped(reader.each(reader.rows(), _row)), partial(_family, reader))
    return distinct(reader, chain.from_iterable(families))


def _row(row: Row) -> tuple[str, HandleRow]:
    if not (handle := row.text("Handle")):
        raise row.bad("Handle", "")
    is_variant = any(map(row.has, ("Variant Price", "Variant SKU", "Option1 Value")))
    description = _description(row) if row.text("Title") else None
    return handle, HandleRow(handle, description, _variant(row, handle) if is_variant else None)


def _description(row: Row) -> Description:
    metafields = [
        (match[1], value) for name, value in row.others().items() if (match := METAFIELD.match(narrow(name)))
    ]
    names = [row.text(f"{option} Name") for option in OPTIONS]
    category = row.text("Type", 200) or row.text("Product Category").rpartition(">")[2].strip()[:200]
    published = row.word("Status") in ("", "active", "unlisted") and row.flag("Published") is not False
    says_so = row.has_column("Status") or row.has_column("Published")
    own = [(field, row.text(field, limits.ATTRIBUTE_CHARACTERS)) for field in ("Vendor", "Tags")]
    return Description(
        title=row.text("Title"),
        category=category if row.has_column("Type") or row.has_column("Product Category") else None,
        published=published,
        listed=published and row.word("Status") != "unlisted" if says_so else None,
        image=link(row, "Image Src"),
        options=[next(iter(attributes(row, [(name, name)])), "") for name in names],
        attributes=attributes(row, [*(pair for pair in own if row.has_column(pair[0])), *metafields]),
    )


def _variant(row: Row, handle: str) -> Variant:
    values = [row.text(f"{option} Value").replace("Default Title", "") for option in OPTIONS]
    currency = stated_currency(row, "Variant Price")
    grams = re.split("[.,]", row.text("Variant Grams"))[0]
    return Variant(
        line=row.line,
        sku=row.identifier("Variant SKU", 100) or made_up_sku(handle, *values),
        values=values,
        price=row.money("Variant Price", currency or ""),
        currency=currency,
        stock=_stock(row),
        grams=f"{grams} g" if grams.strip("0") else "",
        image=link(row, "Variant Image"),
    )


def _stock(row: Row) -> int | None:
    if not row.has("Variant Inventory Qty"):  # as in the export of a shop with several locations
        return None
    count = max(row.count("Variant Inventory Qty", least=-limits.UNITS), 0)
    untracked = row.has_column("Variant Inventory Tracker") and not row.has("Variant Inventory Tracker")
    return None if untracked and not count else count


def _family(reader: Reader, rows: list[HandleRow]) -> list[ProductRow]:
    variants = [row.variant for row in rows if row.variant]
    about = next((row.description for row in rows if row.description), None)
    if not variants:
        reader.note(_("Products with no price, which were left out"))
        return []
    if about is None:
        raise BadRow(Problem(_("a value is needed."), variants[0].line, "Title"))
    # A weight that varies would look like one more option for a customer to choose.
    weight = [("weight", variants[0].grams)] if len({variant.grams for variant in variants}) == 1 else []
    handle, products = rows[0].handle, []
    has_stock = "Variant Inventory Qty" in reader.table.header.positions
    for variant in variants:
        chosen = [*weight, *zip(about.options, variant.values, strict=True)]
        stock = variant.stock if about.published else unpublished(reader)
        product = ProductRecord(
            sku=variant.sku,
            name=about.title,
            family=handle,
            category=about.category,
            price=variant.price,
            currency=variant.currency,
            stock=stock if stock is not None else uncounted(reader, is_absent=not has_stock),
            attributes=about.attributes | {name: value for name, value in chosen if name and value},
            url=on_site(reader, f"/products/{quote(handle)}"),
            image=variant.image or about.image,
            listed=about.listed,
            shown_in_its_shop=("vendor",),  # a brand, in Shopify
        )
        products.append(ProductRow(variant.line, product, made_up_sku(handle, *variant.values)))
    return products


LAYOUT = Layout("shopify", gettext_lazy("Shopify's product export"), COLUMNS, read)
