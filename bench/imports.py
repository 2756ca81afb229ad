"""How long an import takes, how much memory it needs, and how long it keeps a refund waiting.

    python -m bench.imports [--rows 100000] [--format csv|jsonl|xlsx] [--data FOLDER]

It runs `stillhere import_data` three times (new, unchanged, every order changed) in a scratch database on
the configured PostgreSQL. The rows are generated, or with --data taken from FOLDER/online-retail.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
import psutil
import psycopg
from django.conf import settings
from django.db import connection

from bench import online_retail
from bench.scratch import scratch_database

COLUMNS = "order_id email name status placed_on delivered_on sku item quantity unit_price currency".split()  # noqa: SIM905
STILLHERE = [sys.executable, "-m", "config"]


def generated(count: int, status: str) -> Iterator[list[object]]:
    """Orders of three items, whose rows lie far apart."""
    orders = count // 3 + 1
    for row in range(count):
        order, sku = row % orders, row * 7919 % 5000
        placed = date(2026, 1, 1) + timedelta(days=order % 300)
        customer = [f"customer{order}@example.com", f"Customer {order}"]
        item = [f"SKU-{sku}", f"Article {sku}", row % 4 + 1, f"{row * 31 % 50000 / 100:.2f}"]
        yield [f"A{order}", *customer, status, str(placed), "", *item, "USD"]


def real(folder: Path, status: str) -> Iterator[list[object]]:
    return (line.row(status) for line in online_retail.lines(folder) if not line.cancelled)


def write(path: Path, rows: Iterable[list[object]]) -> None:
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(COLUMNS)
        for row in rows:
            sheet.append(row)
        book.save(path)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerow(COLUMNS)
            csv.writer(file).writerows(rows)
        else:
            file.writelines(json.dumps(dict(zip(COLUMNS, row, strict=True))) + "\n" for row in rows)


def measure(url: str, path: Path) -> str:
    """Meanwhile it takes the first order's lock again and again, as a refund would."""
    started, longest_wait, peak = time.monotonic(), 0.0, 0
    command = [*STILLHERE, "import_data", "orders", str(path)]
    process = psutil.Popen(command, env=os.environ | {"DATABASE_URL": url}, stdout=subprocess.PIPE, text=True)
    with psycopg.connect(url, autocommit=True) as customer:
        while process.status() != psutil.STATUS_ZOMBIE:
            peak = max(peak, process.memory_info().rss)
            asked = time.monotonic()
            customer.execute("SELECT FROM shop_order WHERE id = 1 FOR UPDATE")
            longest_wait = max(longest_wait, time.monotonic() - asked)
            time.sleep(0.05)
    cpu = sum(process.cpu_times()[:2])
    output, _errors = process.communicate()
    if process.returncode:
        sys.exit("The import failed.")
    figures = f"{time.monotonic() - started:.1f} s ({cpu:.1f} s of CPU in Python), {peak / 2**20:.0f} MB"
    return f"{figures}, longest wait {longest_wait:.2f} s. {output.splitlines()[-1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--format", choices=["csv", "jsonl", "xlsx"], default="csv")
    parser.add_argument("--data", type=Path)
    given = parser.parse_args()
    with scratch_database(), tempfile.TemporaryDirectory() as folder:
        url = urlsplit(settings.DATABASE_URL)._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
        path = Path(folder, f"orders.{given.format}")
        for run, status in (("new", "pending"), ("unchanged", None), ("all changed", "shipped")):
            if status:
                write(path, real(given.data, status) if given.data else generated(given.rows, status))
            print(f"{run}: {measure(url, path)}", flush=True)


if __name__ == "__main__":
    main()
