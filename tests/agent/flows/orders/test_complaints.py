"""None of these sentences is among the examples."""

import pytest

from agent.flows.orders.complaints import problem_in, wish_in
from config import ports


@pytest.mark.parametrize("with_encoder", [True, False])
@pytest.mark.parametrize(
    ("words", "problem", "wish"),
    [
        ("order 1042 never came so I want my money back", "not_here", "refund"),
        ("says it was delivered but nothing is here", "not_here", None),
        ("the belt is missing, please send the missing one", "missing", "replacement"),
        ("you sent me the wrong colour", "wrong", None),
        ("they gave me the wrong book", "wrong", None),
        ("u sent size 9 i ordered 11", "wrong", None),
        ("我下单的是黑色，结果寄来一个白色的", "wrong", None),
        ("i chose the wrong colour, my fault", None, None),
        ("my kettle arrived broken, send a new one please", "damaged", "replacement"),
        ("i got charged twice for 1042", "charge", None),
        ("快递显示签收但是没收到，给我退款", "not_here", "refund"),
        ("少发了一个杯子，麻烦补发", "missing", "replacement"),
        ("订单1042被扣了两次钱", "charge", None),
        ("where is order 1042? my email is ann@example.com", None, None),
        ("the shoes are too small, refund please", None, "refund"),
        ("", None, None),
        ("🙂 1042", None, None),
    ],
)
def test_the_problem_and_the_wish_are_read(words, problem, wish, with_encoder):
    encoder = ports.encoder() if with_encoder else None

    assert (problem_in(words, encoder), wish_in(words, encoder)) == (problem, wish)


@pytest.mark.parametrize(
    "words",
    ["where is order 1042", "Where is order #A-2231? ann@example.com", "订单 1042 到哪了"],
)
def test_a_plain_question_about_an_order_does_not_need_the_encoder(words):
    assert problem_in(words, encoder=object()) is None
