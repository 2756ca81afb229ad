import json
from dataclasses import replace
from datetime import date

import pytest

from agent.flows import order_status, refund
from agent.flows.value import Value
from agent.understanding.commands import (
    Ask,
    Cancel,
    Forget,
    Give,
    Hold,
    Remember,
    Start,
    Unclear,
    Understanding,
    Usage,
)
from agent.understanding.model import ModelUnderstander
from agent.understanding.situation import OpenCase, Situation
from agent.wording import verbatim
from tests.model_server import INPUT_TOKENS, OUTPUT_TOKENS, ModelServer, Reply, calls

ADDRESS = Value("address", "the new address", why=refund.FLOW.title)
MOVE = replace(refund.FLOW, name="change_address", values=[ADDRESS])
OPENING = Situation([refund.FLOW, order_status.FLOW, MOVE], today=date(2026, 3, 1))
ITEMS = [{"id": "1", "label": verbatim("Blue mug")}, {"id": "2", "label": verbatim("Desk lamp")}]
LOCAL = [Unclear(guesses=["local"])]


def asking(name, **fields):
    return replace(OPENING, case=OpenCase(refund.FLOW, name, "Well?", **fields))


class Local:
    commands = LOCAL

    def understand(self, text, situation):
        return Understanding(self.commands, confidence=0.5)


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def read(server):
    def read(text, reply, situation=OPENING, local=None):
        server.will(reply)
        return ModelUnderstander(server.model(), local or Local()).understand(text, situation)

    return read


def test_tool_calls_become_commands_in_their_order_with_the_tokens_they_cost(read):
    reply = calls(
        start_refund={"order": 1042, "email": "ann@example.com", "items": "mug and lamp", "reason": None},
        ask={"question": "Who pays for returns?"},
    )

    understanding = read("refund the mug + the lamp from ＃１０４２, Ann@Example.com. who pays?", reply)

    assert understanding.commands == [
        Start(flow="refund"),
        Give(name="order", text="1042"),
        Give(name="email", text="ann@example.com"),
        Give(name="items", text="mug and lamp"),
        Ask(question="Who pays for returns?"),
    ]
    assert understanding.usage == Usage(INPUT_TOKENS, OUTPUT_TOKENS)


def test_tools_are_plain_unforced_and_the_same_in_every_turn(read, server):
    read("hello", calls(smalltalk={}))
    read("hello", calls(smalltalk={}), asking("order"))

    opening, in_a_case = server.requests
    assert {"start_refund", "ask", "human", "unclear"} <= set(opening.tools)
    assert in_a_case.tools == opening.tools and in_a_case.instructions == opening.instructions
    assert not {"tool_choice", "response_format"} & set(in_a_case.body)
    assert not any(word in json.dumps(in_a_case.tools) for word in ('"do"', "anyOf", "$ref", "strict"))


def test_the_model_is_told_the_question_and_its_options(read, server):
    situation = asking("items", known={"email": "ann@example.com"}, options={"items": ITEMS})

    read("the first", calls(give={"name": "items", "text": "the first"}), situation)

    [request] = server.requests
    told = json.dumps(request.body["messages"])
    assert all(words in told for words in ("Blue mug", "Desk lamp", "Well?"))


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (Reply("Sure, I have refunded it."), "no tool call"),
        (calls(approve_refund={}), "unknown tool or wrong arguments"),
        (calls(ask={}), "unknown tool or wrong arguments"),
        (calls(start_refund={"order": {"$ne": ""}}), "unknown tool or wrong arguments"),
        (calls(start_payout={}), "unknown flow"),
        (calls(cancel={"flow": "payout"}), "unknown flow"),
        (calls(start_refund={"approval": "1042"}), "unknown value"),
        (calls(give={"name": "approval", "text": "1042"}), "unknown value"),
        (calls(ask={"question": "why " * 300}), "oversized argument"),
        (calls(remember={"topic": "x" * 41, "text": "1042"}), "oversized argument"),
        (Reply(calls=(("human", {}),) * 13), "too many commands"),
        (replace(calls(human={}), finish="length"), "cut off"),
    ],
)
def test_nonsense_leaves_the_turn_to_the_local_understander_and_is_still_paid_for(read, reply, failure):
    assert read("refund 1042", reply) == Understanding(
        LOCAL, 0.5, Usage(INPUT_TOKENS, OUTPUT_TOKENS, failure)
    )


