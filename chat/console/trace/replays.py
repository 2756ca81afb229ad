"""Replays, and the preview of a rewind. Both only read, so they need no worker and no lock."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, cast
from uuid import UUID

from django.utils.translation import gettext as _

from agent.assistant import Assistant
from agent.flows import UnknownFlow
from agent.history.case_replay import CaseReplay
from agent.history.dry_run import RecordedEffect, ReplaySources
from agent.history.edits import BadEdit, as_json
from agent.history.steps import CheckpointGone, Step
from agent.history.turn_replay import TurnReplay
from agent.history.turns import version_at
from agent.ports import NO_PORTS, ledger
from chat.console.trace.errors import Refusal
from chat.console.trace.prospects import Prospect, prospects
from chat.console.trace.rewinds import rewind_of
from chat.console.trace.timeline import Json, reader, shown_step
from chat.models import Case, Claim, Conversation, Effect, digest
from chat.ports.memory import StoredMemory
from chat.runtime.assistant import ports_for
from chat.runtime.checkpoints import EncryptedSaver
from chat.runtime.flows import flows
from chat.runtime.transcript import owners_wording

# They differ from one run to the next, or only repeat what the other keys show.
UNCOMPARED = {"consumed", "asked", "input", "plan", "usage", "window", "summary", "completed_steps"}


def conversation_of(subject: Conversation | Case) -> Conversation:
    return subject.conversation if isinstance(subject, Case) else subject


def state_at(subject: Conversation | Case, checkpoint: str) -> Json:
    """What a replay from there starts with."""
    with _explaining(), reader(conversation_of(subject).pk) as saver:
        return cast(Json, as_json(_replay_of(subject, checkpoint, saver).state))


@owners_wording()
def replay(
    subject: Conversation | Case, checkpoint: str, edits: Mapping[str, Any], *, alone: bool = False
) -> Json:
    conversation = conversation_of(subject)
    with _explaining(), reader(conversation.pk) as saver:
        start, world = _replay_of(subject, checkpoint, saver), _world(conversation, saver)
        result = (
            start.run(world, edits, alone=alone) if isinstance(start, CaseReplay) else start.run(world, edits)
        )
    rows = _side_by_side(result.real, result.replayed)
    return {
        "same": all(row["same"] for row in rows),
        "rows": rows,
        "effects": [as_json(effect._asdict()) for effect in result.effects],
    }


def foresee(conversation: UUID, turn: int) -> list[Prospect]:
    with _explaining(), reader(conversation) as saver:
        rewind = rewind_of(Assistant(str(conversation), flows(), saver, NO_PORTS), turn)
        return prospects(rewind, Conversation.objects.get(pk=conversation))


def _replay_of(
    subject: Conversation | Case, checkpoint: str, saver: EncryptedSaver
) -> CaseReplay | TurnReplay:
    if isinstance(subject, Case):
        version = version_at(saver, str(subject.conversation_id), subject.ref, checkpoint)
        return CaseReplay(saver, str(subject.pk), flows().pinned(subject.flow, version), checkpoint)
    return TurnReplay(saver, str(subject.pk), flows(staff=subject.staff), checkpoint)


def _world(conversation: Conversation, saver: EncryptedSaver) -> ReplaySources:
    answered = conversation.effects.exclude(status=Effect.Status.ASKED)
    ports = ports_for(conversation)
    return ReplaySources(
        ports,
        StoredMemory(saver, conversation.memory).read(),
        {e.key: RecordedEffect(e.facts, e.answer, e.status == Effect.Status.REFUSED) for e in answered},
        _claims,
        ports.shelf.get,
    )


def _claims(claim: ledger.Claim, when: datetime) -> dict[str, Decimal]:
    made = Claim.objects.filter(subject=digest(claim.on), at__lt=when)
    if claim.days:
        made = made.filter(at__gt=when - timedelta(days=claim.days))
    if claim.until_done:
        done = Effect.objects.filter(status=Effect.Status.DONE, created_at__lt=when)
        made = made.exclude(case_id__in=done.values("case_id"))
    return {str(case): amount for case, amount in made.values_list("case_id", "amount")}


def _side_by_side(real: list[Step], replayed: list[Step]) -> list[Json]:
    left, right = ([(step.kind, step.node) for step in steps] for steps in (real, replayed))
    rows = []
    for _tag, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        for one, other in zip_longest(real[a:b], replayed[c:d]):
            same = bool(one and other and _gist(one) == _gist(other))
            rows.append(
                {"real": one and shown_step(one), "replayed": other and shown_step(other), "same": same}
            )
    return rows


def _gist(step: Step) -> object:
    changes = {key: value for key, value in step.changes.items() if key not in UNCOMPARED}
    replies = [move.get("say") for move in step.changes.get("plan", [])]
    return step.kind, step.node, as_json([changes, replies, step.asked])


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except CheckpointGone:
        raise Refusal(
            404, _("That point is not on record: it has been pruned, or lies too far back.")
        ) from None
    except UnknownFlow:
        raise Refusal(409, _("The version of the flow that this ran on is no longer installed.")) from None
    except BadEdit as edit:
        why = (
            _("The state has no key “%(key)s”.")
            if edit.unknown
            else _("The new “%(key)s” is not of the same kind as the old.")
        )
        raise Refusal(422, why % {"key": edit.key}) from None
