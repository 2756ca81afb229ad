"""Products are staged without locks. What the file has no column for is NULL there, and stays as stored."""

import json
from collections.abc import Iterable

from django.conf import settings
from django.db.backends.utils import CursorWrapper
from django.utils.translation import gettext as _

from shop.attributes import hidden_among
from shop.imports import limits
from shop.imports.problems import Problem, Rejected, quoted
from shop.imports.records import ProductRecord
from shop.imports.storage.staging_tables import Counts, Staging, batches, begin_locking, import_transaction
from shop.models import Attribute

PLAIN = {
    **dict.fromkeys(("name", "family", "category", "currency", "url", "image"), "text"),
    **{"price": "numeric", "stock": "integer", "listed": "boolean"},
}
COLUMNS = {"sku": "text", **PLAIN, "shown": "jsonb", "hidden": "jsonb", "named": "text[]"}

# What each stored column of `p` becomes.
MERGED = {name: f"coalesce(s.{name}, p.{name})" for name in PLAIN} | {
    "family": "coalesce(s.family, CASE WHEN p.family = p.name THEN s.name END, p.family)",
    "attributes": "(p.attributes - s.named) || s.shown",
    "hidden_attributes": "(p.hidden_attributes - s.named) || s.hidden",
}
DROP_UNCHANGED = f"""
    DELETE FROM staged_product s USING shop_product p
    WHERE p.sku = s.sku AND ({", ".join(f"p.{name}" for name in MERGED)}) = ({", ".join(MERGED.values())})
"""
ADD = """
    WITH new AS (
        DELETE FROM staged_product s WHERE NOT EXISTS (SELECT FROM shop_product p WHERE p.sku = s.sku)
        RETURNING *
    )
    INSERT INTO shop_product (
        sku, name, family, category, currency, price, stock, attributes, hidden_attributes, url, image,
        listed, demo
    )
    SELECT sku, name, coalesce(family, name), coalesce(category, ''), coalesce(currency, %(currency)s), price,
        coalesce(stock, %(uncounted)s), shown, hidden, coalesce(url, ''), coalesce(image, ''),
        coalesce(listed, true), false
    FROM new ORDER BY position
"""
# In the order of their ids, as effects lock them, so that the two cannot deadlock.
LOCK = """
    SELECT count(*) FROM (
        SELECT FROM shop_product WHERE sku IN (SELECT sku FROM staged_product) ORDER BY id FOR NO KEY UPDATE
    ) AS locked
"""
UPDATE = f"""
    UPDATE shop_product p SET ({", ".join(MERGED)}, demo) = ({", ".join(MERGED.values())}, false)
    FROM staged_product s WHERE p.sku = s.sku
"""


def save_products(products: Iterable[ProductRecord]) -> Counts:
    with import_transaction("products") as cursor:
        hidden = _stage(cursor, products)
        cursor.execute("ANALYZE staged_product")
        cursor.execute(DROP_UNCHANGED)
        unchanged = cursor.rowcount
        cursor.execute(ADD, {"currency": settings.STILLHERE_CURRENCY, "uncounted": limits.UNCOUNTED_STOCK})
        added = cursor.rowcount

        begin_locking(cursor)
        cursor.execute(LOCK)
        cursor.execute(UPDATE)
        counts = Counts(added=added, updated=cursor.rowcount, unchanged=unchanged)
    if hidden:
        note = _("Attributes that customers do not see until you choose so under Products (%s)")
        counts.notes.append((note % ", ".join(map(quoted, sorted(hidden)[:10])), len(hidden)))
    return counts


def _stage(cursor: CursorWrapper, products: Iterable[ProductRecord]) -> set[str]:
    """Returns the names of the file's attributes that are hidden."""
    staged, names, hidden = Staging(cursor, "staged_product", **COLUMNS), set[str](), set[str]()
    for batch in batches(products, 1_000):
        if new := {name for p in batch for name, value in p.attributes.items() if value} - names:
            if len(names := names | new) > limits.ATTRIBUTE_NAMES:
                raise Rejected(
                    Problem(_("There are more than %s different attributes.") % limits.ATTRIBUTE_NAMES)
                )
            public = {name for product in batch for name in product.shown_in_its_shop} & new
            Attribute.objects.bulk_create(
                (Attribute(name=n, shown=True) for n in public), ignore_conflicts=True
            )
            hidden |= hidden_among(new)
        staged.copy(
            (
                product.sku,
                *(getattr(product, name) for name in PLAIN),
                json.dumps(
                    {n: value for n, value in product.attributes.items() if value and n not in hidden}
                ),
                json.dumps({n: value for n, value in product.attributes.items() if value and n in hidden}),
                list(product.attributes),
            )
            for product in batch
        )
    return hidden
