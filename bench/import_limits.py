"""Tries each stated limit of an import just past its edge, and the costly ones just inside it too.

    python -m bench.import_limits

Each file is checked in a process that may use 1 GB more than it began with, and 120 s of CPU. It exits
non-zero if one is not refused for its own cause, or one inside its limit is refused.
"""

import io
import json
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import psutil
from django.db import connection

from bench.scratch import scratch_database
from shop.imports import limits
from shop.imports.limits import MB

HEADER = "order_id,email,status,placed_on,item,quantity,unit_price"
ROW = "1,a@example.com,shipped,2026-03-02,Mug,1,5"
PRODUCT = "sku,name,price,stock,{}\nA,Mug,5,1,{}"
PAGE_BYTES = 5_000_000
SHEET = "xl/worksheets/sheet1.xml"

Content = str | bytes | int  # a number is the size of a file of zeros
Case = tuple[str, str, Callable[[], Content], str]  # its name, kind and content, and the cause if refused


def zipped(parts: dict[str, bytes | list[bytes]]) -> bytes:
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                part.writelines([pieces] if isinstance(pieces, bytes) else pieces)
    return content.getvalue()


def workbook(*more_rows: bytes) -> bytes:
    book = openpyxl.Workbook()
    for row in (HEADER, ROW):
        book.worksheets[0].append(row.split(","))
    book.save(content := io.BytesIO())
    parts = {name: ZipFile(content).read(name) for name in ZipFile(content).namelist()}
    start, tag, end = parts[SHEET].partition(b"</sheetData>")
    return zipped({**parts, SHEET: [start, *more_rows, tag, end]})


def as_json(**more: object) -> str:
    return json.dumps(dict(zip(HEADER.split(","), ROW.split(","), strict=True)) | more)


def cases() -> Iterator[Case]:
    row, cell = limits.ROW_CHARACTERS, b"<c><v>1</v></c>"
    far = b'<row r="1048576"><c r="XFD1048576"%s</row>'
    yield "file", "orders", lambda: limits.FILE_BYTES + 1, "larger than"
    yield "file of articles", "articles", lambda: limits.ARTICLE_FILE_BYTES + 1, "larger than"
    yield "CSV row", "orders", lambda: f"{HEADER}\n{'x' * (row + 1)}", "characters"
    yield "CSV of one line", "orders", lambda: "é" * 100 * MB, "characters"
    yield "JSON row", "orders", lambda: as_json(note="x" * (row + 1)), "characters"
    yield "JSON row, inside", "orders", lambda: as_json(note="x" * (row - 200)), ""
    yield "JSON of one text", "orders", lambda: as_json(note="x" * 200 * MB), "characters"
    yield "JSON depth", "orders", lambda: as_json(a=json.loads("[" * 50 + "]" * 50)), "deeply"
    yield "JSON of brackets", "orders", lambda: "[{}," + "[" * 50 * MB, "deeply"
    yield "columns", "orders", lambda: f"{HEADER}{',c' * (limits.COLUMNS - 6)}\n{ROW}", "columns"
    yield "columns, inside", "orders", lambda: f"{HEADER}{',c' * (limits.COLUMNS - 7)}\n{ROW}", ""
    yield "rows above", "orders", lambda: "Title\n" * 31 + f"{HEADER}\n{ROW}", "lacks"
    yield "rows above, inside", "orders", lambda: "Title\n" * 30 + f"{HEADER}\n{ROW}", ""
    yield "rows of an order", "orders", lambda: HEADER + f"\n{ROW}" * (limits.ROWS_IN_GROUP + 1), "rows"
    yield "rows of an order, inside", "orders", lambda: HEADER + f"\n{ROW}" * limits.ROWS_IN_GROUP, ""
    yield "order id", "orders", lambda: f"{HEADER}\n{'1' * 64}{ROW}", "64 characters"
    yield "item", "orders", lambda: f"{HEADER}\n{ROW.replace('Mug', 'x' * 501)}", "500 characters"
    yield "name", "orders", lambda: f"{HEADER},name\n{ROW},{'x' * 201}", "200 characters"
    yield "SKU", "orders", lambda: f"{HEADER},sku\n{ROW},{'x' * 101}", "100 characters"
    yield "address", "orders", lambda: f"{HEADER},address\n{ROW},{'x' * 2001}", "2000 characters"
    yield "attribute", "products", lambda: PRODUCT.format("a", "x" * 20_001), "20000 characters"
    yield "attribute's name", "products", lambda: PRODUCT.format("a" * 191, "x"), "190 characters"
    yield "xlsx unpacked", "orders", lambda: workbook(*[b" " * MB] * 300), "300 MB"
    yield "xlsx unpacked, inside", "orders", lambda: workbook(*[b" " * MB] * 299), ""
    yield "xlsx cells", "orders", lambda: workbook(far % b"><v>1</v></c>"), "cells"
    yield "xlsx, an empty last cell", "orders", lambda: workbook(far % b"/>"), ""
    yield "xlsx, endless row", "orders", lambda: workbook(b"<row>", *[cell * MB] * 6, b"</row>"), "cells"
    yield "article", "articles", lambda: f"title,body\nA,{'x' * 200_001}", "200000 characters"
    yield "page", "articles", lambda: zipped({"a.md": b"x" * (PAGE_BYTES + 1)}), "5 MB"
    yield "page of tags", "articles", lambda: zipped({"a.html": b"<b></b>" * (PAGE_BYTES // 7)}), "tags"
    yield "page of brackets", "articles", lambda: zipped({"a.md": b"[{%<A`" * (PAGE_BYTES // 6)}), "more than"
    yield "pages", "articles", lambda: zipped({f"{n}.md": bytes(PAGE_BYTES) for n in range(41)}), "200 MB"
    yield "files in a zip", "articles", lambda: zipped({f"{n}.md": b"" for n in range(50_001)}), "50000"


def check(kind: str, path: Path, cause: str) -> int:
    from shop.imports.job import Import  # needs Django
    from shop.imports.problems import Rejected

    before, said = psutil.Process().memory_info(), ""
    resource.setrlimit(resource.RLIMIT_AS, (before.vms + 1024 * MB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    try:
        Import(kind, path).check()
    except Rejected as rejection:
        said = str(rejection)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before.rss
    print(f"{time.process_time():.1f} s, +{grown / MB:.0f} MB. {said[:90] or 'Accepted.'}", flush=True)
    return 0 if cause in said and bool(cause) == bool(said) else 1


def main() -> None:
    failed = []
    with scratch_database(), tempfile.NamedTemporaryFile() as file:
        for name, kind, make, cause in cases():
            content = make()
            Path(file.name).write_bytes(b"" if isinstance(content, int) else _encoded(content))
            if isinstance(content, int):
                file.truncate(content)
            del content
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]
            print(f"{name}: ", end="", flush=True)
            if not (child := os.fork()):
                try:
                    os._exit(check(kind, Path(file.name), cause))
                finally:
                    os._exit(1)
            if os.waitpid(child, 0)[1]:
                failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


if __name__ == "__main__":
    main()
