import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agent.dialogue.memory import NICE_TO_MEET
from agent.flows.messages import YES
from agent.flows.refund.replies import USUAL_REASONS
from chat.console.reports.figures import Figures
from chat.console.reports.models import Example
from chat.console.reports.understander import TaughtUnderstander
from chat.models import Conversation, Input
from config import ports
from shop.knowledge.models import Article
from tests.chat.console.client import approval_of
from tests.chat.in_process import Customer, refunds

MISSED, WORDING = "/admin/reports/example/", "/admin/reports/wording/"


def bars(chart):
    return {point["label"]: point["shown"] for point in chart["points"] if point["shown"] != "0"}


def test_the_dashboard_counts_what_happened(customer, agent):
    customer.requests_refund("1042")
    agent.decides(customer, "approve")
    customer.waits()
    customer.http.post(f"/{customer.id}/ratings", json={"case": customer.case["id"], "score": 4})
    Customer().says("Where is order 1043? ann@example.com", "thanks")
    Customer().says("I want a refund", "1044", "never mind")
    Customer().says("hello")
    Input.objects.filter(pk=Input.objects.latest("pk").pk).update(input_tokens=1000, output_tokens=200)
    figures = Figures(7)

    conversations = figures.conversations()
    assert (conversations["count"], conversations["resolved"]) == ("4", "25%")
    assert bars(conversations["endings"]) == {
        "Resolved without a person": "1",
        "With a person": "1",
        "Not resolved": "2",
    }
    assert [bars(chart) for chart in figures.losses()] == [
        {"Done": "1"},
        {"Done": "1", "Left at “Order”": "1"},
    ]
    assert bars(figures.approvals()["chart"]) == {"< 5 min": "1"}
    assert (figures.ratings()["mean"], figures.tokens()["count"]) == ("4.0 / 5", "1,200")
    assert "Left at “Order”" in agent.reads("reports/dashboard/?days=nonsense")


@pytest.mark.parametrize("page", ["reports/dashboard/", "reports/example/", "storage/run/"])
def test_a_page_takes_no_more_queries_with_more_rows(orders, supervisor, page):
    def queries():
        Customer().says("flurble wump", "refund 1044")
        with CaptureQueriesContext(connection) as captured:
            supervisor.reads(page)
        return len(captured)

    assert queries() >= queries() >= queries()


def test_a_missed_message_becomes_an_example_with_no_restart(customer, supervisor, agent, monkeypatch):
    learnt = []
    taught = ports.understander()
    monkeypatch.setattr(taught, "learn", lambda examples: learnt.append(examples) or taught.classifier)
    customer.says("flurble <my> wump")
    assert "flurble &lt;my&gt; wump" in agent.reads("reports/example/")
    form = {"turn": Input.objects.get().pk, "text": "flurble <my> wump", "intent": "refund", "teach": ""}
    assert agent.post(MISSED, form).status_code == 403

    for _ in range(2):
        supervisor.post(MISSED, form)

    customer.says("Flurble <my> wump")
    taught.learning.result()
    assert (customer.case["flow"], learnt) == ("refund", [{"refund": ["flurble <my> wump"]}])
    supervisor.post(MISSED, {"forget": Example.objects.get().pk})
    other = Customer()
    other.says("flurble <my> wump")
    taught.learning.result()
    assert other.standing()["cases"] == []


def test_what_is_taught_reaches_messages_like_it(tmp_path, settings):
    settings.STILLHERE_CACHE, settings.STILLHERE_ENCODER = tmp_path, "none"

    classifier = ports.learn({"refund": ["flurble my wump", "please flurble the wump"]})

    assert classifier.classify("flurble this wump now").intent == "refund"


def test_a_missed_message_begins_an_article(customer, supervisor):
    customer.says("flurble <my> wump")

    page = supervisor.post(
        MISSED, {"turn": Input.objects.get().pk, "text": "Flurbles & wumps", "article": ""}, follow=True
    )

    assert re.search(r'name="title"[^>]*value="Flurbles &amp; wumps"', page.text)
    assert "flurble" in supervisor.reads("reports/example/")
    supervisor.post(page.redirect_chain[-1][0], {"title": "Flurbles", "body": "We sell none."})
    assert "flurble" not in supervisor.reads("reports/example/")


def test_the_first_article_warns_that_it_switches_off_the_demos(supervisor, settings):
    settings.STILLHERE_DEMO = True
    Article.objects.create(title="Made up", body="Made up.", demo=True)
    assert "switches them all off" in supervisor.reads("knowledge/article/add/")

    Article.objects.create(title="Our own", body="Our own.")
    assert "switches them all off" not in supervisor.reads("knowledge/article/add/")


