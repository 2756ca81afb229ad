import pytest
from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_core.runnables import RunnableLambda
from pydantic import BaseModel

from agent.understanding.completion import ModelFailed
from agent.understanding.meter import Meter
from agent.understanding.provider import breaker
from tests.model_server import INPUT_TOKENS, OUTPUT_TOKENS, ModelServer, Reply, calls
from tests.waiting import wait_for


class Tally(Meter):
    def __init__(self, most=100):
        self.most, self.calls = most, []

    def is_spent(self):
        return len(self.calls) >= self.most

    def record(self, call):
        self.calls.append(call)


class Colour(BaseModel):
    name: str


@pytest.fixture
def server():
    with ModelServer(lambda request: Reply("Hello there")) as running:
        yield running


def failure_of(model, **options):
    try:
        model.invoke("Hi", **options)
    except ModelFailed as failed:
        return str(failed)
    return ""


def test_every_way_of_calling_is_metered_once_and_stops_at_the_cap(server):
    model = server.model(meter=(tally := Tally(most=3)))
    server.will(calls(Colour={"name": "red"}), Reply("Hello there", repeats=True))

    assert model.with_structured_output(Colour).invoke("Which?") == Colour(name="red")
    assert "".join(chunk.text for chunk in model.stream("Hi")) == model.invoke("Hi").text

    assert failure_of(model) == "the day's tokens are spent" and len(server.requests) == 3
    assert [(call.input_tokens, call.output_tokens) for call in tally.calls] == [
        (INPUT_TOKENS, OUTPUT_TOKENS)
    ] * 3


def test_a_tracer_sees_a_call_once(server):
    model, tracer = server.model(), UsageMetadataCallbackHandler()

    RunnableLambda(lambda text: model.invoke(text)).invoke("Hi", {"callbacks": [tracer]})

    assert tracer.usage_metadata["scripted"]["input_tokens"] == INPUT_TOKENS


def test_tokens_that_the_server_does_not_count_are_estimated_unless_it_refused_the_request(server):
    model = server.model(meter=(tally := Tally()))
    server.will(Reply("word " * 80, counts=False), Reply(status=429))

    model.invoke("word " * 800)
    failure_of(model)

    uncounted, refused = tally.calls
    assert 900 < uncounted.input_tokens < 1100 and 90 < uncounted.output_tokens < 110
    assert (refused.input_tokens, refused.failed) == (0, True)


def test_after_two_timeouts_nobody_waits_until_a_probe_has_found_the_provider_back(server, monkeypatch):
    model = server.model()

    failures = [failure_of(model, deadline=1) for _ in range(4)]  # a deadline that has passed

    assert failures == ["timed out"] * 2 + ["the provider is down"] * 2
    monkeypatch.setattr(breaker, "PROBE_SECONDS", 0)
    assert failure_of(model) == "the provider is down"
    wait_for(lambda: not failure_of(model), "the breaker to close")
    assert "Say OK." in [request.text for request in server.requests]


def test_quick_failures_do_not_trip_the_breaker(server):
    model = server.model()
    server.will(*[Reply(status=500)] * 3)

    assert [failure_of(model) for _ in range(4)] == ["HTTP 500"] * 3 + [""]
