"""Accepting inputs. Each is committed before anyone is told, and only then is a worker woken."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now

from chat.models import WEB, Case, Input, sql
from chat.models.secrets import token_hash
from chat.runtime import hooks, queue, transcript
from chat.runtime.transcript import Transcript

TITLE_LENGTH = 80
# The `question` of an event after which a "yes" is not for any question that was asked before.
NO_QUESTION = "none"

INPUT_COLUMNS = [name for name in sql.fields(Input) if name not in ("id", "due_at")]
# Which question a message answers is settled now, so that one which is asked later cannot take it.
SO_FAR = """SELECT
    (SELECT seq FROM chat_input WHERE conversation_id = %(id)s AND key = %(key)s),
    (SELECT question FROM chat_event WHERE conversation_id = %(id)s AND seq <= %(seen)s AND question <> ''
     ORDER BY seq DESC LIMIT 1),
    (SELECT count(*) FROM chat_input
     WHERE conversation_id = %(id)s AND state = 'pending' AND due_at <= statement_timestamp())
"""


@dataclass
class Message:
    """A customer's message on its way in."""

    client_id: str
    text: str
    reply_to: int | None = None  # the `seq` of the last event that they had seen
    files: list[UUID] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)  # typed into a form
    address: str = ""  # the network address that it came from
    channel: str = WEB
    shown: dict[str, Any] = field(default_factory=dict)  # more for its event's data
    told: dict[str, Any] = field(default_factory=dict)  # more for the agent
    is_kept: bool = False  # from the assistant
    # The rest is filled in as it arrives.
    answers: str | None = None  # the id of a question
    ahead: int = 0  # this conversation's inputs that are not answered yet
    attached: list[dict[str, Any]] = field(default_factory=list)  # its files, as the transcript shows them

    @property
    def in_words(self) -> str:
        return " ".join([self.text, *(f"[{file['name']}]" for file in self.attached)]).strip()


def accept_message(conversation_id: UUID, message: Message) -> int:
    """Commits it as an event and an input. Returns its `seq`, which is the same for a resend."""
    key = f"message:{token_hash(message.client_id)}"
    with transcript.writing(conversation_id) as written:
        conversation = written.conversation
        seen = conversation.last_seq if message.reply_to is None else message.reply_to
        which = {"id": conversation_id, "key": key, "seen": seen}
        [(earlier, message.answers, message.ahead)] = sql.run(SO_FAR, which)
        if earlier:
            return int(earlier)
        event = written.add(
            type="entry" if message.values else "message", author="customer", text=message.text
        )
        conversation.channel = message.channel
        # Who it is for is settled now too: a "yes" to an operator must not reach a case after the hand-back.
        verdicts = hooks.message_arriving.send(Input, written=written, message=message, seq=event.seq)
        kept = message.is_kept or any(kept for _, kept in verdicts)
        payload: dict[str, Any] = {"text": message.text, "answers": message.answers, **message.told}
        event.data = {"client_id": message.client_id, **message.shown}
        if message.attached:
            event.data["files"] = message.attached
            payload["files"] = [{"id": file["id"], "name": file["name"]} for file in message.attached]
        if message.values:
            event.data["values"] = payload["values"] = message.values
        conversation.title = conversation.title or message.in_words[:TITLE_LENGTH]
        state = Input.State.DONE if kept else Input.State.PENDING
        row = Input(
            conversation=conversation, key=key, kind="message", payload=payload, seq=event.seq, state=state
        )
        sql.insert([row], INPUT_COLUMNS)
        # Behind another input it needs no task of its own, so a busy customer has one place in the queue.
        if not (kept or message.ahead):
            queue.wake_after_commit(conversation_id)
    return event.seq


def resume(written: Transcript) -> None:
    """A person has been talking to the customer, so the assistant is to ask its open question again."""
    conversation = written.conversation
    conversation.inputs.create(key=f"resume:{conversation.last_seq}", kind="resume", payload={})
    queue.wake_after_commit(conversation.pk)


def accept_for_case(case: Case, key: str, kind: str, *, delay: float = 0, **payload: Any) -> None:
    """A decision, a signal, a timer or a retry. A second one with the same key changes nothing."""
    with transcript.writing(case.conversation_id) as written:
        due_at = Now() + timedelta(seconds=delay)
        defaults = {"kind": kind, "payload": {"case": case.ref, **payload}, "due_at": due_at}
        written.conversation.inputs.get_or_create(key=key, defaults=defaults)
        if not delay:
            queue.wake_after_commit(case.conversation_id)


def retry(case: Case) -> None:
    """An operator's second try at a failed case."""
    with transcript.writing(case.conversation_id) as written:
        for given_up in written.conversation.inputs.filter(state=Input.State.FAILED).exclude(kind="message"):
            if given_up.payload.get("case") == case.ref:
                Input.objects.filter(pk=given_up.pk).update(state=Input.State.PENDING, attempts=0)
        accept_for_case(case, f"retry:{case.id}:{case.updated_at.timestamp()}", "retry", failures=0)


def pending() -> QuerySet[Input]:
    return Input.objects.filter(state=Input.State.PENDING)


def due(within: float = 0) -> QuerySet[Input]:
    return pending().filter(due_at__lte=Now() + timedelta(seconds=within))
