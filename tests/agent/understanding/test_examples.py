from collections import Counter
from types import SimpleNamespace

from agent.understanding import examples
from agent.understanding.features import normalise
from bench.understanding import CHINESE, FLOWS, read


def test_comments_and_blank_lines_are_not_examples_but_an_order_number_is(tmp_path):
    (tmp_path / "examples.txt").write_text("\ufeff# Late\n\n#1042 is late\r\n 还没到 \n#\n", "utf-8")

    assert examples.beside(str(tmp_path / "__init__.py")) == ["#1042 is late", "还没到"]


def test_every_intent_has_examples_in_both_languages():
    shipped = examples.shipped()

    assert set(shipped) > FLOWS | {"human", "knowledge", "smalltalk", "unknown"}
    for texts in shipped.values():
        assert {text.isascii() for text in texts} == {True, False}


def test_no_example_has_two_intents():
    counts = Counter(text for texts in examples.shipped().values() for text in set(map(normalise, texts)))

    assert [text for text, count in counts.items() if count > 1] == []


def test_the_chinese_test_set_is_apart_from_the_examples():
    learnt = {normalise(text) for texts in examples.shipped().values() for text in texts}

    assert [text for text, _ in read(CHINESE) if normalise(text) in learnt] == []


def test_flows_add_or_replace_intents_and_the_rest_are_still_learnt():
    flows = [
        SimpleNamespace(name="engrave", examples=["engrave it"]),
        SimpleNamespace(name="refund", examples=["mine"]),
    ]

    learnt = examples.for_flows(flows)

    assert (learnt["engrave"], learnt["refund"]) == (["engrave it"], ["mine"])
    assert learnt["exchange"] == examples.shipped()["exchange"]
