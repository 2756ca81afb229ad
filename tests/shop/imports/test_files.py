import csv
import io
import json
import re
import zipfile
from datetime import datetime

import pytest
from django.core.management import CommandError, call_command

from shop.imports import limits
from tests.shop.imports.files import as_csv, as_workbook, as_zip, exported, order_row, sample

CLEAN = sample("orders.csv")
ROWS = list(csv.DictReader(io.StringIO(CLEAN)))
HEADER, BODY = CLEAN.split("\n", 1)
CHINESE = (
    "订单号,邮箱,姓名,订单状态,下单日期,送达日期,货号,商品名称,数量,单价（欧元）,币种,折扣,税额,运费,收货地址"
)

SAVED_AS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": as_csv(*ROWS, separator="\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + as_csv(*ROWS, separator=";"),
    "title and empty rows": f"Orders, March\n\n{HEADER}\n,,,\n{BODY}\n \n",
    "units and totals": f"{HEADER}\n,,,,,,,,pcs,€\n{BODY}Total,,,,,,,,7,1279.25\n",
    "header repeated": CLEAN.replace("\n1003", f"\n{HEADER}\n1003"),
    "header in words": HEADER.replace("_", " ").title() + "\n" + BODY,
    "Chinese header": f"{CHINESE}\n{BODY}".replace("shipped", "已发货"),
    "JSON": json.dumps(ROWS, indent=2),
    "JSON under a key": json.dumps({"count": 4, "orders": ROWS, "next": None}),
    "JSON deep down, after another list": json.dumps({"shops": [{"name": "A"}], "data": {"sales": ROWS}}),
    "JSON in two lists": json.dumps({"march": ROWS[:2], "april": ROWS[2:]}),
    "JSON by id": json.dumps(dict(enumerate(ROWS))),
    "JSON from pandas": json.dumps([{name: cell or float("nan") for name, cell in r.items()} for r in ROWS]),
    "JSON Lines": "\n".join(map(json.dumps, ROWS)),
    "xlsx after a sheet of notes": as_workbook(Notes=[{"note": "March"}], Orders=ROWS),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(owner, form):
    owner.imports("orders", SAVED_AS[form])

    assert exported("orders", "name", "sku", "unit_price")[:2] == [
        ("Zoë Müller", "MUG-1", "8.50"),
        ("Zoë Müller", "0042", "24.00"),
    ]
    assert "0 added, 0 updated, 3 unchanged" in owner.imports("orders", CLEAN)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("gb18030", name) for name in ("王伟", "李", "T恤", "张婷", "陳大文", "王𠮷")]
    + [("cp1252", name) for name in ("Müller", "José", "Conceição", "SÃO JOÃO AÇÃO", "O’Neil – €5", "Größe")],
)
def test_one_name_is_enough_to_tell_the_encoding(owner, encoding, name):
    owner.imports("orders", as_csv(order_row(name=name)).encode(encoding))

    assert exported("orders", "name") == [name]


@pytest.mark.parametrize(
    ("encoding", "address"),
    [
        ("cp1251", "Москва, улица Большая Дмитровка, дом 7, подъезд 2"),
        ("cp932", "東京都千代田区丸の内一丁目、さくらビルの受付まで"),
    ],
)
def test_a_rarer_encoding_is_told_from_a_sentence(owner, encoding, address):
    owner.imports("orders", as_csv(order_row(address=address)).encode(encoding))

    assert exported("orders", "address") == [address]


def test_a_guessed_encoding_is_shown_by_an_example_and_can_be_overruled(owner):
    content = as_csv(order_row(name="Wałęsa")).encode("cp1250")

    assert 'If "Wa³êsa" looks wrong, give --encoding' in owner.imports("orders", content)
    assert "guess" not in owner.imports("orders", content, "--encoding", "cp1250")
    assert exported("orders", "name") == ["Wałęsa"]


def test_one_bad_byte_does_not_turn_utf8_into_another_encoding(owner):
    assert "Line 5" in owner.is_refused("orders", CLEAN.encode().replace(b"Ngata", b"Ng\xe2ta"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (HEADER, "no rows"),
        (CLEAN.replace("quantity", "how many"), "lacks these columns: quantity."),
        (CLEAN.replace("name", "email"), 'two columns named "email"'),
        (CLEAN.replace("discount", "discount (cents)"), "must hold amounts of money"),
        (CLEAN.replace('Leeds"', "Leeds"), "Line 5: a quotation mark is not closed"),
        (CLEAN.replace("1234.50", "1,234.50"), "Line 3: the row has 16 values"),
        (CLEAN[: CLEAN.index("12.25") + 4], "Line 5: the row has 10 values"),
        (f"{HEADER}\n{'x' * limits.ROW_CHARACTERS}x", "Line 2: the row has more than"),
        (json.dumps(ROWS)[:-1], "ends before its JSON does"),
        (json.dumps(ROWS[0]) + '\n{"order_id": }', "Line 2: this is not valid JSON"),
        (json.dumps([ROWS[0], 7]), "must be a JSON object"),
        ('{"a":' * 50_000, "nested too deeply"),
        (b"%PDF-1.7", "not CSV, TSV, xlsx"),
        (as_workbook(Orders=ROWS)[:-200], "damaged"),
    ],
    ids=lambda value: value[:30] if len(value) < 50 else "file",
)
def test_a_broken_file_is_refused_with_its_cause(owner, content, cause):
    assert cause in owner.is_refused("orders", content)


