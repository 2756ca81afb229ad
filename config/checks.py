"""Settings that work less well than they seem to. They are warned of, and never stop a start."""

from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core import checks

SECRET_BYTES = 32  # RFC 7518 asks for a key as long as the hash


def doubtful_settings(**kwargs: Any) -> list[checks.Warning]:
    found = []
    if 0 < len(settings.STILLHERE_IDENTITY_SECRET.encode()) < SECRET_BYTES:
        found.append(
            checks.Warning(
                f"STILLHERE_IDENTITY_SECRET is shorter than {SECRET_BYTES} bytes. "
                "Whoever guesses it from their own token can be any customer.",
                hint="Make one with `openssl rand -hex 32`, and give your site the same.",
                id="stillhere.W001",
            )
        )
    if sends_by_smtp() and "." not in sender().rpartition("@")[2]:
        found.append(
            checks.Warning(
                f"Mail is sent from {sender()}, which most providers refuse.",
                hint="Set STILLHERE_FROM_EMAIL to an address that your provider lets you send from.",
                id="stillhere.W002",
            )
        )
    return found


def sends_by_smtp() -> bool:
    return settings.EMAIL_BACKEND.endswith("smtp.EmailBackend")


def sender() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
