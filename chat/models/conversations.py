from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.encryption import EncryptedField

WEB = "web"


class Conversation(models.Model):
    """One customer's conversation. Its row is locked by whoever adds an event."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    # Who may read it: the browser session that this names, and whoever holds the token.
    visitor = models.CharField(max_length=32, blank=True, db_index=True)
    token_hash = models.CharField(max_length=64)
    identity = EncryptedField(default=dict)  # "email" and "name", as the host site signed them
    memory = models.CharField(max_length=64, db_index=True)  # whose long-term memory it shares
    language = models.CharField(_("language"), max_length=2, blank=True)
    title = EncryptedField(_("first message"), default=str)
    last_seq = models.PositiveIntegerField(default=0)
    seen_seq = models.PositiveIntegerField(default=0)  # see `chat.runtime.transcript.note_seen`
    minute_began = models.DateTimeField(default=timezone.now)
    messages_this_minute = models.PositiveIntegerField(default=0)
    address = models.CharField(max_length=32, db_default="", default="")  # a digest; see `chat.web.limits`
    erased = models.BooleanField(db_default=False, default=False)  # it stays for the ledger to point at
    # Until one of the team has answered them, even if that one has already taken over.
    wants_person_since = models.DateTimeField(_("wants a person since"), null=True, blank=True)
    operator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("assigned to")
    )
    taken_over = models.BooleanField(_("with a person"), default=False)  # the assistant is silent
    snoozed_until = models.DateTimeField(null=True)
    closed = models.BooleanField(db_default=False, default=False)  # by the team: see `chat.desk.states`
    tags = ArrayField(models.CharField(max_length=30), db_default=[], default=list)
    channel = models.CharField(max_length=20, db_default=WEB, default=WEB)  # on which the customer last wrote
    indexed_seq = models.PositiveIntegerField(db_default=0, default=0)  # see `chat.desk.words`
    trial = models.BooleanField(db_default=False, default=False)  # the owner's, with no effect
    had_person = models.BooleanField(default=False)  # one was asked for, stepped in or had to approve
    resolved = models.BooleanField(db_default=False, default=False)  # see `reports.resolution`
    staff = models.BooleanField(db_default=False, default=False)  # an operator's own, with the analyst
    archive = models.CharField(
        max_length=100, db_default="", default=""
    )  # see `chat.upkeep.storage.archives`
    created_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)
    updated_at = models.DateTimeField(_("last activity"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("conversation"), _("conversations")
        default_permissions = ["view"]
        permissions = [("reply_conversation", "Can reply to a customer")]
        indexes = [
            models.Index(
                fields=["wants_person_since"],
                condition=models.Q(wants_person_since__isnull=False),
                name="wants_person",
            ),
            models.Index(fields=["updated_at"], condition=models.Q(taken_over=True), name="taken_over"),
            models.Index(
                fields=["snoozed_until"], condition=models.Q(snoozed_until__isnull=False), name="snoozed"
            ),
            models.Index(
                fields=["updated_at"],
                condition=models.Q(indexed_seq__lt=models.F("last_seq")),
                name="to_index",
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)[:8]

    @property
    def with_team(self) -> bool:
        """The customer waits for a person, or talks to one."""
        return self.taken_over or self.wants_person_since is not None

    @property
    def began_elsewhere(self) -> bool:
        """On another channel than the web, so it is its contact's alone."""
        return not (self.token_hash or self.erased)


class Contact(models.Model):
    """Where else the customer can be reached: an email that they typed, or the one that they write from."""

    conversation = models.OneToOneField(
        Conversation, models.CASCADE, primary_key=True, related_name="contact"
    )
    address = EncryptedField()
    digest = models.CharField(max_length=32, db_index=True)  # of the address
    proved = models.BooleanField(default=False)  # they have sent back a secret that went there
    code = EncryptedField(default=str)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"contact {self.pk}"


class Event(models.Model):
    """One entry of the transcript. It is written by `chat.runtime.transcript` alone, and never changed."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=20, default="message")
    author = models.CharField(max_length=20, default="assistant")
    text = EncryptedField(default=str)
    data = EncryptedField(default=dict)
    question = models.CharField(max_length=64, blank=True)  # the id of the question that it asks
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["conversation", "seq"], name="one_event_per_seq")]
        indexes = [
            models.Index(fields=["conversation", "seq"], condition=~models.Q(question=""), name="asked")
        ]

    def __str__(self) -> str:
        return f"{self.conversation_id}/{self.seq}"

    def as_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in ("seq", "type", "author", "text", "data")}
        return {**fields, "at": self.at.isoformat()}


class Input(models.Model):
    """The inbox: everything that is to move a conversation, from the moment it is accepted."""

    class State(models.TextChoices):
        PENDING = "pending", _("Pending")
        HELD = "held", _("Kept until the agent goes on")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="inputs", db_index=False)
    key = models.CharField(max_length=120)  # a second input with this key is the same input
    kind = models.CharField(_("kind"), max_length=10)
    payload = EncryptedField()  # the rest of an `agent.inputs.Input`
    seq = models.PositiveIntegerField(null=True)  # of a customer's message in the transcript
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.PENDING)
    due_at = models.DateTimeField(_("due"), db_default=Now())
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    done_at = models.DateTimeField(_("done"), null=True)
    missed = models.BooleanField(_("not understood"), default=False)
    input_tokens = models.PositiveIntegerField(_("tokens in"), default=0)
    output_tokens = models.PositiveIntegerField(_("tokens out"), default=0)
    model_failure = models.CharField(_("why the model was not used"), max_length=200, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("turn"), _("turns")
        default_permissions = ["view"]
        constraints = [models.UniqueConstraint(fields=["conversation", "key"], name="one_input_per_key")]
        indexes = [
            models.Index(fields=["conversation", "id"], condition=models.Q(state="pending"), name="inbox"),
            models.Index(fields=["due_at"], condition=models.Q(missed=True), name="missed"),
            models.Index(
                fields=["done_at"],
                include=["input_tokens", "output_tokens"],
                condition=models.Q(input_tokens__gt=0),
                name="used_the_model",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