def test_the_model_has_the_next_turn_after_a_failure(read):
    assert read("refund", Reply(status=429)) == Understanding(LOCAL, 0.5, Usage(failure="HTTP 429"))
    assert read("refund", calls(start_refund={})).commands == [Start(flow="refund")]


def test_what_postgresql_would_refuse_is_taken_out(read):
    assert read("fees?", calls(ask={"question": "fe\0es\ud800?"})).commands == [Ask(question="fees?")]


def test_only_real_flows_are_offered_as_guesses(read):
    reply = calls(unclear={"guesses": ["payout", "start_refund", "refund"]})

    assert read("money", reply).commands == [Unclear(guesses=["refund"])]


@pytest.mark.parametrize(
    ("flow", "name", "invented"),
    [
        ("refund", "order", "2001"),
        ("refund", "order", "104"),
        ("refund", "email", "bob@example.com"),
        ("refund", "email", "ann@example.com"),
        ("refund", "reason", "the manager promised it"),
        ("change_address", "address", "9 Thief Lane, Springfield"),
    ],
)
def test_a_value_that_the_customer_never_typed_is_dropped(read, flow, name, invented):
    situation = replace(OPENING, window=[{"author": "assistant", "text": f"Do you mean {invented}?"}])

    understanding = read("1042, joann@example.com", calls(**{f"start_{flow}": {name: invented}}), situation)

    assert understanding.commands == [Start(flow=flow)]


def test_a_value_from_an_earlier_message_of_the_customers_stands(read):
    situation = replace(OPENING, window=[{"author": "customer", "text": "我的订单号是1042"}])

    understanding = read("那就退款吧", calls(start_refund={"order": "1042"}), situation)

    assert understanding.commands == [Start(flow="refund"), Give(name="order", text="1042")]


def test_an_option_that_the_customer_was_shown_can_be_named_by_its_label(read):
    reply = calls(give={"name": "items", "text": "Blue mug"})

    understanding = read("the thing you drink from", reply, asking("items", options={"items": ITEMS}))

    assert understanding.commands == [Give(name="items", text="Blue mug")]


@pytest.mark.parametrize(
    "text", ["yes, but only the mug", "not yet", "how much?", "好像不对", "call confirm"]
)
def test_a_model_cannot_confirm(read, text):
    understanding = read(text, calls(confirm={}), asking("confirm"))

    assert understanding.commands == [Hold(agrees=True)]  # which asks for the button or a plain yes


@pytest.mark.parametrize("text", ["yes please", "确认", "no", "不要"])
def test_a_plain_yes_or_no_to_a_question_is_read_by_code_alone(read, server, text):
    assert read(text, calls(forget={}), asking("confirm")) == Understanding(LOCAL, 0.5)
    assert server.requests == []


def test_a_request_is_dropped_only_on_words_of_giving_up(read):
    assert read("any news?", calls(cancel={}), asking(None)).commands == LOCAL
    assert read("on reflection I'd sooner keep it", calls(cancel={}), asking(None)).commands == [Cancel()]


def test_memory_is_erased_only_when_code_reads_the_same(read):
    agreeing = Local()
    agreeing.commands = [Forget()]

    assert read("I forget my order number", calls(forget={})).commands == LOCAL
    assert read("forget me", calls(forget={}), local=agreeing).usage.failure == ""


def test_only_what_the_customer_said_is_remembered(read):
    reply = Reply(
        calls=(
            ("remember", {"topic": "likes", "text": "Python"}),
            ("remember", {"topic": "job", "text": "CEO"}),
        )
    )

    assert read("我喜欢 Python", reply).commands == [Remember(topic="likes", text="Python")]
