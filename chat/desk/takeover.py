"""A person talks to the customer. The assistant is silent meanwhile, and its cases keep their place."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Now

from agent.wording import Reply
from chat.desk import outcomes
from chat.models import Conversation, Event
from chat.realtime import presence
from chat.runtime import hooks, inbox, transcript
from chat.runtime.transcript import Transcript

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
PATIENCE = timedelta(minutes=3)


def assign(conversation_id: UUID, operator: User | None) -> None:
    """The customer is not told, and the assistant goes on as it was."""
    with transcript.writing(conversation_id) as written:
        written.conversation.operator = operator


def take_over(conversation_id: UUID, operator: User) -> None:
    with transcript.writing(conversation_id) as written:
        if not written.conversation.taken_over or written.conversation.operator_id != operator.pk:
            _join(written, operator)


def reply(conversation_id: UUID, operator: User, text: str, client_id: str = "") -> Event:
    """Whoever writes to the customer has stepped in. A resend with the same `client_id` changes nothing."""
    with transcript.writing(conversation_id) as written:
        for earlier in written.conversation.events.filter(author="operator").order_by("-seq")[:20]:
            if client_id and earlier.data.get("sent_as") == client_id:
                return earlier
        if not written.conversation.taken_over:
            _join(written, operator)
        event = written.add(
            author="operator", text=text, data={"name": operator.first_name, "sent_as": client_id}
        )
        outcomes.send_unless_seen(written)
        return event


def hand_back(conversation_id: UUID) -> None:
    """The team is done with it, whether or not anyone had stepped in."""
    with transcript.writing(conversation_id) as written:
        conversation = written.conversation
        conversation.operator = conversation.wants_person_since = None
        if conversation.taken_over:
            joined = conversation.events.filter(type="notice").order_by("-seq")[:20]
            _leave(written, LEFT, next((e.data["name"] for e in joined if e.data.get("with_person")), ""))


def unanswered() -> QuerySet[Conversation]:
    """With a person, and the last word is the customer's."""
    last = Event.objects.filter(conversation=OuterRef("pk"), seq=OuterRef("last_seq"), author="customer")
    return Conversation.objects.filter(Exists(last), taken_over=True)


def end_unattended(**kwargs: Any) -> None:
    """So that nobody writes into silence after the team has gone home."""
    if presence.team_is_online():
        return
    for key, seq in unanswered().filter(updated_at__lt=Now() - PATIENCE).values_list("pk", "last_seq")[:20]:
        with transcript.writing(key) as written:
            if written.conversation.last_seq == seq:
                written.conversation.wants_person_since = written.conversation.updated_at
                _leave(written, UNATTENDED, "")
                hooks.person_wanted.send(Conversation, conversation=written.conversation)


def _join(written: Transcript, operator: User) -> None:
    conversation = written.conversation
    conversation.taken_over = conversation.had_person = True
    conversation.operator, conversation.wants_person_since = operator, None
    _announce(written, JOINED, operator.first_name)


def _leave(written: Transcript, notice: Reply, name: str) -> None:
    written.conversation.taken_over = False
    _announce(written, notice, name)
    inbox.resume(written)


@transcript.owners_wording()
def _announce(written: Transcript, notice: Reply, name: str) -> None:
    written.add(
        type="notice",
        text=notice(name=name or NAMELESS())[written.language],
        data={"with_person": written.conversation.taken_over, "name": name},
        question=inbox.NO_QUESTION,
    )
