from decimal import Decimal
from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agent.inputs import CaseRef
from chat.encryption import EncryptedField
from chat.models.conversations import Conversation


class Case(models.Model):
    """A copy, for lists and search, of where a case stands. Its checkpoint is the original."""

    class Status(models.TextChoices):
        RUNNING = "running", _("Running")
        ASKING = "asking", _("Asking the customer")
        AWAITING_APPROVAL = "awaiting_approval", _("Awaiting approval")
        WAITING = "waiting", _("Waiting for the shop")
        DONE = "done", _("Done")
        REJECTED = "rejected", _("Rejected")
        DECLINED = "declined", _("Declined by policy")
        CANCELLED = "cancelled", _("Cancelled")
        FAILED = "failed", _("Failed")

    id = models.UUIDField(primary_key=True)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="cases")
    opened_seq = models.PositiveIntegerField()
    flow = models.CharField(_("flow"), max_length=60)
    version = models.PositiveSmallIntegerField(_("version"))
    status = models.CharField(_("status"), max_length=20, choices=Status)
    passed_to = models.CharField(max_length=60, db_default="", default="")  # another flow, or "team"
    asking = models.CharField(max_length=60, blank=True)
    signal = models.CharField(max_length=60, blank=True)  # the one that it waits for
    question = models.CharField(max_length=64, blank=True)  # the id of the interrupt that it is paused on
    remind_at = models.DateTimeField(null=True)
    expire_at = models.DateTimeField(null=True)
    current_step = models.CharField(_("current step"), max_length=100, blank=True)
    last_wait = models.CharField(max_length=100, db_default="", default="")  # that step, kept when it ends
    completed_steps = ArrayField(models.CharField(max_length=100), default=list)
    state_fields = ArrayField(models.CharField(max_length=100), default=list)  # see `versions.py`
    details = EncryptedField(default=dict)  # "title", "order", "email", "error", "signal_label", "judged_by"
    digests = ArrayField(models.CharField(max_length=32), default=list)  # of its order and email
    created_at = models.DateTimeField(_("opened"), auto_now_add=True, db_index=True)
    updated_at = models.DateTimeField(_("last change"), auto_now=True)

    class Meta:
        verbose_name, verbose_name_plural = _("case"), _("cases")
        default_permissions = ["view"]
        permissions = [("advance_case", "Can retry a case, and report what it waits for")]
        indexes = [
            GinIndex(fields=["digests"]),
            models.Index(fields=["status", "created_at"]),
            models.Index(fields=["remind_at"], condition=models.Q(remind_at__isnull=False), name="to_remind"),
            models.Index(fields=["expire_at"], condition=models.Q(expire_at__isnull=False), name="to_expire"),
        ]

    def __str__(self) -> str:
        return f"{self.flow} {str(self.id)[:8]}"

    @property
    def standing(self) -> tuple[str, str]:
        """Its status as an operator should read it: a name to style it by, and the words."""
        if self.passed_to:
            return "passed_on", gettext("Given to the team") if self.passed_to == "team" else gettext(
                "Passed on"
            )
        if self.signal == "due":
            return self.status, gettext("Waiting for a date")
        return self.status, self.get_status_display()

    @property
    def ref(self) -> CaseRef:
        return CaseRef(id=str(self.id), flow=self.flow, version=self.version)

    def as_json(self) -> dict[str, Any]:
        return {
            **self.ref,
            "status": self.status,
            "asking": self.asking or None,
            "current_step": self.current_step or None,
            "completed_steps": self.completed_steps,
        }


class Approval(models.Model):
    """A request for an operator's decision. It leaves `pending` once: a trigger refuses any later change."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        EXPIRED = "expired", _("Expired")
        SENT_BACK = "sent_back", _("Document sent back")

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="approvals")
    case = models.ForeignKey(Case, models.CASCADE, related_name="approvals")
    question = models.CharField(max_length=64, unique=True)  # the id of the interrupt that waits for it
    data = EncryptedField()  # the case's values, the terms, "title", "why" and "facts"
    lowerable = models.BooleanField(default=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(_("requested"), auto_now_add=True)
    decided_at = models.DateTimeField(_("decided"), null=True)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", verbose_name=_("decided by")
    )
    lowered_to = models.DecimalField(max_digits=15, decimal_places=3, null=True)
    note = EncryptedField(_("note to the customer"), default=str)

    class Meta:
        verbose_name, verbose_name_plural = _("approval"), _("approvals")
        default_permissions = ["view"]
        permissions = [("decide_approval", "Can approve and reject")]
        indexes = [models.Index(fields=["status", "id"])]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def amount(self) -> Decimal | None:
        amount = self.data.get("amount")
        return amount if isinstance(amount, Decimal) and "currency" in self.data else None

    @property
    def approved_amount(self) -> Decimal | None:
        if self.status != self.Status.APPROVED or self.amount is None:
            return None
        return self.amount if self.lowered_to is None else self.lowered_to.quantize(self.amount)


class Enquiry(models.Model):
    """What an operator asked the customer before deciding, and the answer."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="enquiries")
    approval = models.ForeignKey(Approval, models.CASCADE, related_name="enquiries")
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = EncryptedField()
    asked_at = models.DateTimeField(auto_now_add=True)
    answer = EncryptedField(default=str)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"enquiry:{self.pk}"
