"""A marker in every kind of input: nowhere readable, all in the export, and gone after an erasure."""

import json
from base64 import b64encode

import jwt
import pytest
from django.core.management import CommandError

from chat.encryption import key_ring
from chat.models import Approval, Conversation, Effect
from chat.realtime import news
from chat.runtime.valkey import valkey
from chat.upkeep.logs import JsonLines
from chat.upkeep.storage.tables import sealed_columns
from tests.chat.applicant import ANSWERS, Applying
from tests.chat.console.client import approval_of
from tests.chat.in_process import Customer
from tests.chat.upkeep.storage.looking import attach, dump, run, sql, stored_files
from tests.chat.web.attachments.samples import PDF
from tests.shop.records import an_order, store

EMAIL = "zqxjvwmail@example.com"
MARKERS = [
    "Zqxjvwsigned",
    "Zqxjvwname",
    "zqxjvwreason",
    "zqxjvwanswer",
    "zqxjvwfile",
    "zqxjvwmissed",
    "Zqxjvwform",
    "zqxjvwnote",
]


class Marked(Applying, Customer):
    pass


@pytest.fixture
def marked(settings, agent, caplog):
    caplog.handler.setFormatter(JsonLines())
    store([an_order("7001", email=EMAIL)])
    claims = {"email": EMAIL, "name": "Zqxjvwsigned", "exp": 2**32}
    customer = Marked(identity=jwt.encode(claims, settings.STILLHERE_IDENTITY_SECRET))
    with valkey().pubsub(ignore_subscribe_messages=True) as subscription:
        subscription.subscribe(news.channel())
        customer.says(
            "my name is Zqxjvwname",
            "zqxjvwmissed flurble",
            "refund order 7001",
            "it is zqxjvwreason broken",
            "yes",
        )
        agent.does(customer, "ask", text="Was it sealed?", approval=approval_of(customer).pk)
        customer.says("zqxjvwanswer")
        agent.does(customer, "note", text="zqxjvwnote")
        agent.decides(customer, "approve")
        attach(customer, "zqxjvwfile.pdf", PDF.replace(b"Catalog", b"Catalog/Zqxjvwcontent"))
        customer.says("I want to pay in instalments", ANSWERS["amount"], ANSWERS["months"])
        customer.sends("", values={"full_name": "Ann Zqxjvwform"})
        customer.waits()
        customer.news = [subscription.get_message(timeout=0.01) for _ in range(60)]
    customer.logged = caplog.text
    return customer


def opened():
    """All that is encrypted, in the clear."""
    columns = [sql(f"SELECT {c.read.format(c.column)} FROM {c.table}") for c in sealed_columns()]
    sealed = [bytes(value) for rows in columns for (value,) in rows if value]
    return b"".join(map(key_ring().open, [*sealed, *(file.read_bytes() for file in stored_files())])).lower()


def test_nothing_that_a_customer_gave_is_readable_and_search_still_works(marked, agent):
    in_valkey = [marked.news, valkey().lrange("stillhere", 0, -1), valkey().keys()]

    everything = repr([dump(), marked.logged, in_valkey, [file.read_bytes() for file in stored_files()]])

    assert "zqxjvw" not in everything.lower() and b"zqxjvw".hex() not in everything
    assert any(marked.news) and f'"conversation": "{marked.id}"' in marked.logged
    assert all(marker.lower().encode() in opened() for marker in MARKERS[1:])
    for term in ("7001", EMAIL.upper(), marked.case["id"]):
        assert f"row-{marked.id}" in agent.reads(f"chat/conversation/?q={term}")


def test_an_export_has_all_of_it_and_nothing_of_anyone_else(marked, customer):
    customer.says("my name is Somebody")

    exported = run("export_customer", EMAIL.upper())

    assert [marker for marker in MARKERS if marker not in exported] == []
    assert b64encode(b"%PDF-1").decode() in exported and "Somebody" not in exported
    assert [order["id"] for order in json.loads(exported)["orders"]] == ["7001"]


@pytest.mark.parametrize("archived", [False, True])
def test_an_erasure_leaves_the_ledger_and_the_audit_trail_and_nothing_personal(marked, supervisor, archived):
    other = Customer()
    other.says("my name is Ada", "I want a refund")
    if archived:
        marked.says("cancel my application")
        Conversation.objects.update(wants_person_since=None)
        assert "Archived 1" in run("archive")
    assert "would erase 1" in run("erase_customer", EMAIL, "--dry-run") and b"zqxjvw" in opened()

    run("erase_customer", EMAIL)

    assert b"zqxjvw" not in opened() and stored_files() == []
    effect, approval = Effect.objects.get(), Approval.objects.get()
    assert (str(effect.facts["amount"]), approval.status, approval.decided_by.username) == (
        "129.00",
        "approved",
        "mia",
    )
    assert marked.http.get(f"/{marked.id}").status_code == 404
    for page in (f"approval/{approval.pk}/change/", f"conversation/{marked.id}/change/", "case/", "effect/"):
        assert "zqxjvw" not in supervisor.reads(f"chat/{page}").lower()
    assert "Ada" in other.says("what's my name?")
    with pytest.raises(CommandError, match="Nothing is stored"):
        run("erase_customer", EMAIL)


def test_the_page_shows_storage_and_erases_only_with_the_permission_and_a_second_press(customer, supervisor):
    customer.requests_refund("1044")
    run("prune")
    page = supervisor.reads("storage/run/")
    assert f"chat-{customer.id[:8]}" in page and "checkpoints" in page
    form = {"who": "ann@example.com"}
    assert supervisor.post("/admin/storage/run/", form | {"confirmed": ""}).status_code == 403

    supervisor.user.is_superuser = True
    supervisor.user.save()

    assert "cannot be undone" in supervisor.post("/admin/storage/run/", form).text
    assert supervisor.post("/admin/storage/run/", form | {"export": ""}).json()["conversations"][0]["events"]
    supervisor.post("/admin/storage/run/", form | {"confirmed": ""})
    assert Conversation.objects.get().last_seq == 0
