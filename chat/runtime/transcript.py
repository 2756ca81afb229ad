"""The one door for events. The conversation's row lock gives them one order and no gaps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from agent.wording import Language, Wordings, reworded
from chat.models import WEB, Conversation, Event, sql
from chat.runtime import hooks

PAGE = 200

LOCK = f"SELECT {sql.columns(Conversation)} FROM chat_conversation WHERE id = %s FOR NO KEY UPDATE"
# A retry that is further off than this does not show as typing.
IS_BUSY = """EXISTS (
    SELECT FROM chat_input WHERE conversation_id = chat_conversation.id
    AND state = 'pending' AND due_at <= statement_timestamp() + interval '4 s'
)"""
EVENT_COLUMNS = [name for name in sql.fields(Event) if name != "id"]


@dataclass
class Transcript:
    """A locked conversation, and the events that are being added to it."""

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
        if not (rows := sql.run(LOCK, [conversation_id])):
            raise Conversation.DoesNotExist
        conversation = sql.load(Conversation, rows[0])
        if conversation.archive:
            reopen(conversation_id)
            conversation.archive = ""
        transcript, before = Transcript(conversation), dict(vars(conversation))
        yield transcript
        if transcript.added:
            if conversation.channel != WEB:
                hooks.events_added.send(Conversation, written=transcript)
            sql.insert(transcript.added, EVENT_COLUMNS)
            conversation.updated_at = timezone.now()
        busy = _save(conversation, before)
        events = [event.as_json() for event in transcript.added]
        change = {
            "conversation_id": conversation_id,
            "events": events,
            "seq": conversation.last_seq,
            "busy": busy,
        }
        transaction.on_commit(lambda: hooks.transcript_changed.send(Conversation, **change))


def _save(conversation: Conversation, before: dict[str, Any]) -> bool:
    """Whether it is busy now."""
    changed = [name for name in sql.fields(Conversation) if getattr(conversation, name) != before[name]]
    changes = ", ".join(f"{name} = %s" for name in changed) or "last_seq = last_seq"
    statement = f"UPDATE chat_conversation SET {changes} WHERE id = %s RETURNING {IS_BUSY}"
    return bool(sql.run(statement, [*sql.stored(conversation, changed), conversation.pk])[0][0])


def reopen(conversation_id: UUID) -> None:
    """Brings its events and checkpoints back, if they have been archived."""
    hooks.archive_wanted.send(Conversation, conversation_id=conversation_id)


def wordings() -> Wordings:
    return hooks.merged(hooks.wording_wanted.send(Event))


@contextmanager
def owners_wording() -> Iterator[None]:
    """For replies that are said outside the agent's turn."""
    with reworded(wordings()):
        yield


def standing(conversations: list[UUID]) -> list[tuple[UUID, int, bool]]:
    """The last `seq` of each, and whether it is busy."""
    return sql.run(
        f"SELECT id, last_seq, {IS_BUSY} FROM chat_conversation WHERE id = ANY(%s)", [conversations]
    )


def events_after(conversation_id: UUID, seq: int) -> tuple[list[dict[str, Any]], bool]:
    """A page of them, and whether there are more."""
    events = list(Event.objects.filter(conversation=conversation_id, seq__gt=seq).order_by("seq")[: PAGE + 1])
    if not events and Conversation.objects.filter(pk=conversation_id, last_seq__gt=seq).exclude(archive=""):
        reopen(conversation_id)
        return events_after(conversation_id, seq)
    return [event.as_json() for event in events[:PAGE]], len(events) > PAGE


def would_be_emailed(events: list[dict[str, Any]]) -> bool:
    return any(event["author"] == "operator" or event["data"].get("waited") for event in events)


def note_seen(conversation_id: UUID, seq: int) -> None:
    Conversation.objects.filter(pk=conversation_id, seen_seq__lt=seq).update(seen_seq=seq)