def test_learning_begins_before_any_message_needs_it(customer):
    learnt = []
    taught = TaughtUnderstander(None, learnt.append)
    Example.objects.create(conversation_id=customer.key, text="flurble", intent="refund")

    taught.look_for_examples()

    taught.learning.result()
    assert learnt == [{"refund": ["flurble"]}]


@pytest.mark.parametrize(
    "said",
    [
        ["Where is order 1043? eve@example.com", *(f"eve{n}@example.com" for n in range(9))],
        ["Where is order 1043? ann@example.com", "I have a problem"],
        ["I want to exchange order 1044, ann@example.com"],
    ],
)
def test_a_lock_out_or_a_dead_end_is_not_resolved(customer, said):
    for text in said:
        customer.says(text)
        if customer.case["status"] == "declined":
            break

    assert not Conversation.objects.get().resolved


def test_a_case_that_went_on_as_another_is_neither_refused_nor_rated(customer, agent):
    customer.says("Cancel order 1044, ann@example.com")

    assert [case["flow"] for case in customer.standing()["cases"]] == ["cancel_order", "refund"]
    assert bars(Figures(7).losses()[0]) == {"Passed on": "1"}
    assert "Declined" not in agent.reads(f"chat/conversation/{customer.id}/change/")
    assert "rating_request" not in [event["type"] for event in customer.events()]
    assert next(e["data"]["passed_to"] for e in customer.events() if e["type"] == "case") == "refund"

    customer.says("It doesn't fit", "yes")
    assert Conversation.objects.get().resolved


def test_a_case_that_was_given_to_the_team_is_neither_done_nor_rated(customer, monkeypatch):
    without_mail = replace(ports.for_shop(), mail=None)
    monkeypatch.setattr(ports, "for_shop", lambda: without_mail)

    customer.says("I want a refund", "I don't have the order number", "ann@example.com")

    assert bars(Figures(7).losses()[0]) == {"Given to the team": "1"}
    assert not Conversation.objects.get().resolved
    assert "rating_request" not in [event["type"] for event in customer.events()]


@pytest.mark.parametrize("reason", USUAL_REASONS, ids=lambda reason: reason.en)
def test_each_reworded_reason_is_recorded_as_the_customer_saw_it(customer, supervisor, reason):
    supervisor.post(WORDING, {"reply": reason.key, "en": "Found it cheaper", "zh": "别处更便宜"})

    customer.says("Refund order 1042, ann@example.com", "Found it cheaper", "yes")

    assert approval_of(customer).data["reason"] == "Found it cheaper"


def test_a_reply_is_reworded_and_put_back(customer, supervisor):
    assert NICE_TO_MEET.key in supervisor.reads("reports/wording/?q=很高兴认识")

    supervisor.post(WORDING, {"reply": NICE_TO_MEET.key, "en": "Howdy {text}", "zh": "幸会"})
    assert [customer.says("my name is Ada"), customer.says("我叫王文兵")] == ["Howdy Ada", "幸会"]

    supervisor.post(WORDING, {"reply": NICE_TO_MEET.key, "reset": ""})
    assert customer.says("my name is Ada") == "Nice to meet you, Ada!"


@pytest.mark.parametrize(
    "typed", ["Hi {name}", "Hi {text.__class__}", "Hi {", "Hi {text:>9999}", "Hi {0}", " "]
)
def test_a_wording_that_could_not_be_said_is_refused(customer, supervisor, typed):
    page = supervisor.post(WORDING, {"reply": NICE_TO_MEET.key, "en": typed, "zh": "幸会"})

    assert "placeholders: {text}" in page.text or "need a wording" in page.text
    assert customer.says("my name is Ada") == "Nice to meet you, Ada!"


def test_a_reworded_quick_reply_still_means_what_it_did(customer, supervisor):
    supervisor.post(WORDING, {"reply": YES.key, "en": "Make it so", "zh": "就这么办"})
    customer.says("Refund order 1044, it arrived broken. My email is ann@example.com")

    customer.says(customer.events()[-1]["data"]["choices"][0])

    assert ("customer", "Make it so") in customer.bubbles() and refunds() == [("1044", "30.00")]


def test_a_reworded_reason_is_recorded_as_the_customer_saw_it(customer, supervisor):
    supervisor.post(WORDING, {"reply": USUAL_REASONS[0].key, "en": "A second gift", "zh": "礼物重复"})
    customer.says("Refund order 1044. My email is ann@example.com")

    customer.says(customer.events()[-1]["data"]["choices"][0])
    card = str(customer.events()[-1]["data"]["card"])

    assert "A second gift" in card and "damaged" not in card
