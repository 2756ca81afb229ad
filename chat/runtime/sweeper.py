"""Recovery. Whatever was killed or flushed, PostgreSQL still knows who has work and who has an owner."""

from uuid import UUID

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Min
from django.db.models.functions import Now

from chat.models import Attempt
from chat.ports.attempts import REMEMBERED
from chat.runtime import inbox, locks, queue

HEAD_START_SECONDS = 0.25  # for the wake-up that the web process sends
BATCH = 1000


def sweep() -> None:
    locks.end_silent_owners()
    waiting = unowned()
    if waiting:
        # Only top the queue up, or a slow one would be flooded. Whoever fell out has waited longest.
        for conversation in waiting[: max(len(waiting) - queue.length(), 0)]:
            queue.wake(conversation)


def unowned() -> list[UUID]:
    """Conversations that have work and no worker, longest wait first."""
    with_work = inbox.due(within=-HEAD_START_SECONDS).values("conversation").annotate(since=Min("due_at"))
    conversations = [row["conversation"] for row in with_work.order_by("since")[:BATCH]]
    held = locks.held_keys() if conversations else set()
    return [conversation for conversation in conversations if locks.lock_key(conversation) not in held]


def tidy() -> None:
    Attempt.objects.filter(at__lt=Now() - REMEMBERED).delete()
    SessionStore.clear_expired()
