from agent.answers.summary import MAX_SUMMARY, summarise
from agent.understanding.commands import Usage
from tests.model_server import INPUT_TOKENS, OUTPUT_TOKENS, ModelServer, Reply

DROPPED = [
    {"author": "customer", "text": "my lamp arrived broken"},
    {"author": "assistant", "text": "What is your order number?"},
    {"author": "customer", "text": "1042"},
    {"author": "customer", "text": "thanks"},
]
EXTRACT = "customer: my lamp arrived broken\ncustomer: 1042"


def test_with_no_model_it_keeps_what_the_customer_had_to_say():
    assert summarise("", DROPPED, None) == (EXTRACT, Usage())


def test_it_never_grows_and_it_is_the_oldest_that_goes():
    summary = ""
    for number in range(300):
        summary, _ = summarise(summary, [{"author": "customer", "text": f"订单 {number} " * 99}], None)
        assert len(summary) <= MAX_SUMMARY

    assert "订单 298" in summary and "订单 299" in summary and "订单 200" not in summary


def test_a_model_rewrites_it_within_the_same_bound():
    with ModelServer(lambda request: Reply("Broken\0 lamp. " * 999)) as server:
        summary, usage = summarise("Likes tea.", DROPPED, server.model())

    assert summary.startswith("Broken lamp.") and len(summary) == MAX_SUMMARY
    assert usage == Usage(INPUT_TOKENS, OUTPUT_TOKENS)
    assert "Likes tea." in server.requests[0].text and "1042" in server.requests[0].text


def test_a_model_that_fails_loses_nothing():
    with ModelServer() as server:
        summary, usage = summarise("Likes tea.", DROPPED, server.model())

    assert (summary, usage.failure) == (f"Likes tea.\n{EXTRACT}", "HTTP 500")
