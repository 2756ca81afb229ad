from django.conf import settings
from django.contrib.auth.models import Group
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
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


class Spell(models.Model):
    """One stretch in which the team has a conversation. It is impersonal, and the dashboard counts it."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="spells")
    why = models.CharField(max_length=60)  # a key of `spells.REASONS`, or the flow that gave it to the team
    began_at = models.DateTimeField(default=timezone.now, db_index=True)
    answered_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    told = models.BooleanField(default=False)  # the customer, how the answer will reach them

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(
                fields=["conversation"], condition=models.Q(ended_at=None), name="one_spell"
            )
        ]

    def __str__(self) -> str:
        return f"spell {self.pk}"


class Words(models.Model):
    """What a conversation can be found by: see `chat.desk.words`."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True, related_name="+")
    terms = EncryptedField(default=list)  # to hash again under a new key
    hashes = ArrayField(models.BigIntegerField(), default=list)
    key = models.CharField(max_length=8)  # the name of the one that they are under
    at = models.DateTimeField(db_index=True)  # of the latest

    class Meta:
        default_permissions = []
        indexes = [GinIndex(fields=["hashes"], name="words_by_hash")]

    def __str__(self) -> str:
        return f"words {self.pk}"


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
        UNANSWERED = "unanswered"
        SEND_CODE = "send_code"
        DELIVER = "deliver"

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
