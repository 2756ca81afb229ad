"""Channels other than the web. Replies go out on the one that the customer last wrote on.

An adapter has two halves. One calls `open_conversation` for a new sender, and then `inbox.accept_message`
with its name as the message's `channel`. The other is the function that `STILLHERE_CHANNELS` names, which a
worker calls with the conversation, the address, the events to send, and a key that is the same on a retry.
"""

from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from chat.desk import spells, timers
from chat.desk.models import Handover, Timer
from chat.models import WEB, Contact, Conversation, digest
from chat.runtime import publication, transcript
from chat.runtime.inbox import Message
from chat.runtime.transcript import Transcript

NEVER = timedelta(days=36500)  # when a draft is due


def open_conversation(channel: str, address: str) -> Conversation:
    conversation = Conversation.objects.create(channel=channel, memory=uuid4().hex)
    if address:
        Contact.objects.create(conversation=conversation, address=address, digest=digest(address))
    return conversation


def note_message(written: Transcript, message: Message, **kwargs: Any) -> None:
    """Tells the agent who can read its replies."""
    conversation = written.conversation
    if conversation.began_elsewhere or message.channel != WEB:
        message.told["needs_code"] = True
    if conversation.began_elsewhere and "@" in (address := address_of(conversation)):
        message.told["mailbox"] = address


def address_of(conversation: Conversation) -> str:
    return Contact.objects.filter(pk=conversation.pk).values_list("address", flat=True).first() or ""


def note_events(written: Transcript, **kwargs: Any) -> None:
    """One turn, or one operator's message, is one delivery."""
    conversation = written.conversation
    replies = [event for event in written.added if event.type == "message" and event.author != "customer"]
    if not replies:
        return
    is_by_hand = any(event.author == "operator" for event in replies)
    is_draft = settings.STILLHERE_MAIL_DRAFTS and conversation.channel == "email" and not is_by_hand
    if is_by_hand:
        drafts(conversation.pk).update(done=True)
    data = {"channel": conversation.channel, "seqs": [event.seq for event in replies]}
    timers.start(
        Timer.Kind.DELIVER, NEVER if is_draft else timedelta(0), conversation=conversation, data=data
    )
    if is_draft:
        publication.call_person(written, "draft")


def deliver(timer: Timer) -> None:
    conversation = timer.conversation
    if address := address_of(conversation):
        events = list(conversation.events.filter(seq__in=timer.data["seqs"]).order_by("seq"))
        send = import_string(settings.STILLHERE_CHANNELS[timer.data["channel"]])
        send(conversation, address, events, digest(f"delivery:{conversation.pk}:{timer.pk}"))


def give_up(timer: Timer, cause: str) -> None:
    with transcript.writing(timer.conversation_id) as written:
        written.conversation.notes.create(text=f"A reply could not be sent, after a day of trying: {cause}.")
        publication.call_person(written)


def drafts(conversation_id: UUID) -> QuerySet[Timer]:
    """Those that were discarded are `done`."""
    return Timer.objects.filter(
        conversation=conversation_id, kind=Timer.Kind.DELIVER, due_at__gt=Now() + NEVER / 2
    )


def send_drafts(conversation_id: UUID) -> None:
    """All that wait, as one. The team has then done its part, unless the assistant has called it."""
    with transcript.writing(conversation_id) as written:
        conversation = written.conversation
        if not (waiting := list(drafts(conversation_id).filter(done=False).order_by("pk"))):
            return
        data = {**waiting[-1].data, "seqs": [seq for timer in waiting for seq in timer.data["seqs"]]}
        Timer.objects.filter(pk__in=[timer.pk for timer in waiting]).delete()
        timers.start(Timer.Kind.DELIVER, timedelta(0), conversation=conversation, data=data)
        if not (conversation.taken_over or Handover.objects.filter(conversation=conversation).exists()):
            spells.note_answer(conversation)
            spells.end(conversation)
            conversation.wants_person_since = None
