"""What the product layouts share."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from shop.imports import limits
from shop.imports.files.source import NOT_CALCULATED
from shop.imports.grouping import grouped
from shop.imports.plain_rows import attribute_column
from shop.imports.problems import BadRow, Problem, quoted
from shop.imports.reading import Reading
from shop.imports.records import ProductRecord
from shop.imports.row import Row
from shop.imports.values.texts import SPREADSHEET_ERRORS

UNCOUNTED_STOCK = 999  # for a product that is on sale, but whose stock the shop does not count

ProductRow = tuple[int, ProductRecord]


def distinct(reading: Reading, rows: Iterable[ProductRow]) -> Iterator[ProductRecord]:
    return reading.each(grouped((product.sku, (line, product)) for line, product in rows), _the_one)


def _the_one(rows: list[ProductRow]) -> ProductRecord:
    first_line, product = rows[0]
    for line, other in rows:
        if other != product:
            message = _("%(sku)s is already on line %(line)s, with other values.")
            raise BadRow(Problem(message % {"sku": quoted(product.sku), "line": first_line}, line, "sku"))
    return product


def attributes(row: Row, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Named in lower case, and never like a plain column, beside which an export will write them."""
    found = {}
    for name, value in pairs:
        if max(len(name), len(value)) > limits.ATTRIBUTE_CHARACTERS:
            message = _("the value has more than %s characters.") % limits.ATTRIBUTE_CHARACTERS
            raise BadRow(Problem(message, row.line, name[:60]))
        if name and value and value != NOT_CALCULATED and value not in SPREADSHEET_ERRORS:
            found[attribute_column(name.lower())] = value
    return found


def uncounted(reading: Reading) -> int:
    reading.note(_("Products with no stock count, which are taken to have %s in stock") % UNCOUNTED_STOCK)
    return UNCOUNTED_STOCK


def unpublished(reading: Reading) -> int:
    reading.note(_("Products that are not published, and so count as sold out"))
    return 0
