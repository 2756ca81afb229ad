"""A model's words on their way through a real worker, Valkey and the web process to a socket."""

import json
from threading import Event

import httpx
import pytest
from websockets.sync.client import connect

from tests.model_server import ModelServer, Reply, calls
from tests.stack import Stack

pytestmark = pytest.mark.usefixtures("processes")

QUESTION = "What is your return policy?"
WORDS = "Gladly: you can return an item within 30 days of delivery."


@pytest.fixture(scope="module")
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture(scope="module")
def product(server):
    settings = {**server.environment, "STILLHERE_MODEL_TIMEOUT": "60", "STILLHERE_ENCODER": "none"}
    with Stack(settings, ["--workers", "1"]) as stack:
        yield stack


@pytest.mark.parametrize(
    ("cut_after", "beginning"),
    [(None, WORDS), (6, "You can return an item for a refund")],
    ids=["whole", "dies"],
)
def test_words_arrive_as_they_are_written_and_leave_one_whole_reply(product, server, cut_after, beginning):
    shown = Event()
    server.will(
        calls(ask={"question": QUESTION}), Reply(f"{WORDS} [1]", pause=(4, shown), cut_after=cut_after)
    )
    conversation = httpx.post(f"{product.url}/api/v1/conversations", json={}).json()
    path = f"/v1/conversations/{conversation['id']}"
    headers = {"Authorization": f"Bearer {conversation['token']}"}

    with connect(f"ws://localhost:{product.port}/ws{path}", additional_headers=headers) as socket:
        frames = iter(lambda: json.loads(socket.recv(timeout=60)), None)
        socket.send(json.dumps({"type": "message", "client_id": "1", "text": QUESTION}))
        draft = next(frame["text"] for frame in frames if frame["type"] == "draft")
        shown.set()
        next(frame for frame in frames if frame == {"type": "status", "busy": False})

    assert draft and WORDS.startswith(draft) and draft != WORDS
    events = httpx.get(f"{product.url}/api{path}/events", headers=headers).json()["events"]
    *_, question, reply = [event for event in events if event["type"] == "message"]
    assert question["text"] == QUESTION and reply["text"].startswith(beginning)
    [source] = reply["data"]["sources"]
    assert "<h1>Return policy</h1>" in httpx.get(product.url + source["url"], timeout=60).text
