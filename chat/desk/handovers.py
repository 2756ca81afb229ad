"""Keeps what the assistant says of a conversation when it calls a person."""

from typing import TYPE_CHECKING, Any

from chat.desk.models import Handover
from chat.models import Conversation
from chat.runtime import hooks
from chat.runtime.transcript import Transcript

if TYPE_CHECKING:
    from agent.turn import Turn

MAX_REASONS = 5


def note_turn(written: Transcript, turn: "Turn", **kwargs: Any) -> None:
    """A second handover brings the summary up to date. It drops neither urgency nor the first reason."""
    conversation = written.conversation
    if not turn.handover or conversation.staff:
        return
    handover, _ = Handover.objects.get_or_create(conversation=conversation)
    becomes_urgent = turn.handover["urgent"] and not handover.urgent
    reason, *handover.summary = turn.handover["summary"]
    others = [each for each in handover.reasons if each != reason]
    handover.reasons = ([reason, *others] if turn.handover["urgent"] else [*others, reason])[:MAX_REASONS]
    handover.urgent |= becomes_urgent
    handover.save()
    if becomes_urgent and conversation.with_team:  # they were called before, but not in haste
        hooks.person_wanted.send(Conversation, conversation=conversation)


def is_urgent(conversation: Conversation) -> bool:
    return Handover.objects.filter(conversation=conversation, urgent=True).exists()
