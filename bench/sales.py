"""The analyst against an independent sum, and at size: python -m bench.sales FILE. See docs/analyst.md."""

import csv
import gzip
import sys
import tempfile
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path
from statistics import median
from uuid import uuid4

from django.core.management import call_command
from django.db import connection
from langgraph.checkpoint.memory import InMemorySaver

from bench.imports import COLUMNS
from bench.scratch import scratch_database

QUARTERS = {"now": ("2011-04", "2011-05", "2011-06"), "before": ("2011-01", "2011-02", "2011-03")}


def sold(file: str) -> list[dict[str, str]]:
    """Without cancellations and corrections of stock, which are not sales."""
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        return [
            row
            for row in csv.DictReader(lines)
            if int(row["Quantity"]) > 0 and Decimal(row["UnitPrice"]) >= 0
        ]


def load(rows: list[dict[str, str]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with (file := Path(folder, "orders.csv")).open("w", newline="", encoding="utf-8") as lines:
            writer = csv.writer(lines)
            writer.writerow(COLUMNS)
            for row in rows:
                order = [row["InvoiceNo"], "sales@example.com", "", "shipped", row["InvoiceDate"][:10], ""]
                item = [row["StockCode"], row["Description"] or row["StockCode"], row["Quantity"]]
                writer.writerow([*order, *item, f"{Decimal(row['UnitPrice']):.4f}", "GBP"])
        call_command("import_data", "orders", file, verbosity=0)


def ask(question: str) -> tuple[str, list[dict]]:
    from agent.assistant import Assistant
    from chat.runtime.flows import flows
    from config.ports import for_staff

    ports = for_staff()
    turn = Assistant(uuid4().hex, flows(staff=True), InMemorySaver(), ports).turn(
        {"kind": "message", "id": "1", "text": question}
    )
    return turn.messages[0]["text"], ports.shelf.get(turn.cases[0].case.state["sections"])


def compare(rows: list[dict[str, str]]) -> None:
    text, [section] = ask("Analyse Q2 sales")
    print(text)
    for when, months in QUARTERS.items():
        theirs = [row for row in rows if row["InvoiceDate"].startswith(months)]
        revenue: Counter[str] = Counter()
        for row in theirs:
            revenue[row["StockCode"]] += int(row["Quantity"]) * Decimal(row["UnitPrice"])
        totals = [
            revenue.total(),
            len({row["InvoiceNo"] for row in theirs}),
            sum(int(row["Quantity"]) for row in theirs),
        ]
        assert [total[when] for total in section["totals"][:3]] == totals, (section["totals"], totals)
        assert [row for row in section["table"] if row[when] != revenue[row["key"]]] == []
    print(
        f"The totals and all {len(section['table']):,} products equal the independent sums, in both quarters."
    )


def at_size() -> None:
    """The same half year again and again, further back, and once more under other numbers."""
    from bench.population import copy

    connection.ensure_connection()
    ids = "id + n * 1000000"
    copy(
        connection.connection,
        "shop_order",
        "true",
        5,
        id=ids,
        key="key || '/' || n",
        placed_on="placed_on - 182 * (n - 1)",
    )
    copy(connection.connection, "shop_line", "true", 5, id=ids, order_id="order_id + n * 1000000")
    connection.connection.execute("VACUUM ANALYZE")
    seconds = []
    for _ in range(3):
        began = time.perf_counter()
        ask("Analyse Q2 2011 sales")
        seconds.append(time.perf_counter() - began)
    [(rows, in_quarter)] = connection.connection.execute(
        """SELECT count(*), count(*) FILTER (WHERE placed_on >= '2011-04-01')
        FROM shop_line JOIN shop_order o ON o.id = order_id"""
    )
    print(f"A quarter ({in_quarter:,} rows) out of {rows:,}: {median(seconds):.1f} s")


if __name__ == "__main__":
    with scratch_database():
        load(rows := sold(sys.argv[1]))
        compare(rows)
        at_size()
