"""A person talks to the customer. The assistant is silent meanwhile, and its cases keep their place."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from agent.wording import Reply
from chat.desk import outcomes, roles, spells, words
from chat.desk.models import Handover
from chat.models import WEB, Conversation, Event, Input
from chat.models.secrets import token_hash
from chat.realtime import presence
from chat.runtime import hooks, inbox, transcript
from chat.runtime.transcript import Transcript
from chat.web.attachments import uploads

JOINED = Reply("{name} has joined the conversation.", zh="{name}已加入对话。")
LEFT = Reply(
    "{name} has left. You're talking to the assistant again.", zh="{name}已离开，现在由智能客服为您服务。"
)
NAMELESS = Reply("Someone from our team", zh="客服人员")
UNATTENDED = Reply(
    "Nobody from our team is online right now. They'll answer your message here later. "
    "Meanwhile the assistant can help.",
    zh="现在没有客服人员在线，他们上线后会在这里回复您的留言。这期间由智能客服为您服务。",
)
REQUEUED = Reply(
    "{name} has left. Someone else from our team will answer you here. Meanwhile the assistant can help.",
    zh="{name}已离开，其他客服人员会在这里回复您。这期间由智能客服为您服务。",
)
RESENDS_KNOWN = 200  # an operator's latest messages
PATIENCE = timedelta(minutes=3)


def assign(conversation_id: UUID, operator: User | None) -> None:
    """The customer is not told, and the assistant goes on as it was."""
    with transcript.writing(conversation_id) as written:
        written.conversation.operator = operator


def take_over(conversation_id: UUID, operator: User) -> None:
    with transcript.writing(conversation_id) as written:
        if not written.conversation.taken_over or written.conversation.operator_id != operator.pk:
            join(written, operator)


def reply(
    conversation_id: UUID, operator: User, text: str, client_id: str = "", files: Sequence[UUID] = ()
) -> Event:
    """Whoever writes to the customer has stepped in. A resend with the same `client_id` changes nothing."""
    with transcript.writing(conversation_id) as written:
        if earlier := sent_before(written, client_id):
            return earlier
        if not written.conversation.taken_over:
            join(written, operator)
        written.conversation.wants_person_since = written.conversation.snoozed_until = None
        spells.note_answer(written.conversation)
        data: dict[str, Any] = {"name": operator.first_name, "sent_as": client_id}
        if files:
            data["files"] = uploads.attach(conversation_id, list(files))
        event = written.add(author="operator", text=text, data=data, question=inbox.NO_QUESTION)
        outcomes.send_unless_seen(written)
        return event


def sent_before(written: Transcript, client_id: str) -> Event | None:
    latest = written.conversation.events.filter(author="operator").order_by("-seq")[:RESENDS_KNOWN]
    return next((event for event in latest if client_id and event.data.get("sent_as") == client_id), None)


def add_note(conversation_id: UUID, operator: User, text: str, client_id: str = "") -> None:
    sent_as = client_id and token_hash(client_id)
    with transcript.writing(conversation_id) as written:
        notes = written.conversation.notes
        if not (sent_as and notes.filter(sent_as=sent_as).exists()):
            notes.create(author=operator, text=text, sent_as=sent_as)
            words.add(conversation_id, [text], timezone.now())


def keep_for_the_person(written: Transcript, message: inbox.Message, **kwargs: Any) -> bool:
    """Whether the message that is arriving is for a person. The customer then waits for their answer."""
    conversation = written.conversation
    if is_theirs := conversation.taken_over and not message.values:
        conversation.wants_person_since = conversation.wants_person_since or timezone.now()
    return is_theirs


def hand_back(conversation_id: UUID) -> None:
    """The team is done with it, whether or not anyone had stepped in."""
    with transcript.writing(conversation_id) as written:
        written.conversation.operator = None
        finish(written)


def finish(written: Transcript, *, is_resolved: bool = False) -> None:
    """Once it is resolved, a question that the assistant had open is not asked again."""
    conversation = written.conversation
    conversation.wants_person_since = conversation.snoozed_until = None
    Handover.objects.filter(conversation=conversation).delete()
    spells.end(conversation)
    if conversation.taken_over:
        _leave(written, LEFT)
        # Messages that were kept for a graph are released by that turn.
        if not is_resolved or conversation.inputs.filter(state=Input.State.HELD).exists():
            inbox.resume(written)


def waiting() -> QuerySet[Conversation]:
    return Conversation.objects.filter(wants_person_since__isnull=False, snoozed_until=None)


def end_unattended(**kwargs: Any) -> None:
    """So that nobody writes into silence after the team has gone home."""
    if presence.team_is_online():
        return
    silent = waiting().filter(taken_over=True, channel=WEB, updated_at__lt=Now() - PATIENCE)
    for key, seq in silent.values_list("pk", "last_seq")[:20]:
        with transcript.writing(key) as written:
            if written.conversation.last_seq == seq:
                _requeue(written, UNATTENDED)


def release(operator: User) -> None:
    """Takes an operator's conversations from them. Those that they had taken over go back to Waiting."""
    presence.leave(operator)
    for key in Conversation.objects.filter(operator=operator).values_list("pk", flat=True):
        with transcript.writing(key) as written:
            if written.conversation.operator_id == operator.pk:
                written.conversation.operator = None
                if written.conversation.taken_over:
                    _requeue(written, REQUEUED)


def release_former_operators(**kwargs: Any) -> None:
    """Of all who may not reply any more, whether by their account or by their role."""
    for operator in User.objects.exclude(pk__in=roles.holders_of("chat.reply_conversation")):
        release(operator)


def operator_saved(created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and update_fields != {"last_login"}:
        transaction.on_commit(release_former_operators)  # the admin saves their roles after them


def operator_deleted(instance: User, **kwargs: Any) -> None:
    release(instance)


def join(written: Transcript, operator: User) -> None:
    conversation = written.conversation
    conversation.taken_over = conversation.had_person = True
    conversation.operator, conversation.closed, conversation.snoozed_until = operator, False, None
    spells.begin(conversation, "stepped_in")
    _announce(written, JOINED, operator.first_name)


def _requeue(written: Transcript, notice: Reply) -> None:
    conversation = written.conversation
    conversation.wants_person_since = conversation.wants_person_since or timezone.now()
    _leave(written, notice)
    inbox.resume(written)
    hooks.person_wanted.send(Conversation, conversation=conversation)


def _leave(written: Transcript, notice: Reply) -> None:
    notices = written.conversation.events.filter(type="notice").order_by("-seq")[:20]
    name = next((event.data["name"] for event in notices if event.data.get("with_person")), "")
    written.conversation.taken_over = False
    _announce(written, notice, name)


@transcript.owners_wording()
def _announce(written: Transcript, notice: Reply, name: str) -> None:
    written.add(
        type="notice",
        text=notice(name=name or NAMELESS())[written.language],
        data={"with_person": written.conversation.taken_over, "name": name},
        question=inbox.NO_QUESTION,
    )
