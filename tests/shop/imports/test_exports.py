import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.formulas import guard, unguard
from shop.knowledge.models import Article
from shop.models import Order, Product
from tests.shop.imports.files import export_text, exported, order_row, product_row

AWKWARD = [
    '=HYPERLINK("x")',
    "+1",
    "-2",
    "@a",
    "'=1",
    '="7"',
    "007",
    "'007",
    'a,"b";\nc',
    "王\u2028伟",
    "Total",
]
ROWS = {
    "orders": [
        *(order_row(order_id=text, name=text, item=text, sku=text, address=text) for text in AWKWARD),
        order_row(order_id="yen", currency="JPY", unit_price=1200),
        order_row(order_id="dinar", currency="KWD", unit_price=1.234),
        order_row(order_id="fraction", unit_price=1.234),
    ],
    "products": [product_row(sku=text, name=text, **{text: text}) for text in AWKWARD],
    "articles": [{"title": text, "body": text} for text in AWKWARD],
}


@pytest.mark.parametrize("file_format", ["jsonl", "csv"])
@pytest.mark.parametrize("kind", ROWS)
def test_an_export_imports_again_unchanged(owner, kind, file_format):
    owner.imports(kind, json.dumps(ROWS[kind]))
    before, content = exported(kind), export_text(kind, "--format", file_format)
    assert len(before) == len(ROWS[kind])

    assert "0 added, 0 updated" in owner.imports(kind, content)
    for model in (Order, Product, Article):
        model.objects.all().delete()
    owner.imports(kind, content)
    assert exported(kind) == before


def test_money_has_its_currencys_decimals(owner):
    owner.imports("orders", json.dumps(ROWS["orders"][-4:]))

    assert exported("orders", "unit_price", "tax") == [
        ("10.00", "0.00"),
        ("1200", "0"),
        ("1.234", "0.000"),
        ("1.2340", "0.00"),
    ]


@pytest.mark.parametrize("kind", ROWS)
def test_no_cell_of_a_spreadsheet_starts_like_a_formula(owner, kind):
    owner.imports(kind, json.dumps(ROWS[kind]))

    cells = [cell for row in csv.reader(io.StringIO(export_text(kind, "--format", "csv"))) for cell in row]

    assert "'@a" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t", "\r"))]


@given(st.text("'=+-@\"\t 01a", max_size=6))
def test_guarding_a_cell_loses_nothing(text):
    assert unguard(guard(text)) == text
