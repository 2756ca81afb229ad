"""A person talks to the customer. The assistant is silent meanwhile, and its cases keep their place."""

from uuid import UUID

from django.contrib.auth.models import User

from agent.wording import Reply
from chat import inbox, transcript
from chat.models import Event
from chat.transcript import Transcript

JOINED = Reply("{name} has joined the conversation.", zh="{name}已加入对话。")
LEFT = Reply(
    "{name} has left. You're talking to the assistant again.", zh="{name}已离开，现在由智能客服为您服务。"
)
NAMELESS = Reply("Someone from our team", zh="客服人员")


def take_over(conversation_id: UUID, operator: User) -> None:
    with transcript.writing(conversation_id) as written:
        _join(written, operator)


def reply(conversation_id: UUID, operator: User, text: str) -> Event:
    """Whoever writes to the customer has stepped in."""
    with transcript.writing(conversation_id) as written:
        if not written.conversation.taken_over:
            _join(written, operator)
        return written.add(author="operator", text=text, data={"name": operator.first_name})


def hand_back(conversation_id: UUID) -> None:
    with transcript.writing(conversation_id) as written:
        if written.conversation.taken_over:
            written.conversation.taken_over = False
            _announce(written, LEFT, written.conversation.operator)
            inbox.resume(written)


def _join(written: Transcript, operator: User) -> None:
    conversation = written.conversation
    if not conversation.taken_over or conversation.operator_id != operator.pk:
        conversation.taken_over = conversation.had_person = True
        conversation.operator, conversation.wants_person_since = operator, None
        _announce(written, JOINED, operator)


def _announce(written: Transcript, notice: Reply, operator: User | None) -> None:
    name = operator.first_name if operator else ""
    written.add(
        type="notice",
        text=notice(name=name or NAMELESS())[written.language],
        data={"with_person": written.conversation.taken_over, "name": name},
        question=inbox.NO_QUESTION,
    )
