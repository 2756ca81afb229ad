import json

import pytest

from agent.understanding.completion import complete, deadline_of, tool, usage_of
from agent.understanding.provider import connect
from tests.model_server import ModelServer, Reply

TOOLS = [tool("ask", "Ask.", {"question": {"type": "string"}})]
CALL = {
    "type": "function_call",
    "id": "1",
    "call_id": "1",
    "name": "ask",
    "arguments": '{"question": "Why?"}',
}
RESPONSE = {"id": "r", "object": "response", "created_at": 0, "model": "m", "status": "completed"}
RESPONSE |= {"output": [CALL], "usage": {"input_tokens": 7, "output_tokens": 2, "total_tokens": 9}}


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


def ask(model, **more):
    return complete(model, "Rules", "Hi", deadline=deadline_of(model), tools=TOOLS, **more)


@pytest.mark.parametrize(
    ("name", "url", "responses"),
    [
        ("gpt-4.1-mini", "", False),
        ("gpt-5.5", "", False),
        ("gpt-5-pro", "", True),
        ("gpt-5.6", "", True),
        ("gpt-5.6-luna", "https://eu.api.openai.com/v1", True),
        ("gpt-6-sol", "", True),
        ("gpt-6-sol", "http://localhost/v1", False),
    ],
)
def test_openais_newer_models_get_the_api_on_which_they_take_tools(name, url, responses):
    assert connect(name, url, "key", 1).client.use_responses_api is responses


@pytest.mark.parametrize("streamed", [False, True])
def test_responses_can_be_chosen_at_any_server_and_is_told_to_keep_nothing(server, streamed):
    events = [
        {"type": "response.output_item.added", "output_index": 0, "item": CALL},
        {"type": "response.completed", "response": RESPONSE},
    ]
    body = "".join(f"data: {json.dumps(one)}\n\n" for one in events) if streamed else json.dumps(RESPONSE)
    server.will(Reply(garbage=body.encode()))
    model = server.model(api="responses", options={"reasoning_effort": "low"})

    reply = ask(model, on_text=(lambda text: None) if streamed else None)

    [request] = server.requests
    assert (request.path, request.body["store"]) == ("/v1/responses", False)
    assert request.body["reasoning"] == {"effort": "low"} and request.body["tools"][0]["strict"] is False
    assert (reply.tool_calls[0]["args"], usage_of(reply).input_tokens) == ({"question": "Why?"}, 7)


@pytest.mark.parametrize(
    ("options", "sent"),
    [
        ({}, {"max_completion_tokens": 2000}),
        ({"max_completion_tokens": 9000}, {"max_completion_tokens": 9000}),
        ({"max_tokens": 500}, {"max_tokens": 500}),
    ],
)
def test_a_request_has_one_limit_on_its_reply(server, options, sent):
    server.will(Reply("Hello"))

    ask(server.model(options=options))

    assert {key: value for key, value in server.requests[0].body.items() if key.startswith("max_")} == sent
