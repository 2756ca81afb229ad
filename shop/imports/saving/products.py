import json
from collections.abc import Iterable

from shop.imports.records import ProductRecord
from shop.imports.saving.staging import Counts, Staging, batches, begin_locking, import_transaction

COLUMNS = {
    **dict.fromkeys(("sku", "name", "family", "category", "currency"), "text"),
    "price": "numeric",
    "stock": "integer",
    "attributes": "jsonb",
}

DROP_UNCHANGED = """
    DELETE FROM staged_product s USING shop_product p
    WHERE p.sku = s.sku AND (p.name, p.family, p.category, p.currency, p.price, p.stock, p.attributes)
        = (s.name, s.family, s.category, s.currency, s.price, s.stock, s.attributes)
"""
ADD = """
    WITH new AS (
        DELETE FROM staged_product s WHERE NOT EXISTS (SELECT FROM shop_product p WHERE p.sku = s.sku)
        RETURNING *
    )
    INSERT INTO shop_product (sku, name, family, category, currency, price, stock, attributes, demo)
    SELECT sku, name, family, category, currency, price, stock, attributes, false FROM new ORDER BY position
"""
# In the order of their ids, as effects lock them, so that the two cannot deadlock.
LOCK = """
    SELECT count(*) FROM (
        SELECT FROM shop_product WHERE sku IN (SELECT sku FROM staged_product) ORDER BY id FOR NO KEY UPDATE
    ) AS locked
"""
UPDATE = """
    UPDATE shop_product p SET name = s.name, family = s.family, category = s.category, currency = s.currency,
        price = s.price, stock = s.stock, attributes = s.attributes, demo = false
    FROM staged_product s WHERE p.sku = s.sku
"""


def save_products(products: Iterable[ProductRecord]) -> Counts:
    with import_transaction("products") as cursor:
        staged = Staging(cursor, "staged_product", **COLUMNS)
        for batch in batches(products, 1_000):
            staged.copy(
                (p.sku, p.name, p.family, p.category, p.currency, p.price, p.stock, json.dumps(p.attributes))
                for p in batch
            )
        cursor.execute("ANALYZE staged_product")
        cursor.execute(DROP_UNCHANGED)
        unchanged = cursor.rowcount
        cursor.execute(ADD)
        added = cursor.rowcount

        begin_locking(cursor)
        cursor.execute(LOCK)
        cursor.execute(UPDATE)
        return Counts(added=added, updated=cursor.rowcount, unchanged=unchanged)
