from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from chat.encryption import EncryptedField
from chat.models import Conversation


class Delivery(models.Model):
    """One webhook on its way to one endpoint."""

    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("webhook", "Pending")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    webhook_id = models.CharField("webhook-id", max_length=40)
    type = models.CharField(_("type"), max_length=40)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    payload = EncryptedField()
    endpoint = models.CharField(max_length=32)  # a key of `endpoints.configured()`
    host = models.CharField(_("host"), max_length=300)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    failures = models.PositiveSmallIntegerField(default=0)  # since it was written, or last resent
    due_at = models.DateTimeField(_("next attempt"), db_default=Now())
    # While a task is queued or running. If that task is lost, the lease runs out.
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(_("created"), db_default=Now(), db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("webhook delivery"), _("webhook deliveries")
        default_permissions = ["view"]
        permissions = [("resend_delivery", "Can resend a webhook")]
        indexes = [
            models.Index(
                fields=["endpoint", "due_at"], condition=models.Q(status="pending"), name="pending_webhooks"
            ),
            models.Index(
                fields=["leased_until"],
                condition=models.Q(leased_until__isnull=False),
                name="leased_webhooks",
            ),
        ]

    def __str__(self) -> str:
        return self.webhook_id


class Attempt(models.Model):
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts")
    at = models.DateTimeField(_("time"), db_default=Now())
    status_code = models.PositiveSmallIntegerField(_("HTTP status"), null=True)
    error = models.CharField(_("error"), max_length=100, blank=True)
    milliseconds = models.PositiveIntegerField(_("milliseconds"))

    class Meta:
        verbose_name, verbose_name_plural = _("attempt"), _("attempts")
        default_permissions = ()
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.status_code or self.error)
