"""States, assignees, tags and the routes for them."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models.functions import Now
from django.utils import timezone

from chat.desk import states
from chat.desk.models import Spell
from chat.models import Conversation
from tests.chat.in_process import Customer, Operator
from tests.chat.web.attachments.samples import PDF

PERSON = "I want to talk to a person"


@pytest.fixture
def desk(database):
    return Operator("ida", ["view_conversation", "reply_conversation"])


def test_a_conversation_goes_through_its_states_and_a_message_reopens_it(customer, desk):
    customer.says("hello")
    seen = [desk.status_of(customer)]
    for step in [
        lambda: customer.says(PERSON),
        lambda: desk.replies(customer, "How can I help?"),
        lambda: customer.says("My kettle leaks"),
        lambda: desk.sets(customer, "snoozed"),
        lambda: customer.says("Hello?"),
        lambda: desk.sets(customer, "resolved"),
        lambda: customer.says("Where is order 1043? I'm ann@example.com"),
        lambda: desk.sets(customer, "open"),
    ]:
        step()
        seen.append(desk.status_of(customer))

    assert seen == [
        "resolved",
        "waiting",
        "open",
        "waiting",
        "snoozed",
        "waiting",
        "resolved",
        "waiting",
        "open",
    ]
    assert "shipped" in customer.bubbles()[-1][1]  # the assistant answered all the same
    assert list(Spell.objects.order_by("pk").values_list("why", flat=True)) == ["asked", "reopened"]


def test_a_request_that_awaits_approval_is_open(customer, desk):
    customer.requests_refund()

    assert desk.status_of(customer) == "open"


def test_a_snooze_ends_at_its_time(customer, desk):
    customer.says(PERSON)
    assert desk.sets(customer, "snoozed", until="2020-01-01T00:00:00Z").status_code == 422
    desk.sets(customer, "snoozed", until=(timezone.now() + timedelta(hours=1)).isoformat())

    states.wake_snoozed()
    assert desk.status_of(customer) == "snoozed"
    Conversation.objects.update(snoozed_until=Now())
    states.wake_snoozed()

    assert desk.status_of(customer) == "waiting"


def test_the_urgent_come_first_and_then_the_longest_wait(orders, desk, agent):
    first, second, urgent = Customer(), Customer(), Customer()
    for customer, words in [
        (first, PERSON),
        (second, PERSON),
        (urgent, "the charger caught fire and burnt my hand"),
    ]:
        customer.says(words)
    first.says("anyone?")
    desk.http.patch(
        f"/inbox/{second.id}", json={"assignee": "mia", "tags": ["VIP", " #vip"]}
    ).raise_for_status()

    assert desk.listed(status="waiting") == [urgent.id, first.id, second.id]
    assert desk.listed(assignee="") == [urgent.id, first.id]
    assert desk.listed(tag="vip") == desk.listed(assignee="mia") == [second.id]
    for query, listed in [("show=mine", second), ("q=tag:vip", second), ("show=unassigned", first)]:
        page = agent.reads(f"chat/conversation/?{query}")
        assert [one for one in (first, second) if one.id in page] == [listed]


def test_a_reply_and_a_note_are_taken_once_and_only_the_reply_is_seen(customer, desk):
    customer.says(PERSON)
    file = desk.http.post(f"/inbox/{customer.id}/attachments", files={"file": ("label.pdf", PDF)}).json()

    answers = [desk.replies(customer, "Here is a label", client_id="a", files=[file["id"]]) for _ in range(2)]
    for _ in range(2):
        desk.replies(customer, "A regular", client_id="b", private=True)

    assert [answer.status_code for answer in answers] == [202, 202] and answers[0].json() == answers[1].json()
    assert [text for author, text in customer.bubbles() if author == "operator"] == ["Here is a label"]
    assert Conversation.objects.get().notes.count() == 1
    assert customer.http.get(f"/{customer.id}/attachments/{file['id']}").content == PDF


def test_the_routes_keep_to_the_roles(customer, desk):
    reader, itself = (
        Operator("reader", ["view_conversation"]),
        {"Authorization": customer.headers["Authorization"]},
    )

    assert reader.http.get("/inbox").status_code == 200
    assert [reader.replies(customer, "Hi").status_code, reader.sets(customer, "open").status_code] == [
        403,
        403,
    ]
    assert reader.http.patch(f"/inbox/{customer.id}", json={}).status_code == 403
    assert reader.http.get("/inbox", headers=itself).status_code == 401
    assert desk.http.post(f"/inbox/{uuid4()}/status", json={"status": "open"}).status_code == 404
    assert [desk.replies(customer, " ").status_code, desk.sets(customer, "gone").status_code] == [422, 422]


def test_the_dashboard_has_the_teams_times_and_why_it_was_needed(customer, desk, supervisor):
    customer.says("Order 1042 was charged twice. My email is ann@example.com")
    Spell.objects.update(began_at=timezone.now() - timedelta(minutes=12))
    desk.replies(customer, "I'll look")
    Spell.objects.update(answered_at=timezone.now() - timedelta(minutes=5))
    desk.sets(customer, "resolved")

    page = supervisor.reads("reports/dashboard/")

    assert "first reply<b>7 min</b>" in page and "resolution<b>12 min</b>" in page
    assert "Order problem" in page.partition("Why the team was needed")[2][:2000]
