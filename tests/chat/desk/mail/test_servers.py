"""Mail through Dovecot and aiosmtpd."""

import json
import os
import signal
from datetime import datetime, timedelta
from urllib.parse import parse_qsl

import psycopg
import pytest

from chat.desk.mail import imap, incoming
from chat.models import Event
from config import connections
from config.errors import Fault
from tests.chat.desk.mail.writing import a_mail, a_reply, text_of
from tests.client import Customer, Operator
from tests.dovecot import PASSWORD, Wire, dovecot
from tests.mailbox import Mailbox
from tests.orders import Orders
from tests.shop.remote_shop import serving
from tests.stack import Stack
from tests.waiting import wait_for


@pytest.fixture
def server(processes):
    with dovecot() as running:
        yield running


def test_a_refund_by_email_is_acted_on_once_through_a_killed_worker_and_a_cut_mailbox(server):
    with Wire(server.port) as wire, Mailbox() as sent:
        mail = {"EMAIL_URL": sent.url, "STILLHERE_IMAP_URL": server.url(wire.port)}
        with Stack(mail, ["--workers", "1", "--no-demo"]) as stack:
            number, email = Orders(stack, 1).take()
            operator = Operator(stack.url, stack.admin_token)

            def letter(count):
                wait_for(lambda: len(sent.letters) >= count and not server.unread(), f"letter {count}", 120)
                return sent.letters[count - 1]

            wire.cut_at += [b"FETCH", b"STORE"]  # before it is read, then between storing and marking it
            server.deliver(first := a_mail(f"Please refund order {number}, it arrived broken.", sender=email))
            question = letter(1)

            with psycopg.connect(stack.database_url) as database:
                database.execute("LOCK chat_approval IN EXCLUSIVE MODE")  # so the turn cannot be published
                wire.cut_at += [b"STORE"]
                server.deliver(yes := a_reply(question, "Yes, please", sender=email))
                waiters = "SELECT FROM pg_locks WHERE relation = 'chat_approval'::regclass AND NOT granted"
                wait_for(lambda: database.execute(waiters).rowcount, "the worker to be in its turn")
                os.kill(*stack.pids("worker"), signal.SIGKILL)
            assert "needs approval" in text_of(letter(2))
            stack.run("receive_mail", input=yes.as_string())  # and a third time, by the pipe

            [id] = operator.listed(status="open")
            operator.approves(customer := Customer.known(stack.url, id, dict(operator.http.headers)))
            assert "has been issued" in text_of(letter(3))

            assert wire.cut_at == [] and len(stack.run("export_data", "refunds").stdout.splitlines()) == 1
            assert [author for author, _ in customer.bubbles()].count("customer") == 2
            assert [one["In-Reply-To"] for one in sent.letters] == [
                first["Message-ID"],
                *[yes["Message-ID"]] * 2,
            ]
            stack.stop()
            assert stack.run("receive_mail", input=yes.as_string(), check=False).returncode == os.EX_TEMPFAIL


def test_one_mail_that_cannot_be_stored_stays_unread_and_an_old_one_is_not_answered(
    server, database, settings, monkeypatch
):
    settings.STILLHERE_IMAP_URL, receive = server.url(), incoming.receive
    monkeypatch.setattr(
        incoming, "receive", lambda raw, **how: 1 / (b"poison" not in raw) and receive(raw, **how)
    )
    server.deliver(a_mail("poison"))
    server.deliver(a_mail("Cancel my order"), at=datetime.now() - timedelta(days=40))

    with imap.signed_in() as client:
        imap.fetch(client)

    assert server.unread() == 1 and "lay unread" in Event.objects.get().data["mail"]["problem"]


def test_doctor_signs_in_with_a_token_and_names_a_wrong_password(server, settings):
    def tokens(environ, start_response):
        form = dict(parse_qsl(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])).decode()))
        start_response("200 OK", [])
        return [json.dumps({"access_token": PASSWORD if form == {"refresh_token": "r"} else ""}).encode()]

    server.deliver(a_mail("Hello"))
    settings.STILLHERE_IMAP_URL = server.url().replace("pa%2Fss", "wrong")
    with pytest.raises(Fault, match="Authentication failed"):
        connections.mailbox()

    with serving(tokens) as url:
        settings.STILLHERE_IMAP_OAUTH = f"{url}?refresh_token=r"
        assert (connections.mailbox(), server.unread()) == ("it holds 1 unread", 1)
