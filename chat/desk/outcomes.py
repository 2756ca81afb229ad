"""A customer who has left is emailed what they missed: a case's outcome, or an operator's message."""

from datetime import timedelta
from typing import Any

from django.conf import settings

from agent.wording import Reply, localise
from chat.desk import letters, timers
from chat.desk.models import Timer
from chat.models import Approval, Case, Conversation, Event
from chat.runtime.transcript import Transcript
from chat.web import access

SUBJECT = Reply("News of your request to {shop}", zh="您在{shop}的申请有新进展")
BODY = Reply(
    "{messages}\n\nTo read the conversation or to reply, open this link. Please don't share it.\n{link}\n",
    zh="{messages}\n\n如需查看对话或回复，请打开以下链接。请勿将链接转发给他人。\n{link}\n",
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
    if not (seqs and letters.can_be_sent() and (to := address_of(conversation, case))):
        return
    untouched = Timer.objects.filter(
        conversation=conversation, kind=Timer.Kind.TELL_CUSTOMER, held_until=None
    )
    for timer in untouched:
        longer = {"to": to, "seqs": timer.data["seqs"] + seqs}
        if timer.data["to"] == to and untouched.filter(pk=timer.pk).update(data=longer):
            return
    delay = timedelta(seconds=settings.STILLHERE_UNSEEN_SECONDS)
    timers.start(Timer.Kind.TELL_CUSTOMER, delay, conversation=conversation, data={"to": to, "seqs": seqs})


def address_of(conversation: Conversation, case: Any = None) -> str:
    """One that the host site signed, or that an order proved. Never one that was merely typed."""
    cases = Case.objects.filter(conversation=conversation).order_by("-opened_seq")
    own_first = sorted(cases.only("details")[:20], key=lambda each: str(each.pk) != str(case))
    emails = [conversation.identity.get("email"), *(each.details.get("email") for each in own_first)]
    return next(filter(None, emails), "")


def tell_customer(timer: Timer) -> None:
    conversation, to = timer.conversation, timer.data["to"]
    events = conversation.events.order_by("seq")
    last_own = events.filter(author="customer").values_list("seq", flat=True).last() or 0
    unseen = events.filter(seq__in=timer.data["seqs"], seq__gt=max(conversation.seen_seq, last_own))
    if messages := "\n\n".join(event.text for event in unseen):
        link = access.link_to(conversation, to)
        letter = [SUBJECT(shop=settings.STILLHERE_SHOP_NAME), BODY(messages=messages, link=link)]
        letters.send(timer, [to], *localise(letter, "zh" if conversation.language == "zh" else "en"))
