"""Waiting, open, snoozed or resolved. It follows from other columns, so it cannot drift."""

from datetime import UTC, datetime
from typing import Any, Literal
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _

from chat.desk import spells, takeover
from chat.desk.models import Handover
from chat.models import Approval, Conversation
from chat.runtime import publication, transcript
from chat.runtime.inbox import Message
from chat.runtime.transcript import Transcript

Status = Literal["waiting", "open", "snoozed", "resolved"]

MAX_TAGS, MAX_TAG = 20, 30
UNTIL_THEY_WRITE = datetime(3000, 1, 1, tzinfo=UTC)

URGENT = Exists(Handover.objects.filter(conversation=OuterRef("pk"), urgent=True))
_awake, _called = Q(snoozed_until=None), Q(wants_person_since__isnull=False)
_approving = Exists(Approval.objects.filter(conversation=OuterRef("pk"), status=Approval.Status.PENDING))
_in_hand = Q(closed=False) & (Q(taken_over=True) | Q(operator__isnull=False) | Q(_approving))
STATES: dict[str, Q] = {
    "waiting": _awake & _called,
    "open": _awake & ~_called & _in_hand,
    "snoozed": ~_awake,
    "resolved": _awake & ~_called & ~_in_hand,  # or it never needed the team
}
ACTIVE = _awake & (_called | _in_hand)


class BadChange(Exception):
    pass


def inbox(which: Q) -> QuerySet[Conversation]:
    """Those who wait come first: the urgent ones, then the longest wait. The rest follow, latest first."""
    return Conversation.objects.filter(which, last_seq__gt=0, staff=False).order_by(
        Case(When(STATES["waiting"] & URGENT, then=0), default=1),
        Case(When(STATES["waiting"], then=F("wants_person_since"))).asc(nulls_last=True),
        "-updated_at",
    )


def with_status(conversations: QuerySet[Conversation]) -> QuerySet[Any]:
    status = Case(*(When(which, then=Value(name)) for name, which in STATES.items()))
    return conversations.annotate(status=status, urgent=URGENT)


def set_status(conversation_id: UUID, operator: User, status: Status, until: datetime | None = None) -> None:
    if until and (status != "snoozed" or until <= timezone.now()):
        raise BadChange(_("Only a snooze can have a time, and it must be in the future."))
    with transcript.writing(conversation_id) as written:
        conversation = written.conversation
        if status == "resolved":
            takeover.finish(written, is_resolved=True)
        elif status == "waiting":
            _call(written, "stepped_in")
        elif status == "open":
            if conversation.wants_person_since and not conversation.taken_over:
                takeover.join(written, operator)
            conversation.operator_id = conversation.operator_id or operator.pk
            conversation.wants_person_since = None
            spells.begin(conversation, "stepped_in")
        conversation.closed = status == "resolved"
        conversation.snoozed_until = (until or UNTIL_THEY_WRITE) if status == "snoozed" else None


def set_tags(conversation_id: UUID, tags: list[str]) -> None:
    tidy = sorted({" ".join(tag.lower().lstrip(" #").split()) for tag in tags} - {""})
    if len(tidy) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in tidy):
        raise BadChange(
            _("Up to %(count)d tags of %(length)d characters.") % {"count": MAX_TAGS, "length": MAX_TAG}
        )
    with transcript.writing(conversation_id) as written:
        written.conversation.tags = tidy


def reopen(written: Transcript, message: Message, **kwargs: Any) -> None:
    """The assistant still answers, unless a person has taken over."""
    if written.conversation.closed or written.conversation.snoozed_until:
        _call(written, "reopened")


def wake_snoozed(**kwargs: Any) -> None:
    for key, until in Conversation.objects.filter(snoozed_until__lte=Now()).values_list(
        "pk", "snoozed_until"
    )[:20]:
        with transcript.writing(key) as written:
            if written.conversation.snoozed_until == until:
                _call(written, "stepped_in")


def _call(written: Transcript, why: str) -> None:
    conversation = written.conversation
    conversation.closed, conversation.snoozed_until = False, None
    publication.call_person(written, why)
    conversation.wants_person_since = conversation.wants_person_since or timezone.now()
