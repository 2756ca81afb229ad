"""Accepting inputs. Each is committed before anyone is told, and only then is a worker woken."""

from datetime import timedelta
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from pydantic import BaseModel, BeforeValidator, Field, ValidationInfo, field_validator

from agent.text import clean
from chat.console.reports import lessons
from chat.desk import enquiries
from chat.models import Case, Input, sql
from chat.models.secrets import token_hash
from chat.runtime import transcript
from chat.runtime.tasks import wake
from chat.runtime.transcript import Transcript
from chat.web import limits
from chat.web.attachments import uploads

TITLE_LENGTH = 80
MAX_SEQ = 2**31 - 1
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

CleanText = Annotated[str, BeforeValidator(lambda value: clean(value) if isinstance(value, str) else value)]
FieldName = Annotated[str, Field(pattern=r"^\w{1,60}$")]
Entered = Annotated[CleanText, Field(min_length=1, max_length=limits.MAX_ENTRY)]


class NewMessage(BaseModel):
    client_id: CleanText = Field(min_length=1, max_length=limits.MAX_CLIENT_ID)
    files: list[UUID] = Field([], max_length=limits.MAX_FILES, description="The ids of uploaded files")
    values: dict[FieldName, Entered] = Field(
        {}, max_length=limits.MAX_FIELDS, description="Typed into a form, and sent in place of a text"
    )
    text: CleanText = Field("", validate_default=True, description="It may be empty when there are files")
    reply_to: int | None = Field(None, ge=0, le=MAX_SEQ)

    @field_validator("text")
    @classmethod
    def is_sayable(cls, text: str, given: ValidationInfo) -> str:
        if len(text) > limits.MAX_TEXT:
            raise ValueError(f"is too long: the limit is {limits.MAX_TEXT:,} characters")
        if given.data.get("values") and (text or given.data.get("files")):
            raise ValueError("and files cannot go with values")
        if not text.strip() and given.data.get("files") == [] and given.data.get("values") == {}:
            raise ValueError("is empty")
        return text


def accept_message(conversation_id: UUID, message: NewMessage) -> int:
    """Its `seq`, which is the same for a resend."""
    key = f"message:{token_hash(message.client_id)}"
    with transcript.writing(conversation_id) as written:
        conversation = written.conversation
        seen = conversation.last_seq if message.reply_to is None else message.reply_to
        [(earlier, question, waiting)] = sql.run(SO_FAR, {"id": conversation_id, "key": key, "seen": seen})
        if earlier:
            return int(earlier)
        limits.count_message(conversation)
        limits.check_room(waiting)
        payload: dict[str, Any] = {"text": message.text, "answers": question}
        data: dict[str, Any] = {"client_id": message.client_id}
        if files := uploads.attach(conversation_id, message.files):
            data["files"] = files
            payload["files"] = [{"id": file["id"], "name": file["name"]} for file in files]
        if message.values:
            data["values"] = payload["values"] = message.values
        kind = "entry" if message.values else "message"
        event = written.add(type=kind, author="customer", text=message.text, data=data)
        conversation.title = conversation.title or _in_words(payload)[:TITLE_LENGTH]
        state = Input.State.DONE if _is_for_a_person(written, payload) else Input.State.PENDING
        row = Input(
            conversation=conversation, key=key, kind="message", payload=payload, seq=event.seq, state=state
        )
        sql.insert([row], INPUT_COLUMNS)
        # Behind another input it needs no task of its own, so a busy customer has one place in the queue.
        if state == Input.State.PENDING and not waiting:
            transaction.on_commit(lambda: wake(conversation_id))
    return event.seq


def _is_for_a_person(written: Transcript, message: dict[str, Any]) -> bool:
    """Settled now too: a "yes" to an operator must not reach a case after the hand-back."""
    if "values" in message:
        return False
    answered = enquiries.take_answer(written, message["answers"], _in_words(message))
    if answered and not written.conversation.taken_over:
        lessons.refresh()
        written.add(text=enquiries.PASSED_ON()[written.language], question=NO_QUESTION)
        resume(written)
    return answered or written.conversation.taken_over


def _in_words(message: dict[str, Any]) -> str:
    return " ".join([message["text"], *(f"[{file['name']}]" for file in message.get("files", []))]).strip()


def resume(written: Transcript) -> None:
    conversation = written.conversation
    conversation.inputs.create(key=f"resume:{conversation.last_seq}", kind="resume", payload={})
    transaction.on_commit(lambda: wake(conversation.pk))


def accept_for_case(case: Case, key: str, kind: str, *, delay: float = 0, **payload: Any) -> None:
    """A decision, a signal, a timer or a retry. A second one with the same key changes nothing."""
    with transcript.writing(case.conversation_id) as written:
        due_at = Now() + timedelta(seconds=delay)
        defaults = {"kind": kind, "payload": {"case": case.ref, **payload}, "due_at": due_at}
        written.conversation.inputs.get_or_create(key=key, defaults=defaults)
        if not delay:
            transaction.on_commit(lambda: wake(case.conversation_id))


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
