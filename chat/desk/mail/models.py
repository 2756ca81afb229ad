import re

from django.db import models
from django.utils import timezone

from chat.encryption import EncryptedField
from chat.models import Conversation

# In the Message-ID and the last line of each mail of ours, since some providers replace the first.
SECRET = re.compile(r"sh-[0-9a-f]{32}")


class Mail(models.Model):
    """One that came or went."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="mails")
    key = models.CharField(max_length=64, unique=True)  # a hash of their Message-ID, or of our secret
    is_ours = models.BooleanField()
    party = models.CharField(max_length=32)  # a digest of the other side's address
    seq = models.PositiveIntegerField(null=True)  # of its last event. Null until theirs is stored
    thread = EncryptedField(default=dict)  # "subject" and "references", for the answer
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["party", "at"])]

    def __str__(self) -> str:
        return f"mail {self.pk}"
