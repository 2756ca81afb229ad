from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.encryption import EncryptedField
from chat.models import Case, Conversation, Input


class Intervention(models.Model):
    """The audit of a rewind or a retry: who asked for it, when and why, and what came of it."""

    class Kind(models.TextChoices):
        REWIND = "rewind", _("Rewind")
        RETRY = "retry", _("Retry")

    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="interventions", verbose_name=_("conversation")
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    operator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("operator")
    )
    why = EncryptedField(_("why"), default=str)
    at = models.DateTimeField(_("when"), auto_now_add=True)
    input = models.OneToOneField(Input, models.CASCADE, related_name="intervention")  # that carries it out
    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="+")  # of a retry
    fates = models.JSONField(default=dict)  # what a rewind did with each case, by id

    class Meta:
        verbose_name, verbose_name_plural = _("rewind or retry"), _("rewinds and retries")
        default_permissions = []
        permissions = [("view_trace", "Can view traces"), ("travel", "Can replay and rewind")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    def as_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "turn": self.input_id,
            "operator": self.operator.get_username(),
            "at": self.at,
            "why": self.why,
            "fates": self.fates,
        }
