"""An operator asks the customer something before deciding, and the answer comes back to that approval."""

from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from agent.wording import Reply
from chat.desk import outcomes
from chat.models import Approval, Enquiry
from chat.runtime import hooks, inbox, transcript
from chat.runtime.transcript import Transcript, owners_wording

PASSED_ON = Reply("Thank you. I've passed that to our team.", zh="谢谢，我已转告客服人员。")


def ask(approval: Approval, operator: User, text: str) -> Enquiry | None:
    """None if the approval no longer waits."""
    with transcript.writing(approval.conversation_id) as written:
        if not Approval.objects.filter(pk=approval.pk, status=Approval.Status.PENDING).exists():
            return None
        enquiry = approval.enquiries.create(conversation=written.conversation, asked_by=operator, text=text)
        question = {"id": str(enquiry), "case": str(approval.case_id), "name": "enquiry", "kind": "value"}
        data = {"name": operator.first_name, "question": question}
        written.add(author="operator", text=text, data=data, question=str(enquiry))
        outcomes.send_unless_seen(written, approval.case_id)
    return enquiry


def keep_for_the_team(written: Transcript, message: inbox.Message, **kwargs: Any) -> bool:
    """Whether this message is for a person, and so not for the assistant."""
    if message.values:
        return False
    answered = _take_answer(written, message.answers, message.in_words)
    if answered and not written.conversation.taken_over:
        with owners_wording():
            written.add(text=PASSED_ON()[written.language], question=inbox.NO_QUESTION)
        inbox.resume(written)
    return answered or written.conversation.taken_over


def _take_answer(written: Transcript, question: str | None, text: str) -> bool:
    """False if `question` is not an operator's, or no longer needs an answer."""
    kind, _, number = (question or "").partition(":")
    if kind != "enquiry":
        return False
    still_open = written.conversation.enquiries.filter(approval__status=Approval.Status.PENDING)
    if (enquiry := still_open.filter(pk=int(number)).first()) is None:
        return False
    enquiry.answer, enquiry.answered_at = f"{enquiry.answer}\n{text}".strip(), timezone.now()
    enquiry.save()
    hooks.enquiry_answered.send(Enquiry, enquiry=enquiry)
    return True
