"""Stored data, worded for the operator who is looking."""

from decimal import Decimal
from typing import Any

from django.utils.translation import get_language

from agent.wording import localise, money
from chat.models import Conversation, Event

SHOWN_MESSAGES = 500

COLOURS = {
    "pending": "warning",
    "awaiting_approval": "warning",
    "waiting": "warning",
    "asked": "warning",
    "asking": "info",
    "running": "info",
    "approved": "success",
    "done": "success",
    "rejected": "danger",
    "refused": "danger",
    "failed": "danger",
}


def worded(data: Any) -> Any:
    return localise(data, "zh" if get_language() == "zh-hans" else "en")


def as_money(amount: Decimal | None, currency: str) -> str:
    return "" if amount is None else str(worded(money(amount, currency)))


def messages_of(conversation: Conversation, before: str = "") -> dict[str, Any]:
    """The context of admin/chat/transcript.html: the latest page, or the one before a `seq`."""
    events = Event.objects.filter(conversation=conversation, type="message")
    if before.isascii() and before.isdigit():
        events = events.filter(seq__lt=int(before[:9]))
    latest = list(events.order_by("-seq")[: SHOWN_MESSAGES + 1])
    return {"events": latest[:SHOWN_MESSAGES][::-1], "has_earlier": len(latest) > SHOWN_MESSAGES}
