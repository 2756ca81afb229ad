"""Sending one email for a timer."""

from urllib.parse import urlsplit

from django import db
from django.conf import settings
from django.core.mail import EmailMessage

from chat.desk.models import Timer
from chat.models import digest


def can_be_sent() -> bool:
    return not settings.EMAIL_BACKEND.endswith("dummy.EmailBackend")


def send(timer: Timer, to: list[str], subject: str, body: str) -> None:
    # If a worker dies after the server took the letter, the second copy has the same id, and is dropped
    # by most mailboxes.
    name = digest(f"letter:{timer.conversation_id}:{timer.pk}")
    headers = {
        "Message-ID": f"<{name}@{urlsplit(settings.STILLHERE_PUBLIC_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    db.connection.close()  # back to the pool, since the server may take seconds
    EmailMessage(" ".join(subject.split()), body, to=to, headers=headers).send()