def test_json_rows_are_named_by_their_line_far_into_a_long_file(owner, monkeypatch):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 400)
    rows = [order_row(order_id=str(n), quantity="x" if n == 90 else 1) for n in range(1, 100)]

    assert "Line 90, column quantity" in owner.is_refused("orders", "\n".join(map(json.dumps, rows)))


def test_a_workbooks_cells_are_read_as_it_shows_them(owner):
    row = order_row(
        order_id=42, placed_on=datetime(2026, 4, 3, 18, 30), sku=4006381333931, unit_price=0.1 + 1.134
    )
    owner.imports("orders", as_workbook({"A2": "00000"}, Orders=[row]))

    assert exported("orders", "order_id", "placed_on", "sku", "unit_price") == [
        ("00042", "2026-04-03", "4006381333931", "1.2340")
    ]


@pytest.mark.parametrize(("discount", "shown_as"), [("#REF!", "General"), ("=1+1", "General")])
def test_an_error_or_an_uncalculated_formula_is_no_amount(owner, discount, shown_as):
    content = as_workbook({"L2": shown_as}, Orders=[order_row(discount=discount)])

    assert "Line 2, column discount" in owner.is_refused("orders", content)


def test_a_formula_is_read_by_its_result(owner):
    content = as_workbook(Orders=[order_row(discount="=1+1")])
    owner.imports("orders", rewritten(content, rb"</f><v ?(/>|></v>)", b"</f><v>2</v>"))

    assert exported("orders", "discount") == ["2.00"]


def test_a_long_sheet_with_gaps_and_escaped_line_ends_is_read_whole(owner):
    rows = [order_row(order_id=n, name=None, item="Mug_x000D_\nblue") for n in range(300)]
    owner.imports("orders", as_workbook(Orders=rows))

    assert exported("orders", "order_id", "name", "item") == [(str(n), "", "Mug\nblue") for n in range(300)]


def test_of_two_sheets_with_orders_one_must_be_chosen(owner):
    content = as_workbook(March=[order_row(order_id="3")], April=[order_row(order_id="4")])

    assert '"March", "April". Settle it with --sheet' in owner.is_refused("orders", content)
    assert "no sheet" in owner.is_refused("orders", content, "--sheet", "May")
    owner.imports("orders", content, "--sheet", "April")
    assert exported("orders", "order_id") == ["4"]


def test_a_workbook_that_unpacks_hugely_is_refused(owner, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    content = io.BytesIO(as_workbook(Orders=ROWS))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(limits.MB))

    assert "unpacks to more than the limit of 1 MB" in owner.is_refused("orders", content.getvalue())


def rewritten(workbook, pattern, new):
    book = zipfile.ZipFile(io.BytesIO(workbook))
    return as_zip({name: re.sub(pattern, new, book.read(name)) for name in book.namelist()})


def test_a_value_in_a_sheets_far_corner_is_refused_and_a_mere_format_there_is_not(owner):
    content = as_workbook(Orders=[order_row()])
    corner = b'<row r="1048576"><c r="XFD1048576"%s</row></sheetData>'

    assert "spans more" in owner.is_refused(
        "orders", rewritten(content, b"</sheetData>", corner % b"><v>1</v></c>")
    )
    owner.imports("orders", rewritten(content, b"</sheetData>", corner % b' s="0"/>'))
    assert exported("orders", "order_id") == ["1042"]


@pytest.mark.parametrize(
    ("pattern", "new"),
    [(rb'(<c|<row) r="\w+"', rb"\1"), (rb'<c (r="\w+") (s="\d+")', rb"<c \2 \1"), (rb'<c r="', b'<c r="A')],
    ids=["cells with no place", "style first", "far to the right"],
)
def test_a_format_finds_its_cell_however_the_sheet_is_written(owner, pattern, new):
    rows = [order_row(order_id=7, delivered_on="2026-03-04", discount=0.1)]
    content = as_workbook({"A2": "000", "L2": "0.0%"}, Notes=[{"note": "March"}], Orders=rows)
    owner.imports("orders", rewritten(content, pattern, new))

    assert exported("orders", "order_id", "discount") == [("007", "2.00")]


def test_a_file_past_the_limit_or_missing_is_refused(db, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)

    with pytest.raises(CommandError, match="larger than the limit"):
        call_command("import_data", "orders", str(tmp_path / "huge.csv"))
    with pytest.raises(CommandError, match="No such file"):
        call_command("import_data", "orders", str(tmp_path / "missing.csv"))
