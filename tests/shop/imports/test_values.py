import pytest

from tests.shop.imports.files import as_csv, exported, order_row


def orders_with(column, *values, **cells):
    return as_csv(*(order_row(**{"order_id": str(n), **cells, column: v}) for n, v in enumerate(values)))


@pytest.mark.parametrize(
    ("currency", "written", "meant"),
    [
        ("USD", "$1,234.50", "1234.50"),
        ("USD", "$1,299", "1299.00"),
        ("USD", "US$ 5", "5.00"),
        ("USD", "$.99", "0.99"),
        ("USD", "1.25E+01", "12.50"),
        ("USD", "0.001", "0.0010"),
        ("EUR", "1.234,50 €", "1234.50"),
        ("EUR", "1\u202f234,5", "1234.50"),
        ("EUR", "12,-", "12.00"),
        ("CHF", "Fr. 1’234.50", "1234.50"),
        ("INR", "₹1,23,456.00", "123456.00"),
        ("CNY", "１２．５元", "12.50"),
        ("JPY", "1,200", "1200"),
        ("KWD", "1.234", "1.234"),
    ],
)
def test_an_amount_is_read_as_it_was_meant(owner, currency, written, meant):
    owner.imports_orders(order_row(unit_price=written, currency=currency))

    assert exported("orders", "unit_price") == [meant]


@pytest.mark.parametrize(
    "written",
    [
        *("2026-04-03", "2026/4/3 18:30", "2026-04-03T23:30:00.5-05:00", "2026-04-03T10:00:00Z", "20260403"),
        *(
            "2026年4月3日",
            "2026年4月3日 下午3:30",
            "03.04.2026",
            "46115",
            "1775217600",
            "3 Apr 2026",
            "03-Apr-26",
        ),
        *("April 3rd, 2026 at 6:30 PM", "Fri, 03 Apr 2026 10:00:00 +0000", "3. April 2026", "3 avril 2026"),
    ],
)
def test_a_date_is_read_as_it_was_meant(owner, written):
    owner.imports_orders(order_row(placed_on=written))

    assert exported("orders", "placed_on") == ["2026-04-03"]


def test_an_ambiguous_date_names_the_option_that_settles_it(owner):
    content = orders_with("placed_on", "05/05/2026", "03/04/2026", "06/07/2026")

    assert owner.is_refused("orders", content).splitlines()[1:] == [
        'Line 3, column placed_on: "03/04/2026" is ambiguous: it could be 2026-04-03 (day first) or'
        " 2026-03-04 (month first). Settle it with --date-order dmy or --date-order mdy."
    ]
    owner.imports("orders", content, "--date-order", "mdy")
    assert exported("orders", "placed_on") == ["2026-05-05", "2026-03-04", "2026-06-07"]


def test_an_ambiguous_number_names_the_option_that_settles_it(owner):
    content = orders_with("unit_price", "1.234", "7")

    refusal = owner.is_refused("orders", content)
    assert 'Line 2, column unit_price: "1.234"' in refusal and "--decimal comma" in refusal
    owner.imports("orders", content, "--decimal", "comma")
    assert exported("orders", "unit_price") == ["1234.00", "7.00"]


def test_a_clue_in_a_later_row_and_another_column_settles_it(owner):
    owner.imports_orders(
        order_row(order_id="1", placed_on="03/04/26", unit_price="1.234"),
        order_row(order_id="2", delivered_on="25/04/26", unit_price="7", tax="0,50"),
    )

    assert exported("orders", "placed_on", "unit_price")[0] == ("2026-04-03", "1234.00")


@pytest.mark.parametrize(
    "dates", [("25/04/2026", "04/25/2026", "03/04/2026"), ("03/04/2026", "25/04/2026", "04/25/2026")]
)
def test_clues_that_contradict_each_other_settle_nothing(owner, dates):
    assert "Line 4, column placed_on" in owner.is_refused("orders", orders_with("placed_on", *dates))


def test_an_option_that_the_file_contradicts_is_refused(owner):
    content = orders_with("placed_on", "03/04/2026", "25/04/2026")

    assert "does not fit" in owner.is_refused("orders", content, "--date-order", "mdy")


@pytest.mark.parametrize(
    ("column", "value"),
    [
        *(
            ("unit_price", v)
            for v in ("", "NaN", "-5", "(5.00)", "5-10", "1,23,4", "€5", "about 5", "1e30", "5k")
        ),
        *(("quantity", v) for v in ("0", "1.5", "2 kg", "99999999999")),
        *(("placed_on", v) for v in ("", "2026-02-30", "yesterday", "April 2026", "3 April", "0001-01-01")),
        *(("order_id", v) for v in ("", "#", "4.00638E+12", "9" * 65)),
        ("status", "lost"),
        ("email", "ann.example.com"),
        ("currency", "XYZ"),
        ("item", "#N/A"),
    ],
)
def test_a_bad_value_is_named_by_line_and_column_and_nothing_is_imported(owner, column, value):
    content = as_csv(order_row(order_id="1", name="Ann\nLee"), order_row(**{column: value}))

    assert f"Line 4, column {column}: " in owner.is_refused("orders", content)


def test_one_attempt_names_many_bad_rows_but_not_all(owner):
    lines = owner.is_refused("orders", orders_with("quantity", *["x"] * 50)).splitlines()

    assert lines[-2:] == [
        'Line 21, column quantity: "x" is not a number.',
        "The rest of the file was not checked.",
    ]


def test_with_no_currency_named_the_sign_then_the_option_then_the_shop_decides(owner, settings):
    settings.STILLHERE_CURRENCY = "SEK"
    owner.imports("orders", orders_with("unit_price", "£5", "5", currency=""))
    assert exported("orders", "currency") == ["GBP", "SEK"]

    dollars = orders_with("unit_price", "$5", "5", currency="")
    assert "--currency" in owner.is_refused("orders", dollars)
    owner.imports("orders", dollars, "--currency", "cad")
    assert exported("orders", "currency") == ["CAD", "CAD"]


def test_ids_keep_their_zeros_and_lose_what_a_spreadsheet_added(owner):
    owner.imports("orders", orders_with("order_id", "0042", '="0043"', "'0044", "45.0", "12E3"))

    assert exported("orders", "order_id") == ["0042", "0043", "0044", "45", "12E3"]
