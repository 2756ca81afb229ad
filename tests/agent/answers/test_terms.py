import pytest

from agent.answers.terms import language_of, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Could you please help me check the REFUNDS?", "refund"),
        ("money back", "reimbursement"),
        ("请问运费", "postage"),
        ("退货政策是什么？", "return policy"),
        ("ＰａｙＰａｌ", "paypal"),
    ],
)
def test_ways_to_say_one_thing_have_the_same_terms(one, other):
    assert terms(one) == terms(other) != []


def test_chinese_that_the_glossary_lacks_is_cut_into_characters_and_pairs():
    assert terms("铸铁锅的ZX9") == ["铸", "铁", "锅", "铸铁", "铁锅", "zx9"]


def test_a_name_in_the_other_script_does_not_change_the_language():
    assert language_of("可以用 Apple Pay 吗") == "zh"
    assert language_of("Can I pay with 支付宝?") == "en"
