"""How long the team takes, and why it was needed. Each function runs under the conversation's row lock."""

from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.desk.models import Spell
from chat.models import Conversation
from chat.runtime.transcript import Transcript

if TYPE_CHECKING:
    from agent.turn import Turn

REASONS = {
    "asked": _("Asked for a person"),
    "not_understood": _("Was not understood"),
    "danger": _("Danger or injury"),
    "dispute": _("Legal threat, chargeback or fraud"),
    "agent": _("The assistant could not do it"),
    "failure": _("Something failed"),
    "stepped_in": _("An operator stepped in"),
    "reopened": _("Wrote again"),
    "draft": _("A draft to send"),
    "mail": _("A mail that needed a person"),
    "": _("Not recorded"),
}


def current(conversation: Conversation) -> QuerySet[Spell]:
    return Spell.objects.filter(conversation=conversation, ended_at=None)


def begin(conversation: Conversation, why: str = "", **kwargs: Any) -> None:
    if not (conversation.staff or current(conversation).exists()):
        Spell.objects.create(conversation=conversation, why=why)


def note_turn(written: Transcript, turn: "Turn", **kwargs: Any) -> None:
    if turn.handover:
        flows = (report.case.flow.name for report in turn.cases if report.passed_to == "team")
        begin(written.conversation, why := turn.handover.get("why") or next(flows, "agent"))
        if turn.handover["urgent"]:
            current(written.conversation).update(why=why)


def note_answer(conversation: Conversation) -> None:
    current(conversation).filter(answered_at=None).update(answered_at=timezone.now())


def end(conversation: Conversation) -> None:
    current(conversation).update(ended_at=timezone.now())
