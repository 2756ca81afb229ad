"""Writing files to import, and running the two commands."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from django.core.management import CommandError, call_command

SAMPLES = Path(__file__).parent / "samples"


def order_row(**cells):
    row = {"order_id": "1042", "email": "ann@example.com", "name": "Ann Lee", "status": "delivered"}
    row |= {"placed_on": "2026-03-02", "delivered_on": "", "sku": "MUG", "item": "Mug", "quantity": "2"}
    return row | {"unit_price": "10.00", "currency": "USD"} | cells


def product_row(**cells):
    row = {"sku": "MUG", "name": "Mug", "category": "Kitchen", "price": "10.00", "currency": "USD"}
    return row | {"stock": "5"} | cells


def as_csv(*rows, separator=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for row in rows for name in row}), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def as_workbook(formats=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for cells in [list(rows[0]), *(list(row.values()) for row in rows)]:
            sheet.append(cells)
        for place, number_format in (formats or {}).items():
            sheet[place].number_format = number_format
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def as_zip(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def export_text(kind, *options):
    out = io.StringIO()
    call_command("export_data", kind, *options, stdout=out)
    return out.getvalue()


def exported(kind, *columns):
    rows = [json.loads(line) for line in export_text(kind).splitlines()]
    if len(columns) == 1:
        return [row[columns[0]] for row in rows]
    return [tuple(row[column] for column in columns) for row in rows] if columns else rows


class Owner:
    """The shop's owner at a terminal."""

    def __init__(self, folder):
        self.path = folder / "file"

    def imports(self, kind, content, *options):
        self.path.write_bytes(content.encode() if isinstance(content, str) else content)
        out = io.StringIO()
        call_command("import_data", kind, str(self.path), *options, stdout=out)
        return out.getvalue()

    def imports_orders(self, *rows):
        return self.imports("orders", as_csv(*rows))

    def is_refused(self, kind, content, *options):
        before = exported(kind)
        with pytest.raises(CommandError) as refusal:
            self.imports(kind, content, *options)
        assert exported(kind) == before
        return str(refusal.value)
