import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.client import Customer, frames


@pytest.fixture
def customer(stack):
    return Customer(stack.url)


def send(socket, text, client_id="1"):
    socket.send(json.dumps({"type": "message", "client_id": client_id, "text": text}))
    return next(frames(socket, "ack", "error"))


def events(socket, count):
    return [frame["event"] for _, frame in zip(range(count), frames(socket, "event"), strict=False)]


def test_a_resend_gets_the_same_ack_and_no_second_answer(customer):
    with customer.socket() as socket:
        assert send(socket, "hello") == send(socket, "hello") == {"type": "ack", "client_id": "1", "seq": 1}
    customer.waits()

    assert [author for author, _ in customer.bubbles()] == ["customer", "assistant"]


def test_tabs_that_send_at_once_see_one_transcript_and_are_answered_in_order(customer):
    with customer.socket() as left, customer.socket() as right:
        for number, name in enumerate(["Ada", "Bea", "Cai", "Dee", "Eli", "Fay"]):
            frame = {"type": "message", "client_id": name, "text": f"My name is {name}"}
            (left, right)[number % 2].send(json.dumps(frame))
        seen = events(left, 12)

        assert seen == events(right, 12) == customer.events()
    assert [event["seq"] for event in seen] == list(range(1, 13))
    names = {"customer": [], "assistant": []}
    for event in seen:
        names[event["author"]].append(event["text"].rstrip("!")[-3:])
    assert names["assistant"] == names["customer"]


def test_a_reconnect_gets_only_what_it_missed(customer):
    customer.says("hello", "thanks")

    with customer.socket(after=2) as socket:
        assert events(socket, 2) == customer.events()[2:]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        (b"\x00\x01", "not binary"),
        ("[]", "type"),
        ('{"type": "message", "client_id": "1", "text": " "}', "is empty"),
        ('{"type": "message", "client_id": "1", "text": 7}', "text"),
        ('{"type": "message", "text": "hi"}', "client_id"),
        (json.dumps({"type": "message", "client_id": "1", "text": "x" * 8001}), "8,000"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_frame_gets_its_cause_and_the_socket_goes_on(customer, frame, cause):
    with customer.socket() as socket:
        socket.send(frame)

        assert cause in next(frames(socket, "error"))["detail"]
        assert send(socket, "hello")["seq"] == 1


def test_an_oversized_frame_closes_only_its_socket(customer):
    with customer.socket() as socket, pytest.raises(ConnectionClosed) as closed:
        socket.send("x" * 2**21)
        next(frames(socket, "error"))

    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
    assert customer.says("hello")


def test_only_the_owner_connects_and_only_from_our_origin(stack, customer):
    stranger = Customer(stack.url)
    for options in [
        {"additional_headers": {}},
        {"additional_headers": stranger.headers},
        {"origin": "https://elsewhere.example"},
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            customer.socket(**options)

    with customer.socket(origin=stack.url) as socket:
        assert send(socket, "hello")["type"] == "ack"


def test_a_body_past_the_limit_is_refused_unread(stack, customer):
    answer = customer.post("x" * 300_000)

    assert (answer.status_code, "limit" in answer.json()["detail"]) == (413, True)
    assert httpx.get(f"{stack.url}/healthz").status_code == 200
