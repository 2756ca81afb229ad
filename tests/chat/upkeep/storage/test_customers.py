"""A marker in every kind of input: nowhere readable, all in the export, and gone after an erasure."""

import json
from base64 import b64encode
from io import StringIO

import jwt
import pytest
from django.conf import settings as configured
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.db import connection

from agent.understanding.classifier import Classifier
from chat.console.reports.models import Example
from chat.desk.webhooks.models import Delivery
from chat.encryption import key_ring
from chat.models import Approval, Case, Claim, Conversation, Effect, Event
from chat.realtime import news
from chat.runtime.valkey import valkey
from chat.upkeep.logs import JsonLines
from chat.upkeep.storage.mentions import Mention
from chat.upkeep.storage.tables import sealed_columns
from chat.web import limits, messages
from config import ports
from shop.backends.builtin.marks import mark_paid
from shop.credit.models import CreditLine
from shop.imports.models import Upload
from shop.models import Order, Refund
from tests.chat.applicant import ANSWERS, Applying
from tests.chat.console.client import approval_of
from tests.chat.in_process import Customer
from tests.chat.upkeep.storage.looking import attach, dump, run, sql, stored_files
from tests.chat.web.attachments.samples import PDF
from tests.shop.records import a_line, an_order, store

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

BOOKS = """
    SELECT (SELECT sum(quantity * unit_price) FROM shop_line), (SELECT sum(amount) FROM shop_refund),
        (SELECT sum(amount) FROM credit_creditline), (SELECT count(*) FROM shop_order)
"""


class Marked(Applying, Customer):
    pass


@pytest.fixture
def marked(settings, agent, caplog):
    caplog.handler.setFormatter(JsonLines())
    home = {"name": "Zqxjvwbuyer", "address": "1 Zqxjvwstreet", "tracking": "ZQXJVW1"}
    store([an_order("7001", email=EMAIL, **home), an_order("7002", email=EMAIL, status="pending", **home)])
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
    sealed += [file.read_bytes() for file in stored_files() if file.parent.name != "imports"]
    return b"".join(map(key_ring().open, sealed)).lower()


def has_a_trace(folder, marker="zqxjvw"):
    """In any table, Valkey key or file, or in anything that is encrypted there."""
    tables = [sql(f"SELECT * FROM {table}") for table in connection.introspection.table_names()]
    keys = [(key, valkey().dump(key)) for key in valkey().scan_iter()] + valkey().lrange("stillhere", 0, -1)
    files = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
    everything = repr([tables, keys, files, opened()]).lower()
    return marker in everything or marker.encode().hex() in everything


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
    assert sorted(order["id"] for order in json.loads(exported)["orders"]) == ["7001", "7002"]


@pytest.mark.parametrize("archived", [False, True])
def test_an_erasure_leaves_the_ledger_and_the_audit_trail_and_nothing_personal(
    marked, supervisor, archived, settings, tmp_path
):
    (typed := Customer()).says("my name is Zqxjvwguest", f"hello\n{EMAIL.upper()}")
    CreditLine.objects.create(key="1", email=EMAIL, amount=500, currency="USD", months=6)
    upload = Upload(kind="orders", name="march.csv", status="checked", report={"first_rows": [[EMAIL]]})
    upload.file.save("march.csv", ContentFile(f"order_id,email\n7003,{EMAIL}".encode()))
    books = sql(BOOKS)
    other = Customer()
    other.says("my name is Ada", "I want a refund")
    if archived:
        marked.says("cancel my application")
        Conversation.objects.update(wants_person_since=None)
        assert "Archived 2" in run("archive")
    shown = run("erase_customer", EMAIL, "--dry-run")
    for line in (
        "would erase 2",
        "orders: 7001, 7002",
        "7002 has not been",
        "still to pay",
        "march.csv",
    ):
        assert line in shown
    example = Example.objects.create(conversation_id=marked.key, text="zqxjvwmissed flurble", intent="human")
    Classifier.learn({"human": [example.text], "refund": ["money back"]}, ports.encoder(), tmp_path / "cache")
    settings.STILLHERE_CACHE = tmp_path / "cache"
    assert has_a_trace(tmp_path)

    run("erase_customer", EMAIL)

    assert not has_a_trace(tmp_path) and stored_files() == [] and sql(BOOKS) == books
    assert typed.post("hello").status_code == 404
    assert mark_paid(Refund.objects.get(), supervisor.user)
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

    asked = supervisor.post("/admin/storage/run/", form).text
    assert "cannot be undone" in asked and "1042, 1043" in asked
    assert supervisor.post("/admin/storage/run/", form | {"export": ""}).json()["conversations"][0]["events"]
    supervisor.post("/admin/storage/run/", form | {"confirmed": ""})
    assert Conversation.objects.get().erased


