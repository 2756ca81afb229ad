import json
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def understand(stdin, *args):
    out = StringIO()
    call_command("understand", *args, stdin=BytesIO(stdin), stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def intents(*texts, args=()):
    return [row["intent"] for row in understand(lines(*({"text": text} for text in texts)), *args)]


def test_each_line_gets_an_intent_a_confidence_and_its_values():
    text = "Refund order #1042 of 2026-03-04, I paid $1,200. It arrived broken. Ann@example.com"
    [answer] = understand(lines({"text": text}))

    assert answer["intent"] == "refund"
    assert 0 < answer["confidence"] <= 1
    assert answer["slots"] == {
        "order": "1042",
        "email": "ann@example.com",
        "amount": "1200",
        "date": "2026-03-04",
        "reason": "It arrived broken",
    }


def test_commands_are_named_as_intents():
    said = ["转人工", "what is your return policy?", "我叫王文兵", "I don't want a refund", ""]
    assert intents(*said) == ["human", "knowledge", "smalltalk", "unknown", "unknown"]


def test_an_intent_with_no_installed_flow_keeps_its_name():
    assert intents("I want to apply for a credit line") == ["credit"]


def test_examples_take_the_place_of_its_own(tmp_path, settings):
    settings.STILLHERE_ENCODER, settings.STILLHERE_CACHE = "none", tmp_path
    file = tmp_path / "examples.jsonl"
    examples = {
        "my card is lost": "lost",
        "I lost a card": "lost",
        "open an account": "open",
        "new account": "open",
    }
    file.write_bytes(
        b"\xef\xbb\xbf" + lines(*({"text": t, "intent": i} for t, i in examples.items())) + b"\r\n"
    )

    assert intents("lost my card", "open a new account", args=["--examples", file]) == ["lost", "open"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        (b"hello", "not JSON"),
        (b'{"text": 5}', 'expected an object with a string "text"'),
        (b"[]", "expected an object"),
        ('{"text": "退款"}'.encode("gb18030"), "not UTF-8"),
        (lines({"text": "a" * 8001}), '"text" is longer than 8,000'),
    ],
)
def test_a_bad_line_is_named(line, error):
    with pytest.raises(CommandError, match=f"stdin, line 2: {error}"):
        understand(lines({"text": "hi"}) + line)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (None, "Cannot read .*No such file"),
        (b"", "at least two intents"),
        (lines({"text": "hi"}), 'line 1: expected an object with a string "intent"'),
        (lines({"text": " ", "intent": "a"}, {"text": "", "intent": "b"}), "no examples"),
    ],
)
def test_a_bad_file_of_examples_is_refused(tmp_path, settings, content, error):
    settings.STILLHERE_ENCODER, settings.STILLHERE_CACHE = "none", tmp_path
    file = tmp_path / "examples.jsonl"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(CommandError, match=error):
        understand(b"", "--examples", file)
