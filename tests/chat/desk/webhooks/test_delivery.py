from collections import Counter
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection, transaction
from django.utils import timezone

from chat.desk.webhooks import attempts, endpoints, payloads, request, schedule
from chat.desk.webhooks.models import Attempt, Delivery
from chat.models import Conversation
from chat.runtime import hooks
from tests.chat.desk.webhooks.receiver import SECRET, Receiver


def hand_off(times=1):
    for _ in range(times):
        hooks.person_wanted.send(Conversation, conversation=Conversation.objects.create())


def wait_until_due():
    """How long that would have taken."""
    wait = Delivery.objects.get().due_at - timezone.now()
    Delivery.objects.update(due_at=timezone.now())
    return wait


def let_leases_run_out():
    Delivery.objects.exclude(lease=None).update(leased_until=timezone.now())


def test_a_milestone_that_is_rolled_back_sends_nothing(receiver, deliver):
    with transaction.atomic():
        hand_off()
        transaction.set_rollback(True)
    hand_off()
    deliver()

    [webhook] = receiver.received
    assert webhook["type"] == "handoff.requested"
    assert webhook["data"] == {"conversation": str(Conversation.objects.get().pk), "urgent": False}


def test_it_is_retried_for_about_a_day_under_one_id_and_then_given_up(receiver, deliver):
    receiver.answers = [(500, {})] * 50
    hand_off()
    deliver()
    waits = []
    while Delivery.objects.get().status == "pending":
        waits.append(wait_until_due())
        deliver()

    assert waits[0] < timedelta(seconds=6)
    assert timedelta(hours=24) < sum(waits, timedelta()) < timedelta(hours=28)
    assert Delivery.objects.get().status == "failed"
    assert len(receiver.ids) == Attempt.objects.count() == 11
    assert len(set(receiver.ids)) == 1


@pytest.mark.parametrize(
    ("retry_after", "hours"),
    [("7200", 2), (timedelta(hours=3), 3), ("9" * 400, 24), ("soon", 0), ("-7200", 0)],
)
def test_retry_after_is_honoured_up_to_a_day(receiver, deliver, retry_after, hours):
    if isinstance(retry_after, timedelta):
        retry_after = format_datetime(timezone.now() + retry_after, usegmt=True)
    receiver.answers = [(429, {"Retry-After": retry_after})]
    hand_off()
    deliver()

    assert round(wait_until_due() / timedelta(hours=1)) == hours
    deliver()
    assert Delivery.objects.get().status == "delivered"


def test_a_redirect_is_a_failure_and_is_not_followed(receiver, deliver):
    with Receiver() as elsewhere:
        receiver.answers = [(307, {"Location": elsewhere.url})]
        hand_off()
        deliver()

    assert elsewhere.received == []
    assert (Delivery.objects.get().status, Attempt.objects.get().status_code) == ("pending", 307)


def test_gone_ends_the_retries(receiver, deliver):
    receiver.answers = [(410, {})]
    hand_off()
    deliver()

    assert Delivery.objects.get().status == "failed"


def test_an_endpoint_that_trickles_its_answer_is_cut_off(receiver, deliver, monkeypatch):
    monkeypatch.setattr(request, "TIMEOUT_SECONDS", 0.5)
    receiver.answers = [("trickle", {})]
    hand_off()
    deliver()

    assert (Delivery.objects.get().status, Attempt.objects.get().error) == ("pending", "TimeoutError")


def test_an_endpoint_that_is_down_does_not_hold_up_another(receiver, deliver, settings):
    with Receiver() as stopped:
        settings.STILLHERE_WEBHOOK_URLS = [stopped.url, receiver.url]
    hand_off(5)
    deliver()

    assert len(receiver.received) == 5
    assert Attempt.objects.filter(error="ConnectError").count() == 5


def test_a_lost_task_is_queued_again_and_a_doubled_one_sends_once(receiver, transactional_db):
    hand_off()
    [late] = schedule.lease_due()
    assert schedule.lease_due() == []
    let_leases_run_out()
    [again] = schedule.lease_due()

    assert [attempts.attempt(*late), attempts.attempt(*again)] == [True, False]
    assert len(receiver.received) == 1


def test_a_backlog_takes_a_quarter_of_the_threads_and_shares_them(receiver, db, settings):
    settings.STILLHERE_WORKER_THREADS = 20
    hand_off(10)
    assert len(schedule.lease_due()) == 2

    settings.STILLHERE_WEBHOOK_URLS = [receiver.url, *(f"{receiver.url}{n}" for n in range(3))]
    hand_off(10)
    for _ in range(3):
        schedule.lease_due()

    leased = Counter(Delivery.objects.exclude(lease=None).values_list("endpoint", flat=True))
    assert sorted(leased.values()) == [1, 1, 1, 2]


def test_old_deliveries_are_pruned_unless_they_are_still_being_tried(receiver, deliver):
    hand_off()
    deliver()
    hand_off()
    Delivery.objects.update(created_at=timezone.now() - timedelta(days=31))
    hand_off()
    Delivery.objects.filter(pk=Delivery.objects.latest("pk").pk).update(status="failed")

    schedule.prune()

    assert [delivery.status for delivery in Delivery.objects.order_by("pk")] == ["pending", "failed"]
    assert not Attempt.objects.exists()


def test_what_waits_for_a_removed_url_goes_nowhere_else_and_fails(receiver, deliver, settings):
    hand_off()
    settings.STILLHERE_WEBHOOK_URLS = [f"{receiver.url}2"]
    Delivery.objects.update(due_at=timezone.now() - timedelta(days=2))
    deliver()
    schedule.prune()

    assert (receiver.received, Delivery.objects.get().status) == ([], "failed")


def test_neither_payload_nor_url_is_readable_in_the_database(receiver, db):
    hand_off()
    with connection.cursor() as cursor:
        cursor.execute("SELECT encode(payload, 'escape'), d::text FROM webhooks_delivery d")
        payload, row = cursor.fetchone()

    assert "handoff" not in payload
    assert "private" not in row


def test_with_no_urls_it_makes_no_query(db, django_assert_num_queries):
    conversation = Conversation.objects.create()
    with django_assert_num_queries(0):
        payloads.handoff_requested(conversation=conversation)
        schedule.tick()


@pytest.mark.parametrize(
    ("url", "secret", "named"),
    [
        ("https://shop.example/hooks", "", "STILLHERE_WEBHOOK_SECRET"),
        ("https://shop.example/hooks", "whsec_c2hvcnQ=", "STILLHERE_WEBHOOK_SECRET"),
        ("https://shop.example/hooks", "a long pass phrase, which is not base64 at all", "base64"),
        ("shop.example/hooks", SECRET, "Entry 1 of STILLHERE_WEBHOOK_URLS"),
        ("https://shop.example:port/", SECRET, "Entry 1 of STILLHERE_WEBHOOK_URLS"),
    ],
)
def test_bad_settings_are_named(settings, url, secret, named):
    settings.STILLHERE_WEBHOOK_URLS, settings.STILLHERE_WEBHOOK_SECRET = [url], secret
    with pytest.raises(ImproperlyConfigured, match=named):
        endpoints.check_settings()
