"""How much one customer may send. STILLHERE_RATE_LIMITS=off lifts the rates, not the sizes."""

import ipaddress
import math
import time
from datetime import timedelta
from functools import lru_cache
from uuid import uuid4

from django.conf import settings
from django.db.models import Count, Min
from django.db.models.functions import Now
from django.utils import timezone

from chat.models import Attempt, Conversation, Input, digest, sql

MAX_TEXT = 8000
MAX_NOTE = 2000
MAX_ANSWER = 100_000  # characters of JSON that an operator gives a graph
MAX_CLIENT_ID = 200
MAX_FIELDS, MAX_ENTRY = 30, 500  # of a form, and the characters in one
MAX_BODY_BYTES = 256 * 1024  # the longest text or form, with every character escaped
MAX_CONSOLE_BYTES = 2**30  # operators upload whole catalogues
MAX_FILE_BYTES = 10 * 2**20
MAX_FILE_NAME = 120
MAX_PIXELS = 80_000_000
MAX_FILES = 10  # in one message
FILES_PER_CONVERSATION = 100
UPLOADS_PER_HOUR = 200  # from one address
MESSAGES_PER_MINUTE = 120
MAX_WAITING = 60
MAX_WAITING_FROM_ONE_ADDRESS = 200  # and never more than half of the queue
WHEN_FULL = timedelta(seconds=5)
CONVERSATIONS_PER_MINUTE = 120  # from one address, which may be a whole office's
MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)

WAITING_FROM = """
    SELECT count(*) FROM chat_input JOIN chat_conversation c ON c.id = conversation_id
    WHERE state = 'pending' AND kind = 'message' AND (c.address = %s OR c.id = %s)
"""


class TooFast(Exception):
    def __init__(self, what: str, wait: timedelta) -> None:
        self.retry_after = max(math.ceil(wait.total_seconds()), 1)
        super().__init__(f"Too many {what}. Try again in {self.retry_after} s.")


class Closed(Exception):
    pass


def count_message(conversation: Conversation) -> None:
    """On the conversation's own row, which the caller has locked and will save."""
    if conversation.erased:  # a socket that was open then has not heard yet
        raise Closed("This conversation has been erased.")
    now = timezone.now()
    if now - conversation.minute_began >= MINUTE:
        conversation.minute_began, conversation.messages_this_minute = now, 0
    if settings.STILLHERE_RATE_LIMITS and conversation.messages_this_minute >= MESSAGES_PER_MINUTE:
        raise TooFast("messages", conversation.minute_began + MINUTE - now)
    conversation.messages_this_minute += 1


def check_room(waiting: int) -> None:
    """`waiting` is how many of this conversation's inputs are not answered yet."""
    if settings.STILLHERE_RATE_LIMITS and waiting >= MAX_WAITING:
        raise TooFast("unanswered messages", WHEN_FULL)
    if _queued(int(time.monotonic())) >= settings.STILLHERE_MAX_QUEUE:
        raise TooFast("customers are waiting", WHEN_FULL)


def check_share(conversation: Conversation, address: str) -> None:
    """So that one address cannot fill the queue. A conversation counts for the last that wrote to it."""
    if not (settings.STILLHERE_RATE_LIMITS and address):
        return
    conversation.address = digest(_network(address))
    share = min(MAX_WAITING_FROM_ONE_ADDRESS, math.ceil(settings.STILLHERE_MAX_QUEUE / 2))
    if sql.run(WAITING_FROM, [conversation.address, conversation.pk])[0][0] >= share:
        raise TooFast("unanswered messages from your network", WHEN_FULL)


@lru_cache(1)
def _queued(second: int) -> int:
    due = Input.objects.filter(state=Input.State.PENDING, due_at__lte=Now())
    return due[: settings.STILLHERE_MAX_QUEUE].count()


def _network(address: str) -> str:
    """With IPv6, one line has a whole /64 of addresses."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def count_conversation(address: str) -> None:
    _count("new conversations", address, CONVERSATIONS_PER_MINUTE, MINUTE)


def count_upload(address: str) -> None:
    _count("uploads", address, UPLOADS_PER_HOUR, HOUR)


def _count(what: str, address: str, most: int, within: timedelta) -> None:
    if not settings.STILLHERE_RATE_LIMITS:
        return
    subject, since = digest(f"{what}:{_network(address)}"), timezone.now() - within
    recent = Attempt.objects.filter(subject=subject, at__gt=since).aggregate(
        count=Count("pk"), first=Min("at")
    )
    if recent["count"] >= most:
        raise TooFast(what, recent["first"] - since)
    Attempt.objects.create(subject=subject, key=uuid4().hex)
