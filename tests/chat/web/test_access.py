"""strauß@ and strauss@ are two people, also in what the first release stored for them."""

from importlib import import_module

import jwt
import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection

from chat.models import Case, Claim, digest, secrets
from chat.web import access
from tests.chat.in_process import Customer
from tests.shop.records import a_line, an_order, store

SHARP, PLAIN = "strauß@example.com", "strauss@example.com"


def signed(email):
    return Customer(identity=jwt.encode({"email": email, "exp": 2**32}, settings.STILLHERE_IDENTITY_SECRET))


def conversations_of(email):
    return {str(each.pk) for each in access.Customer(identity={"email": email}).conversations()}


@pytest.fixture
def upgrade(database, monkeypatch):
    """Until it is called, digests are made as the first release made them."""
    monkeypatch.setattr(secrets, "canonical_email", str.casefold)

    def migrate():
        monkeypatch.undo()
        with connection.schema_editor() as editor:
            import_module("chat.migrations.0007_emails_are_not_folded").unfold(apps, editor)

    return migrate


def test_they_share_no_conversation_and_no_memory(database):
    (sharp := signed(SHARP)).says("my name is Johann")

    assert "Johann" not in signed(PLAIN).says("what's my name?")
    assert "Johann" in (again := signed("STRAUß@example.com")).says("what's my name?")
    assert conversations_of(SHARP) == {sharp.id, again.id}


def test_what_was_stored_stays_theirs(upgrade):
    store([an_order("7001", email=SHARP, lines=[a_line("Mug", "30.00")])])
    (sharp := signed(SHARP)).says("my name is Johann", "refund order 7001", "it is broken", "yes")

    upgrade()

    assert (conversations_of(SHARP), conversations_of(PLAIN)) == ({sharp.id}, set())
    assert "Johann" in signed(SHARP).says("what's my name?")
    assert "Johann" not in signed(PLAIN).says("what's my name?")
    assert Case.objects.filter(digests__contains=[digest(SHARP), digest("7001")]).count() == 1
    assert Claim.objects.filter(subject=digest(f"unreviewed:{SHARP}:USD")).count() == 1


def test_a_memory_that_both_wrote_to_is_shared_out(upgrade):
    signed(SHARP).says("my name is Johann")
    signed(PLAIN).says("I live in Vienna")

    upgrade()

    sharp, plain = (signed(email).says("what do you know about me?") for email in (SHARP, PLAIN))
    assert "Johann" in sharp and "Vienna" not in sharp
    assert "Vienna" in plain and "Johann" not in plain
