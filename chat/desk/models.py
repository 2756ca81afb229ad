from django.conf import settings
from django.contrib.auth.models import Group
from django.contrib.postgres.fields import ArrayField
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pgvector.django import VectorField

from chat.encryption import EncryptedField
from chat.models import Approval, Conversation

DIMENSIONS = 384


class Role(models.Model):
    """A group of operators, and the most that one of them may approve."""

    group = models.OneToOneField(Group, models.CASCADE, primary_key=True, related_name="role")
    approval_limit = models.DecimalField(
        _("approval limit"),
        max_digits=15,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("In the shop's currency. Leave it empty for no limit."),
    )
    granted = ArrayField(models.CharField(max_length=200), default=list, editable=False)  # see `roles.make`

    class Meta:
        verbose_name, verbose_name_plural = _("approval limit"), _("approval limits")
        default_permissions = ["add", "change"]
        permissions = [("take_escalation", "Is told of approvals that have waited too long")]

    def __str__(self) -> str:
        return gettext(self.group.name)


class Note(models.Model):
    """An operator's note on a conversation. It is no event, so it cannot reach a customer."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="notes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = EncryptedField()
    at = models.DateTimeField(default=timezone.now)
    sent_as = models.CharField(max_length=64, db_default="", default="")  # a hash of the sender's id for it

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"note {self.pk}"


class Handover(models.Model):
    """What the assistant tells the team of a conversation. It stands until that is handed back."""

    conversation = models.OneToOneField(
        Conversation, models.CASCADE, primary_key=True, related_name="handover"
    )
    urgent = models.BooleanField(default=False)
    reasons = EncryptedField(default=list)  # each line is in both languages
    summary = EncryptedField(default=list)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"handover {self.pk}"


class SavedReply(models.Model):
    name = models.CharField(
        _("name"), max_length=40, unique=True, help_text=_("Type / and this name in a reply to insert it.")
    )
    text = EncryptedField(_("text"), default=str)

    class Meta:
        verbose_name, verbose_name_plural = _("saved reply"), _("saved replies")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Timer(models.Model):
    """Something that a worker is to do later. It is written together with its cause, so none is lost."""

    class Kind(models.TextChoices):
        REMIND = "remind", _("Reminder")
        ESCALATE = "escalate", _("Escalation")
        EXPIRE = "expire", _("Expiry")
        EMBED = "embed"
        AID = "aid"
        TELL_CUSTOMER = "tell_customer"
        CALL_TEAM = "call_team"

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    approval = models.ForeignKey(Approval, models.CASCADE, null=True, related_name="timers")
    kind = models.CharField(max_length=20, choices=Kind)
    data = EncryptedField(default=dict)
    due_at = models.DateTimeField()
    done = models.BooleanField(default=False)
    failures = models.PositiveSmallIntegerField(default=0)
    lease = models.UUIDField(null=True)  # while a task is queued or running
    held_until = models.DateTimeField(null=True)  # by a task, or after a failure

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["due_at"], condition=models.Q(done=False), name="timers_to_fire")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Precedent(models.Model):
    """An approval as a vector: see `chat.desk.precedents`."""

    approval = models.OneToOneField(Approval, models.CASCADE, primary_key=True, related_name="+")
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    flow = models.CharField(max_length=60)
    vector = VectorField(dimensions=DIMENSIONS)

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["flow", "approval"])]

    def __str__(self) -> str:
        return f"precedent {self.pk}"
