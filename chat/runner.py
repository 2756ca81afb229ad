"""A worker's side of a conversation: take the lock, work through the inbox, publish each turn."""

import logging
from datetime import timedelta
from typing import cast
from uuid import UUID

import psycopg
from django import db
from django.db.models import F, Q
from django.db.models.functions import Now

from agent import inputs
from agent.flows import UnknownFlow
from chat import checkpoints, inbox, locks, publishing
from chat.agent import assistant_for
from chat.checkpoints import EncryptedSaver
from chat.models import Input
from chat.ports.ledger import Overtaken
from chat.trace import rewinding

logger = logging.getLogger(__name__)

MAX_ERRORS = 4
MAX_ATTEMPTS = 20  # crashes count too, so that an input which kills its worker cannot do so for ever
TURNS_PER_TASK = 10  # then the conversation goes to the back of the queue
OUTAGES = (psycopg.OperationalError, psycopg.InterfaceError, db.OperationalError, db.InterfaceError)


def advance(conversation: UUID) -> None:
    try:
        # A task that found the lock taken has left, so the owner looks once more after unlocking.
        if work_through_inbox(conversation) and next_input(conversation):
            inbox.wake(conversation)
    except (*OUTAGES, Overtaken, UnknownFlow) as error:
        logger.warning("Left conversation %s to the sweeper: %s", conversation, type(error).__name__)
    finally:
        db.connection.close()


def work_through_inbox(conversation: UUID) -> bool:
    """False if another worker owns the conversation."""
    with checkpoints.pool().connection() as conn:
        saver = EncryptedSaver(conn)
        with locks.own(conversation, conn, saver.lock) as ownership:
            if ownership is None:
                return False
            for _ in range(TURNS_PER_TASK):
                if (row := next_input(conversation)) is None:
                    break
                ownership.begin_turn()
                take_turn(row, saver)
    return True


def next_input(conversation: UUID) -> Input | None:
    """The oldest that is due. But one that was begun must be finished before any other begins."""
    candidates = inbox.pending().filter(Q(due_at__lte=Now()) | Q(attempts__gt=0), conversation=conversation)
    first = (
        candidates.select_related("conversation")
        .annotate(is_due=Q(due_at__lte=Now()))
        .order_by("-attempts", "id")
        .first()
    )
    return first if first and first.is_due else None


def take_turn(row: Input, saver: EncryptedSaver) -> None:
    inbox.pending().filter(pk=row.pk).update(attempts=F("attempts") + 1)
    if row.attempts >= MAX_ATTEMPTS:
        publishing.give_up(row, "It stopped its worker each time.")
        return
    db.connection.close()  # back to the pool, since the turn may wait seconds for a model
    try:
        assistant = assistant_for(row, saver)
        if row.kind == "rewind":
            rewinding.carry_out(row, assistant)
        else:
            publishing.publish(row, assistant.turn(as_agent_input(row)))
    except (*OUTAGES, Overtaken):
        raise
    except UnknownFlow:
        # In a rolling deploy the case is newer than this worker. That is no fault of the input's.
        inbox.pending().filter(pk=row.pk).update(attempts=F("attempts") - 1)
        raise
    except Exception as error:
        logger.exception("Input %s failed", row.pk)
        if row.attempts + 1 >= MAX_ERRORS:
            publishing.give_up(row, f"{type(error).__name__}: {error}")
        else:
            inbox.pending().filter(pk=row.pk).update(due_at=Now() + timedelta(seconds=2**row.attempts))


def as_agent_input(row: Input) -> inputs.Input:
    given = {"kind": row.kind, "id": str(row.pk), **row.payload}
    if row.kind == "message":
        identity = row.conversation.identity
        given["language"] = row.conversation.language or None
        given |= {"signed_email": identity.get("email", ""), "signed_name": identity.get("name", "")}
    return cast(inputs.Input, given)
