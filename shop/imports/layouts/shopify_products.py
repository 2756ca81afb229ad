"""Shopify's product export, with its older or newer headings.

A product's first row describes it. Each row with a price is a variant, and the others only add images.
"""

import hashlib
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.imports import limits
from shop.imports.columns import Column
from shop.imports.grouping import grouped
from shop.imports.layouts.layout import Layout
from shop.imports.layouts.product_rows import ProductRow, attributes, distinct, uncounted, unpublished
from shop.imports.problems import BadRow, Problem
from shop.imports.reading import Reading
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
    *map(Column, ("Status", "Vendor", "Type", "Product Category", "Tags", "currency")),
    *(Column(f"{option} {part}") for option in OPTIONS for part in ("Name", "Value")),
)
METAFIELD = re.compile(r"(.+) \(product\.metafields\.(?:custom|shopify)\..+\)")


class Variant(NamedTuple):
    line: int
    sku: str
    values: list[str]
    price: Decimal
    currency: str
    stock: int | None  # None if it is not counted
    grams: str


class Description(NamedTuple):
    title: str
    category: str
    published: bool
    options: list[str]
    attributes: dict[str, str]


class HandleRow(NamedTuple):
    handle: str
    description: Description | None
    variant: Variant | None


def read(reading: Reading) -> Iterator[ProductRecord]:
    families = reading.each(grouped(reading.each(reading.rows(), _row)), partial(_family, reading))
    return distinct(reading, chain.from_iterable(families))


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
    tags = row.text("Tags", limits.ATTRIBUTE_CHARACTERS)
    names = [row.text(f"{option} Name") for option in OPTIONS]
    return Description(
        title=row.text("Title"),
        category=row.text("Type", 200) or row.text("Product Category").rpartition(">")[2].strip()[:200],
        published=row.word("Status") in ("", "active") and row.word("Published") != "false",
        options=[next(iter(attributes(row, [(name, name)])), "") for name in names],
        attributes=attributes(row, [("vendor", row.text("Vendor")), ("tags", tags), *metafields]),
    )


def _variant(row: Row, handle: str) -> Variant:
    values = [row.text(f"{option} Value").replace("Default Title", "") for option in OPTIONS]
    currency = row.currency("Variant Price") or row.reading.currency
    grams = re.split("[.,]", row.text("Variant Grams"))[0]
    return Variant(
        line=row.line,
        sku=row.identifier("Variant SKU", 100) or _made_up_sku(handle, values),
        values=values,
        price=row.money("Variant Price", currency),
        currency=currency,
        stock=_stock(row),
        grams=f"{grams} g" if grams.strip("0") else "",
    )


def _made_up_sku(handle: str, values: list[str]) -> str:
    sku = "/".join(filter(None, [handle, *values]))
    return sku if len(sku) <= 100 else f"{sku[:87]}-{hashlib.sha256(sku.encode()).hexdigest()[:12]}"


def _stock(row: Row) -> int | None:
    if not row.has("Variant Inventory Qty"):  # as in the export of a shop with several locations
        return None
    count = max(row.count("Variant Inventory Qty", least=-limits.UNITS), 0)
    untracked = row.has_column("Variant Inventory Tracker") and not row.has("Variant Inventory Tracker")
    return None if untracked and not count else count


def _family(reading: Reading, rows: list[HandleRow]) -> list[ProductRow]:
    variants = [row.variant for row in rows if row.variant]
    about = next((row.description for row in rows if row.description), None)
    if not variants:
        reading.note(_("Products with no price, which were left out"))
        return []
    if about is None:
        raise BadRow(Problem(_("a value is needed."), variants[0].line, "Title"))
    # A weight that varies would look like one more option for a customer to choose.
    weight = [("weight", variants[0].grams)] if len({variant.grams for variant in variants}) == 1 else []
    products = []
    for variant in variants:
        chosen = [*weight, *zip(about.options, variant.values, strict=True)]
        stock = variant.stock if about.published else unpublished(reading)
        product = ProductRecord(
            sku=variant.sku,
            name=about.title,
            family=rows[0].handle,
            category=about.category,
            price=variant.price,
            currency=variant.currency,
            stock=uncounted(reading) if stock is None else stock,
            attributes=about.attributes | {name: value for name, value in chosen if name and value},
        )
        products.append((variant.line, product))
    return products


LAYOUT = Layout(gettext_lazy("Shopify's product export"), COLUMNS, read)
