from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from chat.encryption import EncryptedField
from chat.models import Conversation


class Result(models.Model):
    """What a step has stored: a result set, charts or a report."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    key = models.CharField(max_length=100, unique=True)
    value = EncryptedField()
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        verbose_name = verbose_name_plural = _("sales analyst")
        default_permissions = []
        permissions = [("ask", "Can ask the sales analyst")]

    def __str__(self) -> str:
        return self.key
