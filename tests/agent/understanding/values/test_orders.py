import pytest

from agent.understanding.values import read_order, spot_order, spot_orders


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("#1042", "1042"),
        ("it's no. 1042", "1042"),
        ("where is order 1042?", "1042"),
        ("order1042 please", "1042"),
        ("Order number: 77", "77"),
        ("订单号１０４２", "1042"),
        ("订单1042本来要今天到", "1042"),
        ("1042这单退了吧", "1042"),
        ("1042还没到", "1042"),
        ("1042一直没发货", "1042"),
        ("我要退1042", "1042"),
        ("return #w2378156.", "W2378156"),
        ("cancel purchase 00123", "00123"),
        ("what about SO-2026-0042", "SO-2026-0042"),
        ("ord1042 is late", "ORD1042"),
        ("112-1234567-7654321 never came", "112-1234567-7654321"),
        ("3f2b8c1e-9a4d-4e7b-8c21-5d6f7a8b9c0d", "3F2B8C1E-9A4D-4E7B-8C21-5D6F7A8B9C0D"),
        ("帮我查202612250012345678", "202612250012345678"),
        ("refund 1042", "1042"),
        ("refund 512", "512"),
        ("I paid $1299 for 1042", "1042"),
        ("I paid for 1042 yesterday", "1042"),
        ("asking about 1042", "1042"),
        ("1042,ann1990@example.com", "1042"),
        ("not 1042, 1043", "1043"),
        ("1043, not 1042", "1043"),
        ("not order 1042, order 1043", "1043"),
        ("不是1042，是1043", "1043"),
        ("send 1042 to 1600 Elm Street", "1042"),
        ("order 1042 on the way?", "1042"),
        ("is order 1042 coming this way", "1042"),
        ("refund item 4983901480 of #W2378156", "W2378156"),
        ("where is order 2077.3?", "2077.3"),
        ("cancel order PO 3318 please", "PO 3318"),
        ("ORDER NO 3318 IS LATE", "3318"),
        ("has order 800K left?", "800K"),
        ("my order QHTRWNB is late", "QHTRWNB"),
        ("where is order qhtrwnb", "QHTRWNB"),
        ("订单一零四二到哪了", "1042"),
        ("订单幺〇四二一直没发货", "1042"),
        ("单号是一千零四十二", "1042"),
        ("订单十分着急", None),
        ("WHERE IS MY ORDER GUYS", None),
        ("my order number is missing", None),
        ("my order hasn't come", None),
        ("order delivered yesterday", None),
        ("I want to order 2x blue mugs", None),
        ("a laptop under 1500", None),
        ("refund 1200 dollars", None),
        ("退我1200元", None),
        ("预算8000", None),
        ("I ordered on 2026-03-04", None),
        ("bought in March 2026", None),
        ("can I order 2 mugs", None),
        ("can I order 500 mugs", None),
        ("I want to order 1000 units", None),
        ("call me on 555-123-4567", None),
        ("我的手机13812345678", None),
        ("ann1042@example.com", None),
        ("one with an RTX 4060 and 5000mAh", None),
        ("my card ending 4242", None),
    ],
)
def test_an_order_number_is_told_from_other_numbers(text, order):
    assert spot_order(text) == order


def test_every_order_number_is_found_once():
    assert spot_orders("1042 and #1043, mostly 1042") == ["1042", "1043"]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("7", "7"),
        ("it's 512", "512"),
        ("＃ａ１２", "A12"),
        ("13812345678", "13812345678"),
        ("I think it was about 1042", "1042"),
        ("#abcdef", "ABCDEF"),
        ("it's so 3318", "SO 3318"),
        ("12 3456", "12 3456"),
        ("1042 1043", "1042"),
        ("一〇四二", "1042"),
        ("qhtrwnb", "QHTRWNB"),
        *((word, None) for word in ("dunno", "REFUND", "nevermind", "hmmmm", "lengths", "$120", "3 March")),
        ("I don't know", None),
        ("I bought 2 mugs", None),
        ("other 2", None),
        ("3 days ago", None),
        ("ann7@example.com", None),
        ("9" * 65, None),
    ],
)
def test_an_answer_may_be_any_shape_of_number(text, order):
    assert read_order(text) == order
