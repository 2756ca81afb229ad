"""A customer who has left is emailed what they missed: a case's outcome, or an operator's message."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from agent.wording import Reply, localise
from chat.desk import channels, letters, timers
from chat.desk.models import Timer
from chat.models import WEB, Approval, Case, Contact, Conversation, Event, digest
from chat.runtime.transcript import Transcript
from chat.web import access

SUBJECT = Reply("News of your request to {shop}", zh="您在{shop}的申请有新进展")
NOTICE = Reply(
    "There is an answer for you in {shop}'s chat. To read it, open the chat again in the browser that you "
    "wrote from, on our site or by this link.\n{link}\n",
    zh="{shop}的客服已回复您。请用之前的浏览器，在我们的网站上或通过以下链接重新打开对话查看。\n{link}\n",
)


def note_turn(written: Transcript, **kwargs: Any) -> None:
    if case := next((event.data["id"] for event in written.added if _is_an_outcome(event)), None):
        send_unless_seen(written, case)


def _is_an_outcome(event: Event) -> bool:
    if not event.data.get("waited") or event.data["status"] in ("running", "awaiting_approval"):
        return False
    # That a question they walked away from has been closed is no news.
    return event.data["status"] != "cancelled" or Approval.objects.filter(case=event.data["id"]).exists()


def send_unless_seen(written: Transcript, case: Any = None) -> None:
    """The messages that were just added. They join a letter that is still waiting, if there is one."""
    conversation = written.conversation
    seqs = [event.seq for event in written.added if event.type == "message"]
    if not (seqs and letters.can_be_sent()) or conversation.channel != WEB or conversation.trial:
        return
    proved = address_of(conversation, case)
    if not (to := proved or channels.address_of(conversation)):
        return
    data = {"to": to, "seqs": seqs, "typed": not proved}
    untouched = Timer.objects.filter(
        conversation=conversation, kind=Timer.Kind.TELL_CUSTOMER, held_until=None
    )
    for timer in untouched:
        longer = data | {"seqs": timer.data["seqs"] + seqs}
        if timer.data["to"] == to and untouched.filter(pk=timer.pk).update(data=longer):
            return
    delay = timedelta(seconds=settings.STILLHERE_UNSEEN_SECONDS)
    timers.start(Timer.Kind.TELL_CUSTOMER, delay, conversation=conversation, data=data)


def address_of(conversation: Conversation, case: Any = None) -> str:
    """One that the host site signed, or that an order or a code proved. Never one that was merely typed."""
    contact = Contact.objects.filter(pk=conversation.pk).first()
    if conversation.trial or conversation.began_elsewhere:
        return contact.address if contact and "@" in contact.address and not conversation.trial else ""
    cases = Case.objects.filter(conversation=conversation).order_by("-opened_seq")
    own_first = sorted(cases.only("details")[:20], key=lambda each: str(each.pk) != str(case))
    emails = [conversation.identity.get("email"), *(each.details.get("email") for each in own_first)]
    return next(filter(None, emails), contact.address if contact and contact.proved else "")


def tell_customer(timer: Timer) -> None:
    conversation, to = timer.conversation, timer.data["to"]
    events = conversation.events.order_by("seq")
    last_own = events.filter(author="customer").values_list("seq", flat=True).last() or 0
    if not (
        unseen := list(
            events.filter(seq__in=timer.data["seqs"], seq__gt=max(conversation.seen_seq, last_own))
        )
    ):
        return
    contact = Contact.objects.filter(pk=conversation.pk).first()
    if not timer.data.get("typed") or (contact and contact.proved and contact.address == to):
        send = import_string(settings.STILLHERE_CHANNELS["email"])
        send(conversation, to, unseen, digest(f"letter:{conversation.pk}:{timer.pk}"))
    elif contact and contact.address == to:  # they have not corrected it since
        facts = {"shop": settings.STILLHERE_SHOP_NAME, "link": access.link_to(conversation, to)}
        letters.send(
            timer, [to], *localise([SUBJECT(**facts), NOTICE(**facts)], Transcript(conversation).language)
        )
