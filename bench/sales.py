"""The analyst against independent sums, and at size: python -m bench.sales FOLDER. See docs/benchmarks.md."""

import csv
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median
from uuid import uuid4

from django.core.management import call_command
from django.db import connection
from langgraph.checkpoint.memory import InMemorySaver

from bench import online_retail
from bench.imports import COLUMNS
from bench.online_retail import Line
from bench.sales_questions import ANSWERED, Q1, Q2, REFUSED, Sum, tax_on
from bench.scratch import scratch_database


def load(lines: list[Line]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "orders.csv")).open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow([*COLUMNS, "tax"])
            writer.writerows(
                [*one.row("cancelled" if one.cancelled else "shipped"), tax_on(one)] for one in lines
            )
        call_command("import_data", "orders", path, verbosity=0)


def ask(question: str) -> tuple[str, dict | None]:
    from agent.assistant import Assistant
    from chat.runtime.flows import flows
    from config.ports import for_staff

    ports = for_staff()
    turn = Assistant(uuid4().hex, flows(staff=True), InMemorySaver(), ports).turn(
        {"kind": "message", "id": "1", "text": question}
    )
    key = turn.cases[0].case.state.get("sections")
    return turn.messages[0]["text"], ports.shelf.get(key)[0] if key else None


def is_right(section: dict, wanted: Sum, lines: list[Line]) -> bool:
    total, table = section["totals"][0], section["table"]
    return (
        total["now"] == wanted.of(lines)
        and (not wanted.against or total["before"] == wanted.of(lines, wanted.against))
        and (not wanted.best or (table[0]["key"], table[0]["now"]) == wanted.leader(lines))
    )


def wrong_answers(lines: list[Line]) -> int:
    wrong = 0
    for question, wanted in (ANSWERED | REFUSED).items():
        text, section = ask(question)
        if not (
            section and is_right(section, wanted, lines)
            if question in ANSWERED
            else not section and wanted in text
        ):
            wrong += 1
            print(f"WRONG: {question}\n  {text}")
    print(f"{len(ANSWERED)} questions to answer and {len(REFUSED)} to refuse: {wrong} wrong.")
    return wrong


def compare_products(lines: list[Line]) -> None:
    _, section = ask("Analyse Q2 sales")
    for when, (first, last) in {"now": Q2, "before": Q1}.items():
        revenue: Counter[str] = Counter()
        for line in lines:
            if first <= line.day[5:] <= last and not line.cancelled:
                revenue[line.sku] += line.quantity * line.price
        assert [row for row in section["table"] if row[when] != revenue[row["key"]]] == []
    print(f"All {len(section['table']):,} products equal the independent sums, in both quarters.")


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
        load(lines := list(online_retail.lines(Path(sys.argv[1]))))
        wrong = wrong_answers(lines)
        compare_products(lines)
        at_size()
    sys.exit(bool(wrong))
