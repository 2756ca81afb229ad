"""The one door for events. The conversation's row lock gives them one order and no gaps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from agent.wording import Language
from chat import news
from chat.models import Conversation, Event
from chat.storage import archives

PAGE = 200


@dataclass
class Transcript:
    conversation: Conversation
    added: list[Event] = field(default_factory=list)

    @property
    def language(self) -> Language:
        return "zh" if self.conversation.language == "zh" else "en"

    def add(self, **fields: Any) -> Event:
        self.conversation.last_seq += 1
        self.added.append(Event(conversation=self.conversation, seq=self.conversation.last_seq, **fields))
        return self.added[-1]


@contextmanager
def writing(conversation_id: UUID) -> Iterator[Transcript]:
    """A transaction in which to add events and change the conversation. Sockets hear of it after commit."""
    with transaction.atomic():
        conversation = Conversation.objects.select_for_update(no_key=True).get(pk=conversation_id)
        if conversation.archive:
            archives.reopen(conversation_id)
            conversation.archive = ""
        transcript = Transcript(conversation)
        yield transcript
        if transcript.added:
            Event.objects.bulk_create(transcript.added)
            conversation.updated_at = timezone.now()
        conversation.save(force_update=True)
        transaction.on_commit(lambda: news.announce(conversation_id))


def events_after(conversation_id: UUID, seq: int) -> tuple[list[dict[str, Any]], bool]:
    """A page of them, and whether there are more."""
    events = list(Event.objects.filter(conversation=conversation_id, seq__gt=seq).order_by("seq")[: PAGE + 1])
    archived = Conversation.objects.filter(pk=conversation_id, last_seq__gt=seq).exclude(archive="")
    if not events and archived.exists():
        archives.reopen(conversation_id)
        return events_after(conversation_id, seq)
    return [event.as_json() for event in events[:PAGE]], len(events) > PAGE


def note_seen(conversation_id: UUID, events: list[dict[str, Any]]) -> None:
    """These went to the customer. It is noted only for what would otherwise be emailed, to spare writes."""
    if any(event["author"] == "operator" or event["data"].get("waited") for event in events):
        seq = events[-1]["seq"]
        Conversation.objects.filter(pk=conversation_id, seen_seq__lt=seq).update(seen_seq=seq)
