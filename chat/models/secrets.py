"""Rows that stand in for something that must not be stored as it is."""

import hashlib
import hmac
import secrets
from functools import cache

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from agent.emails import canonical_email
from chat.encryption import EncryptedField


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class DigestKey(models.Model):
    """The key of `digest`. It is kept under the key ring, so that the ring can change and digests stay."""

    secret = EncryptedField(default=new_token)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return "digest key"


@cache
def digest_key() -> bytes:
    """Raises WrongKey if this database was made with another key ring."""
    return str(DigestKey.objects.get_or_create(pk=1)[0].secret).encode()


def digest(text: str) -> str:
    """Finds equal text, in any case, without keeping it. An email is equal as `agent.emails` has it."""
    plain = canonical_email(text) if "@" in text else text.casefold()
    return hmac.digest(digest_key(), plain.encode(errors="replace"), "sha256")[:16].hex()


class Attempt(models.Model):
    """One try at something limited. The scheduler deletes old ones."""

    subject = models.CharField(max_length=32)  # a digest
    key = models.CharField(max_length=120)
    at = models.DateTimeField(db_default=Now(), db_index=True)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["subject", "key"], name="one_attempt_per_key")]

    def __str__(self) -> str:
        return self.key


class ApiToken(models.Model):
    operator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=_("operator"))
    hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(_("made"), auto_now_add=True)

    class Meta:
        verbose_name, verbose_name_plural = _("API token"), _("API tokens")
        default_permissions = ["view", "delete"]

    def __str__(self) -> str:
        return f"{self.operator} {self.hash[:6]}"
