from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.encryption import EncryptedField
from chat.models import Conversation


class Guidance(models.Model):
    """The owner's instructions to the model. The latest are in force, and the earlier ones are the record."""

    text = models.TextField(null=True)  # noqa: DJ001 (null goes back to the setting)
    changed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("guidance")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return f"guidance {self.pk}"


class Spend(models.Model):
    """The model's calls on one day, for one conversation. It is impersonal, so it is never erased."""

    day = models.DateField()
    conversation = models.UUIDField()  # all zeros for calls that belong to none
    calls = models.PositiveIntegerField()
    tokens = models.PositiveBigIntegerField()
    seconds = models.FloatField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["day", "conversation"], name="one_spend_a_day")]
        indexes = [models.Index(fields=["conversation"])]

    def __str__(self) -> str:
        return f"{self.day} {self.conversation}"


class Aid(models.Model):
    """What the model wrote for operators. It is no event, so it cannot reach a customer."""

    class Kind(models.TextChoices):
        SUMMARY = "summary"
        SUGGESTION = "suggestion"
        TRANSLATION = "translation"
        PHOTO = "photo"

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="aids", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    of = models.CharField(max_length=36)  # an event's `seq`, or a file's id
    text = EncryptedField()  # empty if the model gave nothing that could be used

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["conversation", "kind", "of"], name="one_aid_each")]

    def __str__(self) -> str:
        return f"{self.kind} {self.of}"
