"""The real processes, with one of them taken away."""

import json
import os
import re
import signal

import httpx

from tests import faults
from tests.client import Customer, Operator, frames
from tests.waiting import wait_for


def test_with_valkey_down_a_message_is_accepted_and_answered_when_it_returns(stack):
    customer = Customer(stack.url)
    with customer.socket() as socket:
        with faults.down(stack, "valkey"):
            seq = customer.sends("My name is Ada")
            assert httpx.get(f"{stack.url}/readyz").json() == {"detail": "Valkey is not answering."}
            assert customer.standing()["busy"]

        events = (frame["event"] for frame in frames(socket, "event"))
        assert next(event for event in events if event["seq"] > seq)["text"] == "Nice to meet you, Ada!"


def test_with_postgres_down_nothing_is_acknowledged_and_nothing_earlier_is_lost(stack):
    customer = Customer(stack.url)
    customer.says("我叫王文兵")
    message = {"type": "message", "client_id": "again", "text": "我叫啥？"}
    with customer.socket() as socket:
        with faults.down(stack, "postgres", signal.SIGQUIT):
            socket.send(json.dumps(message))
            assert customer.post("我叫啥？").status_code == 503
            refusal = next(frames(socket, "ack", "error"))
            assert (refusal["type"], refusal["client_id"], refusal["retry_after"]) == ("error", "again", 2)

        wait_for(
            lambda: socket.send(json.dumps(message)) or "seq" in next(frames(socket, "ack", "error")),
            "an ack",
        )
    customer.waits()

    assert customer.bubbles()[2:] == [("customer", "我叫啥？"), ("assistant", "您叫王文兵。")]


def test_a_second_worker_takes_over_from_a_frozen_one_which_then_changes_nothing(stack, stack_orders):
    customer, (order, email) = Customer(stack.url), stack_orders.take()
    customer.requests_refund(order, email)
    with faults.stalled_shop(stack.database_url) as worker_of:
        Operator(stack.url, stack.admin_token).approves(customer)
        first = worker_of(customer.id)
        os.kill(first, signal.SIGSTOP)
    with faults.frozen(first):
        customer.waits()
        told = customer.events()

    gave_up = f'"pid": {first}, "message": "Left to the sweeper.*{customer.id}'
    wait_for(lambda: re.search(gave_up, stack.logs()), "the first worker to give up")

    assert "has been issued" in customer.bubbles()[-1][1]
    assert customer.events() == told
    assert stack_orders.refunds(order) == ["129.00"]
