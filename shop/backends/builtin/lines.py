"""The lines of orders with their options, in two queries however many lines and variants there are."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import connection

from agent.ports.shop import Line
from shop import models
from shop.backends.builtin.records import as_line

FIELDS = [field.attname for field in models.Line._meta.concrete_fields]

# `shop.catalogue.options` in SQL, so that the thousands of variants of a family need not be fetched.
_TELLING = """
    WITH own AS (
        SELECT sku, family, demo, attributes FROM shop_product
        WHERE sku IN (SELECT sku FROM shop_line WHERE order_id = ANY(%s)) AND attributes <> '{}'
    ), kin AS (
        SELECT family, demo, attributes, count(*) OVER (PARTITION BY family, demo) AS size
        FROM shop_product WHERE (family, demo) IN (SELECT family, demo FROM own)
    ), telling AS (
        SELECT family, demo, key FROM kin, jsonb_each_text(attributes) GROUP BY family, demo, size, key
        HAVING count(*) < size OR min(value COLLATE "C") <> max(value COLLATE "C")
    )
    SELECT sku, attributes::text, array_agg(key) FROM own JOIN telling USING (family, demo)
    GROUP BY sku, attributes
"""


def lines_of(orders: Sequence[models.Order]) -> dict[int, list[Line]]:
    """By the order's primary key."""
    currencies = {order.pk: order.currency for order in orders}
    telling = _options(list(currencies)) if orders else {}
    rows: Any = models.Line.objects.filter(order__in=currencies).values_list(*FIELDS, named=True)
    lines = defaultdict(list)
    for row in rows:
        lines[row.order_id].append(as_line(row, currencies[row.order_id], telling.get(row.sku, {})))
    return lines


def _options(orders: list[int]) -> dict[str, dict[str, str]]:
    with connection.cursor() as cursor:
        cursor.execute(_TELLING, [orders])
        return {
            sku: {name: str(value) for name, value in json.loads(attributes).items() if name in telling}
            for sku, attributes, telling in cursor.fetchall()
        }
