"""How much one customer may send. STILLHERE_RATE_LIMITS=off lifts the rates, not the sizes."""

import math
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.utils import timezone

from chat.models import Attempt, Conversation, digest

MAX_TEXT = 8000
MAX_NOTE = 2000
MAX_CLIENT_ID = 200
MAX_BODY_BYTES = 128 * 1024  # the longest text, with every character escaped
MESSAGES_PER_MINUTE = 120
CONVERSATIONS_PER_MINUTE = 120  # from one address, which may be a whole office's
MINUTE = timedelta(minutes=1)


class TooFast(Exception):
    def __init__(self, what: str, wait: timedelta) -> None:
        self.retry_after = max(math.ceil(wait.total_seconds()), 1)
        super().__init__(f"Too many {what}. Try again in {self.retry_after} s.")


def count_message(conversation: Conversation) -> None:
    """On the conversation's own row, which the caller has locked and will save."""
    now = timezone.now()
    if now - conversation.minute_began >= MINUTE:
        conversation.minute_began, conversation.messages_this_minute = now, 0
    if settings.STILLHERE_RATE_LIMITS and conversation.messages_this_minute >= MESSAGES_PER_MINUTE:
        raise TooFast("messages", conversation.minute_began + MINUTE - now)
    conversation.messages_this_minute += 1


def count_conversation(address: str) -> None:
    if not settings.STILLHERE_RATE_LIMITS:
        return
    subject = digest(f"address:{address}")
    if (
        Attempt.objects.filter(subject=subject, at__gt=timezone.now() - MINUTE).count()
        >= CONVERSATIONS_PER_MINUTE
    ):
        raise TooFast("new conversations", MINUTE)
    Attempt.objects.create(subject=subject, key=uuid4().hex)
