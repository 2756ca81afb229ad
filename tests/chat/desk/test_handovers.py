from django.db import connection

from chat.desk.models import Handover
from chat.desk.webhooks import payloads
from tests.chat.in_process import Customer

FIRE = "the charger caught fire and burnt my hand"
PERSON = "I want to talk to a person"


def test_the_summary_is_encrypted_and_shown_in_the_operators_language_until_the_hand_back(customer, agent):
    customer.says("Where is order 1043? ann@example.com", FIRE)
    handover, path = Handover.objects.get(), f"chat/conversation/{customer.id}/change/"

    assert handover.summary[0]["en"] in agent.reads(path)
    assert handover.reasons[0]["zh"] in agent.get(f"/admin/{path}", HTTP_ACCEPT_LANGUAGE="zh-hans").text
    with connection.cursor() as cursor:
        cursor.execute("SELECT encode(summary, 'escape') FROM team_handover")
        assert "charger" not in cursor.fetchone()[0]

    agent.does(customer, "hand_back")
    assert "Urgent" not in agent.reads(path)


def test_an_urgent_customer_comes_first_and_stays_urgent(customer, agent, settings, monkeypatch):
    sent = []
    settings.STILLHERE_WEBHOOK_URLS = ["https://shop.example/hook"]
    monkeypatch.setattr(
        payloads,
        "write",
        lambda kind, conversation, data: sent.extend([data["urgent"]] if "urgent" in data else []),
    )
    later, last = Customer(), Customer()
    customer.says(PERSON)
    later.says(PERSON, FIRE, PERSON)
    last.says(FIRE)

    waiting = agent.reads("chat/conversation/?show=waiting")

    assert waiting.index(later.id) < waiting.index(last.id) < waiting.index(customer.id)
    assert (waiting.count("Urgent"), sent) == (2, [False, False, True, True])
    assert Handover.objects.get(pk=later.key).reasons[0] == Handover.objects.get(pk=last.key).reasons[0]
