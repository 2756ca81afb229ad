"""A worker's side of a conversation: take the lock, run the next input, publish the turn."""

import logging
from datetime import timedelta
from typing import Any, cast
from uuid import UUID

import psycopg
from django import db
from django.db.models.functions import Now
from django.utils import timezone

from agent import inputs
from agent.flows import UnknownFlow
from agent.ports import Outage
from agent.turn import Turn
from chat.models import Conversation, Input, sql
from chat.runtime import checkpoints, hooks, inbox, locks, publication, queue
from chat.runtime.assistant import assistant_for
from chat.runtime.checkpoints import EncryptedSaver

logger = logging.getLogger(__name__)

MAX_ERRORS = 4
MAX_ATTEMPTS = 20  # crashes count too, so that an input which kills its worker cannot do so for ever
OUTAGES = (Outage, psycopg.OperationalError, psycopg.InterfaceError, db.OperationalError, db.InterfaceError)

# The oldest that is due. But one that was begun must be finished before any other begins.
NEXT = """
    SELECT id FROM (
        SELECT id, due_at FROM chat_input
        WHERE conversation_id = %s AND state = 'pending' AND (due_at <= now() OR attempts > 0)
        ORDER BY attempts DESC, id LIMIT 1
    ) first WHERE due_at <= now()
"""
BEGIN = f"""
    UPDATE chat_input SET attempts = attempts + 1 FROM chat_conversation
    WHERE chat_input.id = ({NEXT}) AND state = 'pending' AND chat_conversation.id = conversation_id
    RETURNING {sql.columns(Input)}, {sql.columns(Conversation)}
"""


def advance(conversation: UUID) -> None:
    """Runs one turn. If there is more, the conversation goes to the back of the queue."""
    outer = hooks.running.set(conversation)
    try:
        with checkpoints.pool().connection() as conn:
            saver = EncryptedSaver(conn)
            with locks.own(conversation, conn, saver.lock) as is_ours:
                if is_ours and (row := begin_next(conversation, saver)):
                    take_turn(row, saver)
            # A task that found the lock taken has left, so the owner looks once more after unlocking.
            if is_ours and next_input(conversation, conn):
                queue.wake(conversation)
    except (*OUTAGES, UnknownFlow) as error:
        logger.warning("Left to the sweeper: %s", type(error).__name__)
    finally:
        db.connection.close()
        hooks.running.reset(outer)


def next_input(conversation: UUID, conn: psycopg.Connection[Any] | None = None) -> int | None:
    return next((key for (key,) in sql.run(NEXT, [conversation], conn)), None)


def begin_next(conversation: UUID, saver: EncryptedSaver) -> Input | None:
    with saver.lock:
        rows = sql.run(BEGIN, [conversation], cast(psycopg.Connection[Any], saver.conn))
    if not rows:
        return None
    own = len(sql.fields(Input))
    row = sql.load(Input, rows[0][:own])
    row.conversation = sql.load(Conversation, rows[0][own:])
    return row


def take_turn(row: Input, saver: EncryptedSaver) -> None:
    if row.attempts > MAX_ATTEMPTS:
        publication.give_up(row, "It stopped its worker each time.")
        return
    try:
        assistant = assistant_for(row, saver)
        if any(done for _, done in hooks.input_taken.send(Input, row=row, assistant=assistant)):
            return
        if publication.publish(row, turn := assistant.turn(as_agent_input(row))):
            report(row, turn)
    except (*OUTAGES, UnknownFlow) as error:
        # A full disk, or a case that is newer than this worker, is no fault of the input's.
        if row.attempts > 1 or isinstance(error, UnknownFlow):
            db.connection.close()
            inbox.pending().filter(pk=row.pk, attempts=row.attempts).update(attempts=row.attempts - 1)
        raise
    except Exception as error:
        logger.exception("Input %s failed", row.pk)
        hooks.attempt_ended.send(Input, row=row, turn=None)
        if row.attempts >= MAX_ERRORS:
            publication.give_up(row, f"{type(error).__name__}: {error}")
        else:
            inbox.pending().filter(pk=row.pk).update(
                due_at=Now() + timedelta(seconds=2 ** (row.attempts - 1))
            )


def as_agent_input(row: Input) -> inputs.Input:
    given = {"kind": row.kind, "id": str(row.pk), **row.payload}
    if row.kind == "message":
        identity = row.conversation.identity
        given |= {"language": row.conversation.language or None, "with_team": row.conversation.with_team}
        given |= {"signed_email": identity.get("email", ""), "signed_name": identity.get("name", "")}
    return cast(inputs.Input, given)


def report(row: Input, turn: Turn) -> None:
    hooks.attempt_ended.send(Input, row=row, turn=turn)
    seconds = (timezone.now() - row.due_at).total_seconds()
    about = {"kind": row.kind, "attempt": row.attempts, "ms": round(1000 * seconds)}
    logger.info("Input %s is done", row.pk, extra=about | {"cases": [each.case.id for each in turn.cases]})
