"""An operator asks the customer something before deciding, and the answer comes back to that approval.

Which enquiry a message could answer is settled as it arrives. Whether it does is for a worker to read.
"""

from typing import TYPE_CHECKING, Any

from django.contrib.auth.models import User
from django.db.models.functions import Now
from django.utils import timezone

from agent.wording import Reply
from chat.desk import outcomes, spells, takeover
from chat.models import Approval, Conversation, Enquiry, Input
from chat.runtime import hooks, inbox, transcript
from chat.runtime.transcript import Transcript, owners_wording

if TYPE_CHECKING:
    from agent.assistant import Assistant

PASSED_ON = Reply("Thank you. I've passed that to our team.", zh="谢谢，我已转告客服人员。")
ADDED = Reply("I've added that to your answer for our team.", zh="已补充到您给客服人员的回复中。")
ENQUIRY = "enquiry:"  # how the id of such a question begins
MAX_ANSWER = 20_000  # the transcript has the rest


def ask(approval: Approval, operator: User, text: str, client_id: str = "") -> bool:
    """False if the approval no longer waits. A resend with the same `client_id` changes nothing."""
    with transcript.writing(approval.conversation_id) as written:
        conversation = written.conversation
        if takeover.sent_before(written, client_id):
            return True
        if not Approval.objects.filter(pk=approval.pk, status=Approval.Status.PENDING).exists():
            return False
        enquiry = approval.enquiries.create(conversation=conversation, asked_by=operator, text=text)
        question = {"id": str(enquiry), "case": str(approval.case_id), "name": "enquiry", "kind": "value"}
        data = {"name": operator.first_name, "question": question, "sent_as": client_id}
        written.add(author="operator", text=text, data=data, question=str(enquiry))
        if conversation.taken_over:
            conversation.wants_person_since = None
        spells.note_answer(conversation)
        outcomes.send_unless_seen(written, approval.case_id)
    return True


def note_message(written: Transcript, message: inbox.Message, **kwargs: Any) -> None:
    conversation = written.conversation
    if message.values or not conversation.had_person:
        return
    if conversation.taken_over:  # no worker will see it
        if enquiry := _still_open(conversation, message.answers):
            _add_to_answer(enquiry, message.in_words)
    elif enquiry := _in_hand(conversation, message.reply_to):
        message.answers = str(enquiry)
    elif (message.answers or "").startswith(ENQUIRY):
        message.answers = inbox.NO_QUESTION


def take_answer(row: Input, assistant: "Assistant", **kwargs: Any) -> bool:
    """True if this input answered an operator, so that the assistant has no turn to take."""
    if not (row.payload.get("answers") or "").startswith(ENQUIRY):
        return False
    text, files = row.payload["text"], row.payload.get("files", [])
    language = Transcript(row.conversation).language
    enquiry = _still_open(row.conversation, row.payload["answers"])
    if not enquiry or not (files or assistant.is_for_the_team(text, enquiry.approval.case.ref, language)):
        # Saved, since a model might read it otherwise when a turn that has begun is run again.
        row.payload["answers"] = inbox.NO_QUESTION
        row.save(update_fields=["payload"])
        return False
    with transcript.writing(row.conversation_id) as written, owners_wording():
        if inbox.pending().filter(pk=row.pk).update(state=Input.State.DONE, done_at=Now()):
            receipt = ADDED if enquiry.answered_at else PASSED_ON
            _add_to_answer(enquiry, " ".join([text, *(f"[{file['name']}]" for file in files)]).strip())
            written.add(text=receipt()[written.language], question=str(enquiry))
            inbox.resume(written)
    return True


def _in_hand(conversation: Conversation, seen: int | None) -> Enquiry | None:
    """The last that they have seen, unless they have answered and gone on, or been asked another."""
    events = conversation.events.filter(seq__lte=conversation.last_seq if seen is None else seen)
    last = events.exclude(question="").filter(question__startswith=ENQUIRY).order_by("seq").last()
    if not (last and (enquiry := _still_open(conversation, last.question))):
        return None
    since = events.filter(seq__gt=last.seq).exclude(author="customer").order_by("seq")
    if enquiry.answered_at and since.filter(type="case").exists():
        return None
    latest = since.filter(type__in=["message", "form"]).values_list("question", flat=True).last()
    return enquiry if latest in (None, "", inbox.NO_QUESTION) else None


def _still_open(conversation: Conversation, question: str | None) -> Enquiry | None:
    if not (question and question.startswith(ENQUIRY)):
        return None
    undecided = conversation.enquiries.filter(approval__status=Approval.Status.PENDING)
    return undecided.filter(pk=int(question.removeprefix(ENQUIRY))).first()


def _add_to_answer(enquiry: Enquiry, text: str) -> None:
    enquiry.answer, enquiry.answered_at = f"{enquiry.answer}\n{text}".strip()[:MAX_ANSWER], timezone.now()
    enquiry.save()
    hooks.enquiry_answered.send(Enquiry, enquiry=enquiry)
