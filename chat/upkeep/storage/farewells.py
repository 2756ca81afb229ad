"""Telling the customer of an erasure: in each open chat, and by email when it cancels a request of theirs."""

from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage

from agent.wording import Reply
from chat.desk.letters import can_be_sent
from chat.models import Case, Conversation
from chat.runtime import transcript

CLOSED = Reply(
    "This conversation has been erased at a customer's request, and is closed.",
    zh="应客户要求，这段对话已删除并结束。",
)
CANCELLED = Reply(
    "Your open request “{title}” was cancelled with it. If you still need it, please contact us again.",
    zh="您尚未完成的“{title}”申请已随之取消。如仍需办理，请重新联系我们。",
)
SUBJECT = Reply("{shop}: your request was cancelled", zh="{shop}：您的申请已取消")


class Letter(NamedTuple):
    to: str
    subject: str
    body: str


def say(conversation: Conversation, cancelled: list[Case]) -> list[Letter]:
    """The letters are for after the commit. They cannot be queued, since that would store the address."""
    with transcript.writing(conversation.pk) as written, transcript.owners_wording():
        closed, subject = CLOSED()[written.language], SUBJECT(shop=settings.STILLHERE_SHOP_NAME)
        lines = {case: CANCELLED(title=case.details["title"])[written.language] for case in cancelled}
        written.add(type="notice", text=" ".join([closed, *lines.values()]), data={"erased": True})
    return [
        Letter(case.details["email"], subject[written.language], f"{closed}\n\n{line}")
        for case, line in lines.items()
        if case.details.get("email") and can_be_sent()
    ]


def send(letters: list[Letter]) -> list[str]:
    """What went wrong."""
    try:
        for to, subject, body in dict.fromkeys(letters):
            EmailMessage(subject, body, to=[to], headers={"Auto-Submitted": "auto-generated"}).send()
    except (OSError, ValueError) as error:
        # Not its own words, which may hold the address.
        return [f"The customer was not emailed about the cancelled cases: {type(error).__name__}."]
    return []
