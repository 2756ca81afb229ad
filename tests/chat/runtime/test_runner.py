from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from agent.flows import Flows
from chat.models import Case, Conversation, Input
from chat.runtime import assistant, inbox, runner
from chat.runtime.flows import flows
from shop.backends.builtin import BuiltinShop
from tests.chat.in_process import Customer, refunds


def fails(times, monkeypatch, owner, name):
    works, calls = getattr(owner, name), []

    def flaky(*args, **kwargs):
        calls.append(args)
        if len(calls) <= times:
            raise RuntimeError("broken")
        return works(*args, **kwargs)

    monkeypatch.setattr(owner, name, flaky)
    return calls


def at_once(*conversations):
    start = Barrier(len(conversations))

    def advance(key):
        start.wait()
        runner.advance(key)

    with ThreadPoolExecutor(len(conversations)) as threads:
        list(threads.map(advance, conversations))


def test_workers_that_race_for_a_conversation_answer_once(customer):
    customer.sends("hello")

    at_once(*[customer.key] * 4)

    assert [author for author, _ in customer.bubbles()] == ["customer", "assistant"]


@pytest.mark.parametrize(
    ("numbers", "statuses"),
    [(["1044", "1044"], ["declined", "done"]), (["1044", "1045"], ["awaiting_approval", "done"])],
    ids=["the same item", "together above the limit"],
)
def test_two_conversations_that_confirm_at_once_get_one_refund(orders, numbers, statuses):
    customers = [Customer(), Customer()]
    for customer, number in zip(customers, numbers, strict=True):
        customer.says(f"Refund order {number}, it arrived broken. My email is ann@example.com")
        customer.sends("yes")

    at_once(*(customer.key for customer in customers))

    assert sorted(customer.case["status"] for customer in customers) == statuses
    assert len(refunds()) == 1


def test_a_step_that_fails_is_tried_again_while_the_customer_talks_on(customer, monkeypatch):
    fails(2, monkeypatch, BuiltinShop, "refund")
    customer.requests_refund("1044")
    assert (customer.case["status"], refunds()) == ("running", [])
    assert customer.says("my name is Ada") == "Nice to meet you, Ada!"

    customer.waits_out_the_timers()

    assert (customer.case["status"], refunds()) == ("done", [("1044", "30.00")])


def test_a_step_that_keeps_failing_waits_for_an_operator(customer, monkeypatch):
    calls = fails(6, monkeypatch, BuiltinShop, "refund")
    customer.requests_refund("1044")
    customer.waits_out_the_timers()
    assert (customer.case["status"], len(calls), customer.standing()["busy"]) == ("failed", 6, False)
    assert "couldn't finish your request" in customer.bubbles()[-1][1]

    inbox.retry(Case.objects.get())
    customer.waits()

    assert (customer.case["status"], refunds()) == ("done", [("1044", "30.00")])


def test_an_input_that_always_fails_does_not_block_those_behind_it(customer, monkeypatch, caplog):
    fails(runner.MAX_ERRORS, monkeypatch, runner, "as_agent_input")
    customer.sends("my secret")
    customer.sends("my name is Ada")

    customer.waits_out_the_timers()

    apology, answer = (text for author, text in customer.bubbles() if author == "assistant")
    assert "something went wrong" in apology and answer == "Nice to meet you, Ada!"
    assert Conversation.objects.get().wants_person_since
    assert "RuntimeError" in caplog.text and "my secret" not in caplog.text


def test_an_old_worker_leaves_a_newer_case_to_a_new_one(customer, monkeypatch):
    newer = Flows([*flows(), replace(flows().newest["refund"], version=2)])
    with monkeypatch.context() as new_worker:
        new_worker.setattr(assistant, "flows", lambda staff: newer)
        customer.says("Refund order 1044, it arrived broken. My email is ann@example.com")
    customer.sends("yes")

    for _ in range(runner.MAX_ATTEMPTS + 1):
        runner.advance(customer.key)
    assert (Input.objects.latest("pk").attempts, customer.case["asking"]) == (0, "confirm")

    monkeypatch.setattr(assistant, "flows", lambda staff: newer)
    customer.waits()
    assert (customer.case["version"], refunds()) == (2, [("1044", "30.00")])

    monkeypatch.undo()
    assert customer.says("my name is Ada") == "Nice to meet you, Ada!"
