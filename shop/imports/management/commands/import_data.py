import csv
import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction
from django.utils import timezone

from shop.models import Order, Product, order_key


class Command(BaseCommand):
    help = "Import orders, products or articles from a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=["orders", "products", "articles"])
        parser.add_argument("file", type=Path)

    @transaction.atomic
    def handle(self, *, kind: str, file: Path, **options: Any) -> None:
        with file.open(encoding="utf-8-sig", newline="") as text:
            rows = list(map(json.loads, text) if file.suffix == ".jsonl" else csv.DictReader(text))
        if kind == "articles":
            from shop.knowledge.loading import save_articles

            save_articles(rows)
            return
        for row in rows:
            (save_line if kind == "orders" else save_product)(row)


def save_line(row: dict[str, Any]) -> None:
    fields = ("name", "status", "placed_on", "delivered_on", "currency", "shipping", "address", "tracking")
    order, _ = Order.objects.update_or_create(
        key=order_key(row["order_id"]),
        defaults={"number": row["order_id"], "email": row["email"].lower(), "imported_at": timezone.now()}
        | {field: row[field] for field in fields if row.get(field)},
    )
    order.lines.update_or_create(
        line_id=row.get("line_id") or row["sku"],
        defaults={"name": row["item"]}
        | {
            field: row[field]
            for field in ("sku", "quantity", "unit_price", "discount", "tax")
            if row.get(field)
        },
    )


def save_product(row: dict[str, Any]) -> None:
    sku, family = row.pop("sku"), row.pop("family", "") or row["name"]
    fields = {field: row.pop(field) for field in ("name", "category", "price", "currency", "stock")}
    Product.objects.update_or_create(sku=sku, defaults={**fields, "family": family, "attributes": row})
