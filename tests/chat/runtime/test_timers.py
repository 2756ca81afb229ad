from datetime import timedelta

from django.db.models import F

from chat.models import Approval, Case, Claim
from chat.runtime import approvals, timers
from tests.chat.in_process import refunds

REQUEST = "Refund order 1044, it arrived broken. My email is ann@example.com"


def hours_pass(hours):
    Case.objects.update(expire_at=F("expire_at") - timedelta(hours=hours))
    timers.fire_due()


def test_an_abandoned_refund_expires_after_a_day_with_one_word(customer):
    customer.says(REQUEST)
    hours_pass(23)
    assert not customer.standing()["busy"]

    hours_pass(2)
    hours_pass(2)
    customer.waits()

    assert customer.case["status"] == "cancelled"
    assert sum("I didn't hear back" in text for _, text in customer.bubbles()) == 1
    customer.says("yes")
    assert refunds() == []


def test_an_answer_that_beats_the_timer_to_the_worker_wins(customer):
    customer.says("I want a refund")
    customer.sends("1044")
    hours_pass(25)

    customer.waits()

    assert customer.case["asking"] == "email"


def test_a_case_that_waits_for_the_shop_does_not_count_as_abandoned(customer):
    customer.requests_refund()
    hours_pass(24 * 60)
    customer.waits()

    assert customer.case["status"] == "awaiting_approval"


def test_an_expired_approval_ends_its_case_and_frees_the_items(customer):
    customer.requests_refund()

    approvals.expire(Approval.objects.get())
    customer.waits()

    assert (customer.case["status"], Claim.objects.count()) == ("cancelled", 0)
    assert "has expired" in customer.bubbles()[-1][1]