def test_an_open_return_is_named_first_and_the_customer_is_told(customer, mailoutbox, settings):
    customer.requests_refund("1042")
    settings.STILLHERE_WEBHOOK_URLS = ["http://127.0.0.1:1/unused"]
    last = customer.events()[-1]["seq"]

    said = run("erase_customer", "ann@example.com")

    assert "Refund 1042 (Awaiting approval) is cancelled" in said
    [notice], [letter] = Event.objects.all(), mailoutbox
    assert notice.seq == last + 1 and "“Refund” was cancelled" in notice.text
    assert letter.to == ["ann@example.com"] and "“Refund” was cancelled" in letter.body
    assert sorted(Delivery.objects.values_list("type", flat=True)) == ["approval.decided", "case.finished"]
    assert (Approval.objects.get().status, Claim.objects.count()) == ("withdrawn", 0)
    with pytest.raises(limits.Closed):
        messages.accept(customer.key, messages.NewMessage(client_id="1", text="from an open socket"))


def test_at_a_terminal_it_waits_for_a_yes(customer, monkeypatch):
    terminal = type("Terminal", (StringIO,), {"isatty": lambda self: True})
    monkeypatch.setattr("sys.stdin", terminal("no\n"))

    with pytest.raises(CommandError, match="Nothing was erased"):
        call_command("erase_customer", "ann@example.com", stdout=terminal())

    assert Order.objects.filter(email="ann@example.com").count() == 4


def test_a_conversation_that_became_someone_elses_goes_but_only_their_part_is_exported(orders, tmp_path):
    store([an_order("7001", email=EMAIL, lines=[a_line("Kettle", "20")]), an_order("7002")])
    (corrected := Customer()).says(f"refund order 7001, my email is {EMAIL}")
    corrected.says("sorry, it is order 7002 and my email is ann@example.com")
    assert [case.details["email"] for case in Case.objects.all()] == ["ann@example.com"]
    bo = jwt.encode({"email": "bo@example.com", "exp": 2**32}, configured.STILLHERE_IDENTITY_SECRET)
    Customer(identity=bo).says("my name is Bodil", f"it is a gift for {EMAIL}")

    exported = run("export_customer", EMAIL)

    assert [len(each["events"]) > 1 for each in json.loads(exported)["conversations"]] == [True, False]
    assert "a gift" in exported and "Bodil" not in exported and "Headphones" not in exported

    assert run("erase_customer", EMAIL).count("someone else's too") == 2
    assert not has_a_trace(tmp_path)
    assert "Bodil" in Customer(identity=bo).says("what's my name?")
    assert Order.objects.get(number="7002").email == "ann@example.com"


def test_the_same_file_does_not_bring_an_erased_customer_back(database, tmp_path):
    file = tmp_path / "orders.csv"
    row = "7001,{email},Zqxjvw,1 Zqxjvwstreet,{status},2026-01-05,MUG,Mug,1,12.00,USD"
    heading = "order_id,email,name,address,status,placed_on,sku,item,quantity,unit_price,currency\n"
    file.write_text(heading + row.format(email=EMAIL, status="pending"))
    run("import_data", "orders", file)
    run("erase_customer", EMAIL)

    for status in ("pending", "shipped"):
        file.write_text(heading + row.format(email=EMAIL, status=status))
        assert "erased customers" in run("import_data", "orders", file)
        order = Order.objects.get(number="7001")
        assert (order.status, order.email, order.name, order.address) == (status, "", "", "")


@pytest.mark.parametrize(
    ("text", "is_theirs"),
    [
        ("It's 'Ann@Example.com'.", True),
        ("我的邮箱是ａｎｎ＠example.com谢谢", True),
        ("ann at example dot com", True),
        ("it is...ann@example.com, thanks", True),
        ("joann@example.com", False),
        ("mary.ann@example.com", False),
        ("o'ann@example.com", False),
        ("ann@example.com.au", False),
        ("ann@example.community", False),
    ],
)
def test_an_address_is_found_however_it_is_typed_and_not_inside_another(text, is_theirs):
    assert Mention("ann@example.com").is_in(text) == is_theirs
