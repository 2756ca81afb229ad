from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.encryption import EncryptedField
from chat.models import Conversation


class Dashboard(Conversation):
    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("dashboard")
        default_permissions = ["view"]


class Example(models.Model):
    """A phrase that an operator has taught the local understander."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")  # erased with it
    text = EncryptedField()
    intent = models.CharField(max_length=60)
    taught_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = verbose_name_plural = _("not understood")
        default_permissions = ["view", "add", "delete"]

    def __str__(self) -> str:
        return f"{self.intent} {self.pk}"


class Wording(models.Model):
    """The shop's own words for one of the assistant's replies."""

    reply = models.CharField(max_length=16, unique=True)  # an `agent.wording.Reply.key`
    en = models.TextField()
    zh = models.TextField()
    changed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = verbose_name_plural = _("wording")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return self.reply
