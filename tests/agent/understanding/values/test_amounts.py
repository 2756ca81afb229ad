from decimal import Decimal

import pytest

from agent.understanding.values import Amount, find_amounts, read_amount, spot_amount


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("$1,200", "1200"),
        ("about 1.5k", "1500"),
        ("1.5k", "1500"),
        ("I paid 19.99.", "19.99"),
        ("1.299,50 €", "1299.50"),
        ("fifteen hundred", "1500"),
        ("a hundred and fifty bucks", "150"),
        ("under two grand", "2000"),
        ("a laptop under 1500", "1500"),
        ("a 4k monitor under 2k", "2000"),
        ("八千块", "8000"),
        ("1万2", "12000"),
        ("预算一万二", "12000"),
        ("八千以内打游戏的笔记本", "8000"),
        ("两千五左右", "2500"),
        ("预算1.5w", "15000"),
        ("￥８０００", "8000"),
        ("9块9", "9.9"),
        ("5000块16G内存", "5000"),
        ("order 1042", None),
        ("a 4K monitor", None),
        ("under 2 kg", None),
        ("under 1.5kg", None),
        ("within 30 days", None),
        ("at least 16GB", None),
        ("千万别发货", None),
        ("一块退了吧", None),
        ("两千万像素", None),
    ],
)
def test_money_is_told_from_other_numbers(text, amount):
    assert spot_amount(text) == (amount and Decimal(amount))


def test_an_amount_has_its_place_and_currency():
    assert find_amounts("from £20 to 三十元") == [
        Amount(Decimal(20), 5, 8, "GBP"),
        Amount(Decimal(30), 12, 15, "CNY"),
    ]


@pytest.mark.parametrize("text", ["between 800 and 1200", "800-1200 dollars", "800到1200元"])
def test_both_ends_of_a_range_are_money(text):
    assert [amount.value for amount in find_amounts(text)] == [800, 1200]


def test_an_answer_may_be_a_bare_number():
    assert read_amount("5,000 I think") == 5000
    assert read_amount("5 or 6") is None
