"""Reminders, escalation, expiry, and letters to a customer who has left."""

import pytest

from chat.desk.models import Timer
from config.local.addresses import free_port
from tests.chat.console.client import approval_of, fire
from tests.chat.in_process import Customer, refunds


@pytest.fixture
def waiting(customer, agent, supervisor, viewer):
    customer.requests_refund()
    return customer


def test_those_who_could_approve_are_reminded_once_and_then_supervisors_are_told(waiting, agent, mailoutbox):
    fire("remind")
    fire("remind")
    fire("escalate")

    reminder, escalation = mailoutbox
    assert (reminder.to, escalation.to) == (["mia@example.com", "sam@example.com"], ["sam@example.com"])
    assert "$129.00" in reminder.subject
    assert "Refund 1042" in agent.reads("chat/approval/?show=escalated")


def test_a_decision_stops_the_timers(waiting, agent, mailoutbox):
    agent.decides(waiting, "approve")

    fire("remind", "escalate", "expire")

    assert (mailoutbox, approval_of(waiting).status) == ([], "approved")


def test_an_expired_request_tells_the_customer_and_frees_the_item(waiting, agent):
    before = len(waiting.bubbles())
    fire("expire")
    waiting.waits()

    assert (waiting.case["status"], len(waiting.bubbles())) == ("cancelled", before + 1)
    assert "has expired" in agent.decides(waiting, "approve").text
    assert refunds() == []
    assert "needs approval" in Customer().requests_refund()


def test_a_letter_that_fails_is_tried_again(waiting, settings, mailoutbox):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    fire("remind")
    assert Timer.objects.get(kind="remind").failures == 1

    settings.EMAIL_BACKEND = working
    Timer.objects.update(held_until=None)
    fire("remind")

    assert len(mailoutbox) == 1


def test_a_customer_who_has_left_is_emailed_the_outcome_with_a_link(waiting, agent, mailoutbox):
    agent.decides(waiting, "approve")
    waiting.waits()

    fire("tell_customer")

    [letter] = mailoutbox
    assert letter.to == ["ann@example.com"]
    assert "has been issued" in letter.body
    assert f"#conversation={waiting.id}&key=" in letter.body


def test_a_customer_who_is_still_there_gets_no_letter(waiting, agent, mailoutbox):
    agent.decides(waiting, "approve")
    waiting.waits()
    waiting.says("Thanks")

    fire("tell_customer")

    assert mailoutbox == []
