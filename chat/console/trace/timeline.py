"""A page of a trace, as plain data: checkpoints joined with the inbox and the audit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

from psycopg import Connection
from psycopg.rows import DictRow

from agent.cases import thread_of
from agent.history.edits import as_json
from agent.history.internals import state_of
from agent.history.steps import Step, history, id_of, steps_of
from agent.history.turns import conversation_thread, is_finished, is_first, turns_of
from chat.console.trace.models import Intervention
from chat.models import Case, Conversation, Input
from chat.runtime import transcript
from chat.runtime.checkpoints import EncryptedSaver, connection_options

TURNS_PER_PAGE = 15
CHECKPOINTS_PER_PAGE = 150
MAX_LISTED = 50

Json = dict[str, Any]


@contextmanager
def reader(conversation: UUID) -> Iterator[EncryptedSaver]:
    """On a connection of its own, so that a web process keeps no pool for it."""
    transcript.reopen(conversation)
    options: dict[str, Any] = connection_options() | {"application_name": "stillhere trace"}
    with Connection[DictRow].connect(**options) as conn:
        yield EncryptedSaver(conn)


def conversation_trace(conversation: Conversation, before: str = "") -> Json:
    with reader(conversation.pk) as saver:
        found = history(saver, conversation_thread(str(conversation.pk)), before, TURNS_PER_PAGE + 1)
        page, earlier = found[-TURNS_PER_PAGE:], found[:-TURNS_PER_PAGE]
        past = turns_of(saver, page, state_of(earlier[0]) if earlier else {}, before)
    rows = _inputs(conversation.inputs.filter(pk__in=[int(turn.given["id"]) for turn in past]))
    abandoned = abandoned_turns(conversation)
    turns = [
        shown_turn(row, turn.steps)
        | {
            "said": turn.said,
            "can_rewind": is_finished(turn.state),
            "abandoned": any(row.pk in stretch for stretch in abandoned),
        }
        for turn in past
        if (row := rows.get(int(turn.given["id"])))
    ]
    unfinished = conversation.inputs.exclude(state=Input.State.DONE).exclude(pk__in=rows)
    if not before:
        turns += [shown_turn(row, []) for row in _inputs(unfinished.order_by("pk")[:MAX_LISTED]).values()]
    ran = conversation.inputs.filter(state=Input.State.DONE, attempts__gt=0)
    return {
        "turns": turns,
        "earlier": id_of(page[0]) if earlier else None,
        "pruned": not earlier and (not is_first(found[0]) if found else not before and ran.exists()),
    }


def case_trace(case: Case, before: str = "") -> Json:
    with reader(case.conversation_id) as saver:
        found = history(saver, thread_of(str(case.pk)), before, CHECKPOINTS_PER_PAGE + 1)
    has_earlier = len(found) > CHECKPOINTS_PER_PAGE
    first = id_of(found[has_earlier]) if found else ""
    by_input: dict[int, list[Step]] = {}
    for step in steps_of(str(case.pk), found):
        if step.checkpoint >= first:
            by_input.setdefault(step.metadata["input"], []).append(step)
    inputs = case.conversation.inputs
    # A retry that fails again leaves no checkpoint.
    retries = inputs.filter(key__startswith=f"retry:{case.pk}:", pk__gt=min(by_input, default=0))
    retries = retries.filter(pk__lt=max(by_input, default=0)) if before else retries
    rows = sorted(_inputs(inputs.filter(pk__in=by_input) | retries).values(), key=_began)
    return {
        "turns": [shown_turn(row, by_input.get(row.pk, [])) for row in rows],
        "earlier": first if has_earlier else None,
        "pruned": not has_earlier and (found[0].metadata["step"] >= 0 if found else not before),
    }


def shown_turn(row: Input, steps: Sequence[Step]) -> Json:
    audit: Intervention | None = getattr(row, "intervention", None)
    shown, attempt = [], 1
    for step in steps:
        shown.append(shown_step(step) | {"recovered": step.metadata.get("attempt", 1) > attempt})
        attempt = max(attempt, step.metadata.get("attempt", 1))
    return {
        "id": row.pk,
        "kind": row.kind,
        "state": row.state,
        "input": as_json(row.payload),
        "at": row.due_at,
        "ms": _ms((row.done_at - row.due_at).total_seconds()) if row.done_at else None,
        "attempts": row.attempts,
        "recovered": row.attempts > 1 and row.state == Input.State.DONE,
        "workers": list(dict.fromkeys(step["worker"] for step in shown if step["worker"])),
        "tokens": {"input": row.input_tokens, "output": row.output_tokens},
        "model_failure": row.model_failure,
        "intervention": audit and audit.as_json(),
        "steps": shown,
    }


def shown_step(step: Step) -> Json:
    before, after = as_json(step.before), as_json(step.after)
    return {
        "kind": step.kind,
        "node": step.node,
        "case": step.case or None,
        "checkpoint": step.origin,
        "at": step.at,
        "ms": None if step.seconds is None else _ms(step.seconds),
        "worker": step.metadata.get("worker"),
        "attempt": step.metadata.get("attempt"),
        "input": before,
        "changes": {key: {"before": before.get(key), "after": after.get(key)} for key in step.changes},
        "asked": as_json(step.asked),
        "error": step.error or None,
    }


def _inputs(rows: Any) -> dict[int, Input]:
    return {row.pk: row for row in rows.select_related("intervention__operator")}


def _began(row: Input) -> datetime:
    return row.done_at or row.due_at


def _ms(seconds: float) -> int:
    return max(round(seconds * 1000), 0)


def abandoned_turns(conversation: Conversation) -> list[range]:
    """The turns that rewinds have gone back over, unless a later rewind has undone that."""
    stretches: list[range] = []
    for row in conversation.inputs.filter(kind="rewind", state=Input.State.DONE).order_by("-pk"):
        if not any(row.pk in stretch for stretch in stretches):
            stretches.append(range(row.payload["to"] + 1, row.pk))
    return stretches
