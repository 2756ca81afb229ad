"""Everything about one customer: finding it, exporting it, and erasing it."""

import json
from base64 import b64encode
from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from agent.wording import Reply
from chat.console.trace.timeline import reader
from chat.files import store
from chat.models import Approval, Case, Claim, Conversation, Input, digest
from chat.ports.memory import StoredMemory
from chat.runtime import hooks, locks
from chat.upkeep.storage import runs
from chat.upkeep.storage.litter import files_held
from chat.upkeep.storage.models import Run
from chat.upkeep.storage.tables import CHECKPOINT_TABLES, threads_of
from chat.web import access

ERASED = Reply("The customer's data has been erased.", zh="该客户的数据已删除。")
# The audit trail. Any other row that points at the conversation is deleted, those of later apps too.
KEPT = {"chat.Approval", "chat.Case", "chat.Claim", "chat.Effect", "chat.Input", "trace.Intervention"}
KEPT |= {"ratings.Rating"}
IMPERSONAL = ("title", "amount", "currency", "judged_by")


class NoSuchCustomer(Exception):
    pass


def conversations_of(who: str) -> list[Conversation]:
    """`who` is an email address, or the id of one of their conversations."""
    who = who.strip().lower()
    proved = Case.objects.filter(digests__contains=[digest(who)]) if "@" in who else Case.objects.none()
    theirs = Q(memory=access.memory_of(who)) | Q(pk__in=list(proved.values_list("conversation", flat=True)))
    with suppress(ValueError):
        theirs = Q(pk=UUID(who))
    found = Conversation.objects.filter(theirs)
    # And the rest from the same browser, but for those in which someone else has shown an order.
    beside = Conversation.objects.filter(memory__in=list(found.values_list("memory", flat=True)))
    beside = beside.exclude(cases__digests__len__gt=0) if "@" in who else beside
    return sorted({*found, *beside}, key=lambda conversation: conversation.created_at)


def required(found: Any) -> Any:
    if not found:
        raise NoSuchCustomer(_("Nothing is stored under that email address or conversation id."))
    return found


def export(who: str) -> str:
    """As JSON."""
    conversations = conversations_of(who)
    others: list[Any] = [
        answer for __, answer in hooks.exporting.send(Conversation, email=who.strip().lower())
    ]
    rest = {name: value for answer in others for name, value in answer.items() if value}
    required(conversations or rest)
    memories = []
    for memory, conversation in {each.memory: each for each in conversations}.items():
        with reader(conversation.pk) as saver:
            memories.append(StoredMemory(saver, memory).read())
    everything = {"conversations": [_exported(each) for each in conversations], "memory": memories, **rest}
    return json.dumps(everything, default=str, ensure_ascii=False, indent=2)


def _exported(conversation: Conversation) -> dict[str, Any]:
    with reader(conversation.pk) as saver:
        heads = {
            thread: saver.get({"configurable": {"thread_id": thread}})
            for thread in threads_of(conversation.pk)
        }
    return {
        "id": conversation.pk,
        "started": conversation.created_at,
        "identity": conversation.identity,
        "events": [event.as_json() for event in conversation.events.order_by("seq")],
        "cases": [case.as_json() | case.details for case in conversation.cases.order_by("opened_seq")],
        "approvals": list(conversation.approvals.values("case", "data", "status", "decided_at", "note")),
        "effects": list(conversation.effects.values("case_id", "name", "facts", "status", "created_at")),
        "notes": list(conversation.notes.values("text", "at")),
        "ratings": list(conversation.ratings.values("case", "score")),
        "files": [
            {"name": file.name, "type": file.type, "base64": b64encode(file.read()).decode()}
            for file in conversation.attachments.all()
        ],
        "state": {thread: head["channel_values"] for thread, head in heads.items() if head},
    }


def erase(who: str, operator: User | None = None) -> Run:
    """One transaction, so that a run which is killed leaves the customer to be found again."""
    with files_held(wait=False):
        conversations = required(conversations_of(who))
        with runs.recorded(Run.Job.ERASE, operator=operator) as run, transaction.atomic():
            for conversation in conversations:
                _erase(conversation.pk)
            run.counts["conversations"] = len(conversations)
    return run


def _erase(key: UUID) -> None:
    conversation = Conversation.objects.select_for_update().get(pk=key)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s::bigint)", [locks.lock_key(key)])
        if not cursor.fetchone()[0] or conversation.inputs.filter(state=Input.State.PENDING).exists():
            raise runs.Busy(_("The assistant is at work in one of these conversations. Try again shortly."))
        for table in CHECKPOINT_TABLES:
            cursor.execute(f"DELETE FROM {table} WHERE thread_id = ANY(%s)", [threads_of(key)])
        cursor.execute("DELETE FROM store WHERE prefix = %s", [f"customers.{conversation.memory}"])
    store.discard(conversation.archive, *conversation.attachments.values_list("file", flat=True))
    for relation in Conversation._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.auto_created and model and not model._meta.proxy and model._meta.label not in KEPT:
            model.objects.filter(conversation=key).delete()
    _make_impersonal(conversation)
    # Nobody owns it any more. It stays for the ledger to point at.
    nobody = Conversation(key, memory=uuid4().hex, created_at=conversation.created_at)
    nobody.had_person, nobody.staff = conversation.had_person, conversation.staff
    nobody.save(force_update=True)


def _make_impersonal(conversation: Conversation) -> None:
    def only(data: dict[str, Any], *more: str) -> dict[str, Any]:
        return {name: data[name] for name in (*IMPERSONAL, *more) if name in data}

    conversation.inputs.filter(intervention=None).delete()
    conversation.inputs.update(payload={}, state=Input.State.DONE)
    conversation.interventions.update(why="")
    pending = conversation.approvals.filter(status=Approval.Status.PENDING)
    pending.update(status=Approval.Status.WITHDRAWN, decided_at=Now())
    for approval in conversation.approvals.all():
        approval.data, approval.note = only(approval.data) | {"why": ERASED(), "facts": []}, ""
        approval.save()
    for effect in conversation.effects.all():
        effect.facts, effect.answer = only(effect.facts, "order"), None
        effect.save()
    for case in conversation.cases.all():
        if case.current_step:
            case.status = Case.Status.CANCELLED
            if not conversation.effects.filter(case_id=case.pk).exists():
                Claim.objects.filter(case_id=case.pk).delete()
        case.details, case.digests, case.remind_at, case.expire_at = only(case.details), [], None, None
        case.current_step = case.asking = case.signal = case.question = ""
        case.save()
