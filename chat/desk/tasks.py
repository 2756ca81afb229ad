"""A worker's side of a timer."""

import logging
from collections.abc import Callable
from datetime import timedelta

from celery import shared_task
from django.db.models import F
from django.db.models.functions import Now

from chat.desk import channels, contacts, outcomes, precedents, reminders, timers
from chat.desk.aids import writing
from chat.desk.models import Timer
from chat.runtime.transcript import owners_wording

logger = logging.getLogger(__name__)

# After each failure in turn: about a day in all.
RETRY_MINUTES = (0.25, 1, 5, 15, 60, 120, 240, 480, 480)
ACTIONS: dict[str, Callable[[Timer], None]] = {
    Timer.Kind.REMIND: reminders.remind,
    Timer.Kind.ESCALATE: reminders.escalate,
    Timer.Kind.EXPIRE: reminders.expire,
    Timer.Kind.CALL_TEAM: reminders.call_team,
    Timer.Kind.UNANSWERED: contacts.nobody_answered,
    Timer.Kind.SEND_CODE: contacts.send_code,
    Timer.Kind.DELIVER: channels.deliver,
    Timer.Kind.AID: writing.write,
    Timer.Kind.EMBED: precedents.embed,
    Timer.Kind.TELL_CUSTOMER: outcomes.tell_customer,
}


@shared_task(name="fire_timer")
def fire(pk: int, lease: str) -> None:
    row = Timer.objects.filter(pk=pk)
    if not timers.LEASES.claim(row, pk, lease) or (timer := row.first()) is None:
        return
    try:
        with owners_wording():
            ACTIONS[timer.kind](timer)
    except Exception as error:
        # Not the error's own message, which may hold an address.
        logger.warning("Timer %s failed: %s", timer, type(error).__name__)
        if timer.failures < len(RETRY_MINUTES):
            wait = timedelta(minutes=RETRY_MINUTES[timer.failures])
            row.update(failures=F("failures") + 1, lease=None, held_until=Now() + wait)
            return
        if timer.kind == Timer.Kind.DELIVER:
            channels.give_up(timer, type(error).__name__)
    row.update(done=True, lease=None)
