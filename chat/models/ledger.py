from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from chat.encryption import EncryptedField
from chat.models.conversations import Conversation


class Effect(models.Model):
    """Something asked of the shop. It is written first, so that one whose answer was lost is on record."""

    class Status(models.TextChoices):
        ASKED = "asked", _("Asked, no answer yet")
        DONE = "done", _("Done")
        REFUSED = "refused", _("Refused by the shop")

    key = models.CharField(_("key"), max_length=200, unique=True)
    conversation = models.ForeignKey(Conversation, models.PROTECT, related_name="effects")
    case_id = models.UUIDField(db_index=True)  # the Case row may not be there until the turn ends
    name = models.CharField(_("effect"), max_length=60)
    facts = EncryptedField()
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.ASKED)
    answer = EncryptedField(null=True)
    created_at = models.DateTimeField(_("when"), auto_now_add=True)

    class Meta:
        verbose_name, verbose_name_plural = _("effect"), _("effects")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.key


class Claim(models.Model):
    """A case's share of something limited: see `agent.ports.ledger.Claim`."""

    conversation = models.ForeignKey(Conversation, models.PROTECT, related_name="+")
    case_id = models.UUIDField()
    subject = models.CharField(max_length=32, db_index=True)  # a digest
    amount = models.DecimalField(max_digits=15, decimal_places=3)
    at = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["case_id", "subject"], name="one_claim_per_subject")]

    def __str__(self) -> str:
        return f"{self.amount} of {self.subject}"
