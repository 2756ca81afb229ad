"""What the product layouts share."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from shop.catalogue import is_web_address
from shop.imports import limits
from shop.imports.context import Context
from shop.imports.files.source import NOT_CALCULATED
from shop.imports.groups import grouped
from shop.imports.plain_rows import attribute_column
from shop.imports.problems import BadRow, Problem, quoted
from shop.imports.reader import Reader
from shop.imports.records import ProductRecord
from shop.imports.row import Row
from shop.imports.values.texts import SPREADSHEET_ERRORS

NEXT_ADDRESS = re.compile(r"\s*[,;|\n]\s*(?=https?://)")


class ProductRow(NamedTuple):
    line: int
    product: ProductRecord
    own_name: str = ""  # tells it from others with its SKU, where the file's program lets them share one


def distinct(reader: Reader, rows: Iterable[ProductRow]) -> Iterator[ProductRecord]:
    by_sku = grouped((row.product.sku, row) for row in rows)
    return chain.from_iterable(reader.each(by_sku, partial(_told_apart, reader)))


def _told_apart(context: Context, rows: list[ProductRow]) -> list[ProductRecord]:
    """None of those that share a SKU keeps it, or an order's line would be linked to the wrong one."""
    named: dict[str, ProductRow] = {}
    for row in rows:
        if (earlier := named.setdefault(row.own_name, row)).product != row.product:
            message = _("%(sku)s is already on line %(line)s, with other values.")
            raise BadRow(
                Problem(message % {"sku": quoted(row.product.sku), "line": earlier.line}, row.line, "sku")
            )
    if len(named) == 1:
        return [rows[0].product]
    context.note(_("SKUs that several products share, each of which got one of its own"))
    return [replace(row.product, sku=made_up_sku(row.product.sku, name)) for name, row in named.items()]


def made_up_sku(*parts: str) -> str:
    sku = "/".join(filter(None, parts))
    return sku if len(sku) <= 100 else f"{sku[:87]}-{hashlib.sha256(sku.encode()).hexdigest()[:12]}"


def stated_currency(row: Row, price: str) -> str | None:
    return row.currency(price) or row.context.options.currency.upper() or None


def attributes(row: Row, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Named in lower case, and never like a plain column, beside which an export will write them."""
    found: dict[str, str] = {}
    for name, value in pairs:
        for text, limit in (
            (value, limits.ATTRIBUTE_CHARACTERS),
            (name.lower(), limits.ATTRIBUTE_NAME_CHARACTERS),
        ):
            if value and len(text) > limit:
                raise BadRow(
                    Problem(_("the value has more than %s characters.") % limit, row.line, name[:60])
                )
        if name and value != NOT_CALCULATED and value not in SPREADSHEET_ERRORS:
            name = attribute_column(name.lower())
            found[name] = value or found.get(name, "")
    return found


def link(row: Row, field: str) -> str | None:
    """The first address in the cell. None if there is no such column."""
    if not row.has(field):
        return "" if row.has_column(field) else None
    address = NEXT_ADDRESS.split(row.text(field, limits.ROW_CHARACTERS))[0].replace(" ", "%20")
    if address.startswith(("//", "www.")):
        address = f"https://{address.removeprefix('//')}"
    elif address.startswith("/"):
        address = on_site(row.context, address) or ""
    if is_web_address(address):
        return address
    row.context.note(_("Links that are no web address, and were left out"))
    return ""


def on_site(context: Context, path: str) -> str | None:
    if not context.options.site:
        context.note(_("Products whose page is not known unless you give the shop's address"))
        return None
    address = context.options.site.rstrip("/") + path
    return address if is_web_address(address) else None


def uncounted(context: Context, *, is_absent: bool) -> int | None:
    """If the column is absent, only a new product gets this figure."""
    note = _("Products with no stock count, which are taken to have %s in stock")
    context.note(note % limits.UNCOUNTED_STOCK)
    return None if is_absent else limits.UNCOUNTED_STOCK


def unpublished(context: Context) -> int:
    context.note(_("Products that are not published, and so count as sold out"))
    return 0
