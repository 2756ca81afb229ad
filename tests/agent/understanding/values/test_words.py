from datetime import date

import pytest

from agent.understanding import values

FRIDAY = date(2026, 3, 20)


@pytest.mark.parametrize(
    ("text", "email"),
    [
        ("Ann.Lee+shop@Example.CO.uk.", "ann.lee+shop@example.co.uk"),
        ("邮箱是ann@example.com谢谢", "ann@example.com"),
        ("ａｎｎ＠ｅｘａｍｐｌｅ．ｃｏｍ", "ann@example.com"),
        ("<o'neil@example.com>, thanks", "o'neil@example.com"),
        ("it's...ann@example.com", "ann@example.com"),
        ("ann@example.com, not bob@example.com", "ann@example.com"),
        ("ann @ example.com", "ann@example.com"),
        ("ann at example dot com", "ann@example.com"),
        ("ann@example。com", "ann@example.com"),
        ("it's Q&A@example.com", "q&a@example.com"),
        ("use RENE\u0301E@müller.example please", "renée@müller.example"),
        ("a/b#c@example.com", "a/b#c@example.com"),
        ("邮箱是王伟@例子.中国", "王伟@例子.中国"),
        ("ann@example", None),
        ("I bought it at example.com", None),
    ],
)
def test_emails(text, email):
    assert values.read_email(text) == email


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("ordered on 2026-03-04", date(2026, 3, 4)),
        ("the 3rd of March", date(2026, 3, 3)),
        ("on December 24", date(2025, 12, 24)),
        ("it came yesterday", date(2026, 3, 19)),
        ("three days ago", date(2026, 3, 17)),
        ("last Monday", date(2026, 3, 16)),
        ("3月4号买的", date(2026, 3, 4)),
        ("前天到的", date(2026, 3, 18)),
        ("两天前", date(2026, 3, 18)),
        ("上周五", date(2026, 3, 13)),
        ("may I return order 1042", None),
        ("order 12 may be late", None),
        ("2026-13-45", None),
    ],
)
def test_dates(text, day):
    assert values.spot_date(text, FRIDAY) == day


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("refund order 1042, it arrived broken", "it arrived broken"),
        ("Refund 1042 because my sister has one.", "my sister has one"),
        ("The lid is cracked so I want a refund", "The lid is cracked"),
        ("cancel it, ordered by mistake", "ordered by mistake"),
        ("no longer needed", "no longer needed"),
        ("I don't want it, refund please", "I don't want it"),
        ("我要退货，太大了", "太大了"),
        ("杯子碎了我要退款", "杯子碎了"),
        ("I want a refund", None),
        ("我要退款", None),
        ("what if it arrives broken?", None),
    ],
)
def test_a_reason_given_unasked(text, reason):
    assert values.spot_reason(text) == reason


@pytest.mark.parametrize(
    "text", ["meh", "my cat hates it", "no reason", "I don't want it", "不想要了", "不要了"]
)
def test_any_real_answer_is_a_reason(text):
    assert values.read_reason(text) == text


@pytest.mark.parametrize("text", ["yes", "No.", "好的", "1042", "?", "ann@example.com"])
def test_what_is_no_reason(text):
    assert values.read_reason(text) is None


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("change the address of order 1042 to 12 Elm St, Leeds LS1 4AB please", "12 Elm St, Leeds LS1 4AB"),
        ("I moved. Flat 2, 9 King's Road, London. Thanks", "Flat 2, 9 King's Road, London"),
        ("ship it to Hauptstraße 5, 10115 Berlin", "Hauptstraße 5, 10115 Berlin"),
        ("订单1042地址改成上海市浦东新区世纪大道100号，谢谢", "上海市浦东新区世纪大道100号"),
        ("我搬家了，成都市武侯区人民南路4段11号", "成都市武侯区人民南路4段11号"),
        ("change the address of order 1042", None),
        ("my email address is ann1@example.com, order 1042", None),
        ("a laptop with 1 TB drive", None),
    ],
)
def test_an_address_given_unasked(text, address):
    assert values.spot_address(text) == address


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("Ann Lee\n986 Sunset Drive\nDenver, CO 80279", "Ann Lee, 986 Sunset Drive, Denver, CO 80279"),
        ("it's Kalverstraat 1, Amsterdam", "Kalverstraat 1, Amsterdam"),
        ("101 Highway, New York, NY 10001, USA", "101 Highway, New York, NY 10001, USA"),
        ("北京朝阳区建国路88号", "北京朝阳区建国路88号"),
        (
            "Sure! 12 St. Louis Ave., Apt. 4, St. Louis, MO. Thanks a lot",
            "12 St. Louis Ave., Apt. 4, St. Louis, MO",
        ),
        ("we moved to 9 Mt. Vernon Pl. Gary IN 46402 - hope that's ok", "9 Mt. Vernon Pl. Gary IN 46402"),
        ("改成北京市朝阳区酒吧街8号201室吧，谢谢", "北京市朝阳区酒吧街8号201室"),
        ("same, just Suite 641", None),
        ("the zip should be 10002", None),
        ("hang on, 2 secs, looking", None),
        ("my new house", None),
        ("where is order 1043?", None),
        ("1043", None),
    ],
)
def test_an_address_as_an_answer(text, address):
    assert values.read_address(text) == address


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("012345", "012345"),
        ("it's 123 456.", "123456"),
        ("验证码１２３４５６", "123456"),
        ("12345", None),
        ("1234567", None),
    ],
)
def test_codes(text, code):
    assert values.read_code(text) == code
