"""Digests were made of case-folded emails, so strauß@ had those of strauss@. This gives each their own."""

import hmac
import json
from base64 import b64decode, b64encode
from collections import defaultdict
from contextlib import suppress
from typing import Any

from django.db import migrations

from agent.emails import canonical_email
from chat.encryption import Unreadable, seal, unseal


def unfold(apps: Any, schema_editor: Any) -> None:
    Conversation, Case, Claim, Effect, DigestKey = (
        apps.get_model("chat", name) for name in ("Conversation", "Case", "Claim", "Effect", "DigestKey")
    )
    if not (stored := DigestKey.objects.first()):
        return
    connection = schema_editor.connection

    # Not `chat.models.digest`, which during a restore has the empty installation's key.
    def digest(text: str) -> Any:
        return hmac.digest(stored.secret.encode(), text.encode(errors="replace"), "sha256")[:16].hex()

    def emails_in(table: Any, column: str, other: Any) -> Any:
        with connection.chunked_cursor() as cursor:
            cursor.execute(f"SELECT id, {column}, {other} FROM {table}")
            for key, sealed, more in cursor:
                with suppress(Unreadable):  # one damaged row must not stop a deploy
                    if email := unseal(bytes(sealed)).get("email"):
                        yield key, canonical_email(email), more

    for key, email, digests in [row for row in emails_in("chat_case", "details", "digests") if _folds(row[1])]:
        digests = [digest(email) if each == digest(email.casefold()) else each for each in digests]
        Case.objects.filter(pk=key).update(digests=digests)
        currencies = {facts.get("currency") for facts in Effect.objects.filter(case_id=key).values_list("facts", flat=True)}
        for subject in [f"credit:{email}", *(f"unreviewed:{email}:{each}" for each in currencies)]:
            claims = Claim.objects.filter(case_id=key, subject=digest(subject.casefold()))
            claims.update(subject=digest(canonical_email(subject)))

    sharers: Any = defaultdict(lambda: defaultdict(list))  # conversations, by memory and then by email
    for key, email, memory in emails_in("chat_conversation", "identity", "memory"):
        sharers[memory][email].append(key)
    for old, people in sharers.items():
        if not any(map(_folds, people)):
            continue
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM store WHERE prefix = %s RETURNING value ->> 'sealed'", [f"customers.{old}"])
            profiles = [unseal(b64decode(sealed)) for (sealed,) in cursor.fetchall()]
            for email, theirs in people.items():
                new = digest(f"memory:{email}")
                Conversation.objects.filter(pk__in=theirs).update(memory=new)
                for profile in profiles:
                    own = _share_of(profile, theirs, apps) if len(people) > 1 else profile
                    value = json.dumps({"sealed": b64encode(seal(own)).decode()})
                    cursor.execute(
                        "INSERT INTO store (prefix, key, value) VALUES (%s, 'profile', %s) ON CONFLICT DO NOTHING",
                        [f"customers.{new}", value],
                    )
    connection.check_constraints()  # or a restore, which is one transaction, could alter these tables no more


def _folds(email: str) -> bool:
    return email != email.casefold()


def _share_of(profile: Any, conversations: Any, apps: Any) -> Any:
    """Of a memory that two people have written to: what this one said, and their own cases."""
    events = apps.get_model("chat", "Event").objects.filter(conversation__in=conversations, author="customer")
    said = "\n".join(events.values_list("text", flat=True)).casefold()
    cases = apps.get_model("chat", "Case").objects.filter(conversation__in=conversations)
    ids = {str(key) for key in cases.values_list("pk", flat=True)}
    return {
        "facts": {topic: text for topic, text in profile.get("facts", {}).items() if text.casefold() in said},
        "cases": {key: ending for key, ending in profile.get("cases", {}).items() if key in ids},
        "visits": len(conversations),
    }


class Migration(migrations.Migration):
    dependencies = [("chat", "0006_address_and_erased")]

    operations = [migrations.RunPython(unfold, migrations.RunPython.noop)]
