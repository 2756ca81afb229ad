import subprocess
import sys

import pytest
from django.conf import settings
from hypothesis import given
from hypothesis import strategies as st

from agent.understanding.classifier import MAX_EXAMPLES, UNKNOWN, Classifier, Verdict
from agent.understanding.encoder import load_encoder
from agent.understanding.examples import shipped

CAFE = {
    "book_table": ["book a table for two", "reserve a table tonight", "can I get a table at eight"],
    "menu": ["show me the menu", "what dishes do you serve", "what is on the menu today"],
}
DONATING = [
    "can I donate my old boots",
    "I'd like to give it to charity",
    "make a donation",
    "pass my old coat on to a shelter",
    "donate it to a good cause",
    "我想捐赠",
    "能把旧衣服捐给慈善机构吗",
]


@pytest.fixture(scope="module")
def encoder():
    return load_encoder(settings.STILLHERE_ENCODER, settings.STILLHERE_CACHE)


@pytest.fixture(scope="module")
def shop(encoder):
    return Classifier.learn(shipped(), encoder, settings.STILLHERE_CACHE)


@pytest.fixture(params=["encoder", "lexical"])
def either(request, encoder):
    return encoder if request.param == "encoder" else None


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("the teapot turned up in pieces, money back please", "refund"),
        ("posted it back ages ago and still not refunded", "refund_status"),
        ("pls cancfel ordr 2210", "cancel_order"),
        ("has my rucksack been posted yet", "order_status"),
        ("what are the rules for refunds here", "knowledge"),
        ("get me an actual person", "human"),
        ("亲，我的单子啥时候能发出呀", "order_status"),
        ("請幫我把收件地址改掉", "change_address"),
        ("你们的退款政策是怎样的", "knowledge"),
        ("我现在不想退了", "drop"),
        ("please do not cancel the order", "drop"),
    ],
)
def test_it_understands_messages_that_it_has_not_seen(shop, text, intent):
    assert text not in shipped()[intent]
    assert shop.classify(text).intent == intent


@pytest.mark.parametrize("text", ["who painted the Sistine Chapel", "火星上有水吗", "", " \n"])
def test_what_is_plainly_out_of_scope_is_unknown(shop, text):
    assert shop.classify(text).intent == UNKNOWN
    assert shop.chances(text).of[UNKNOWN] > 0.6


def test_torn_between_intents_it_gives_each_a_chance_and_does_not_act(either, tmp_path):
    verbs = {"refund": "refund", "exchange": "swap", "repair": "mend"}
    examples = {intent: [f"{verb} my boots", "about my boots"] for intent, verb in verbs.items()}
    classifier = Classifier.learn(examples | {UNKNOWN: ["nice weather"]}, either, tmp_path)

    assert classifier.classify("about my boots").intent == UNKNOWN
    assert all(classifier.chances("about my boots").of[intent] > 0.2 for intent in verbs)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("cancel order 1042", "Cancel order #W2378156"),
        ("refund $5 to a@example.com", "refund 1,200 dollars to Cancel.Order@example.org"),
        ("订单1042到哪了", "订单９８７６５４３到哪了"),
    ],
)
def test_order_numbers_amounts_and_emails_do_not_sway_it(shop, first, second):
    assert shop.classify(first) == shop.classify(second)


@given(st.text(st.characters(), max_size=40) | st.sampled_from(["1" * 9000, "a." * 9000, "退" * 9000]))
def test_any_text_gets_a_verdict(shop, text):
    verdict = shop.classify(text)

    assert 0 <= verdict.confidence <= 1
    assert sum(shop.chances(text).of.values()) == pytest.approx(1)


def test_a_flow_with_a_few_examples_is_heard_beside_the_shipped_ones(encoder):
    classifier = Classifier.learn(shipped() | {"donation": DONATING}, encoder, settings.STILLHERE_CACHE)

    for text in (
        "could I donate my used jacket",
        "I want these to go to a charity",
        "帮我把旧鞋捐出去",
    ):
        assert classifier.classify(text).intent == "donation"
    assert classifier.classify("I want to return the ring").intent == "refund"


def test_with_no_examples_of_unknown_it_still_rejects_what_is_unlike_the_rest(either, tmp_path):
    classifier = Classifier.learn(CAFE, either, tmp_path)

    assert classifier.classify("please reserve a table").intent == "book_table"
    assert classifier.classify("my printer has jammed").intent == UNKNOWN


def test_one_example_of_one_intent_is_enough(either, tmp_path):
    classifier = Classifier.learn({"menu": ["show me the menu"], "empty": []}, either, tmp_path)

    assert classifier.classify("show the menu please").intent == "menu"
    assert classifier.classify("my printer has jammed").intent == UNKNOWN


def test_examples_need_no_words(either, tmp_path):
    classifier = Classifier.learn({"👍": ["👍"], "👎": ["👎"]}, either, tmp_path)

    assert isinstance(classifier.classify("👍"), Verdict)


@pytest.mark.parametrize(
    ("texts", "error"),
    [([" "], "no examples"), ([f"{n:x}x" for n in range(2 * MAX_EXAMPLES)], "limit is 20,000")],
)
def test_too_few_or_too_many_examples_are_refused(texts, error, tmp_path):
    with pytest.raises(ValueError, match=error):
        Classifier.learn({"menu": texts}, None, tmp_path)


def test_the_cache_goes_by_the_examples_and_the_encoder(encoder, tmp_path):
    assert not Classifier.is_cached(CAFE, encoder, tmp_path)

    Classifier.learn(CAFE, encoder, tmp_path)

    assert Classifier.is_cached(dict(reversed(CAFE.items())), encoder, tmp_path)
    assert not Classifier.is_cached(CAFE, None, tmp_path)
    assert not Classifier.is_cached(CAFE | {"menu": ["any soup?"]}, encoder, tmp_path)


def test_only_new_examples_are_encoded(encoder, tmp_path, monkeypatch):
    Classifier.learn(CAFE, encoder, tmp_path)
    encoded, encode = [], encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda texts: encoded.extend(texts) or encode(texts))

    Classifier.learn(CAFE | {"menu": [*CAFE["menu"], "any soup"]}, encoder, tmp_path)

    assert encoded == ["any soup"]


def test_a_damaged_cache_is_made_again(encoder, tmp_path):
    before = Classifier.learn(CAFE, encoder, tmp_path).classify("a table please")
    for file in [*tmp_path.rglob("*.npz"), *tmp_path.rglob("*.sqlite3")]:
        file.write_bytes(file.read_bytes()[:200])

    assert Classifier.learn(CAFE, encoder, tmp_path).classify("a table please") == before


@pytest.mark.usefixtures("processes")
def test_a_cached_classifier_imports_nothing_that_is_only_for_making_it(shop):
    code = """
import pathlib, sys
from agent.understanding import classifier, encoder, examples
cache = pathlib.Path(sys.argv[2])
learnt = classifier.Classifier.learn(examples.shipped(), encoder.load_encoder(sys.argv[1], cache), cache)
print(learnt.classify("refund me").intent, *{"scipy", "onnx", "huggingface_hub"} & set(sys.modules))
"""
    command = [sys.executable, "-c", code, settings.STILLHERE_ENCODER, settings.STILLHERE_CACHE]

    assert subprocess.check_output(command, text=True) == "refund\n"
