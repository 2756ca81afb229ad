"""Online Retail (Chen, Sain and Guo, 2012; UCI data set 352, CC BY 4.0), as every benchmark reads it."""

import csv
import gzip
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple


class Line(NamedTuple):
    invoice: str
    cancelled: bool
    day: str
    email: str
    sku: str
    item: str
    quantity: int
    price: Decimal

    def row(self, status: str) -> list[object]:
        """In the order of `bench.imports.COLUMNS`."""
        order = [self.invoice, self.email, "", status, self.day, ""]
        return [*order, self.sku, self.item, self.quantity, f"{self.price:.4f}", "GBP"]


def lines(folder: Path) -> Iterator[Line]:
    """Of FOLDER/online-retail: its sales and cancellations, without the corrections of stock."""
    with gzip.open(folder / "online-retail" / "2011-first-half.csv.gz", "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            cancelled, quantity = row["InvoiceNo"].startswith("C"), int(row["Quantity"])
            if cancelled or quantity > 0:
                yield Line(
                    invoice=row["InvoiceNo"],
                    cancelled=cancelled,
                    day=row["InvoiceDate"][:10],
                    email=row["CustomerID"] and f"{row['CustomerID']}@example.com",
                    sku=row["StockCode"],
                    item=row["Description"].strip() or row["StockCode"],
                    quantity=abs(quantity),
                    price=Decimal(row["UnitPrice"]),
                )
