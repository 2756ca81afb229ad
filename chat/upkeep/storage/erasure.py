"""Erasing one customer: what it would do, and doing it."""

import json
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from agent.understanding.traces import remove_traces
from chat.console.reports.models import Example
from chat.console.trace.timeline import reader
from chat.files import store
from chat.models import Case, Conversation, Input
from chat.ports.memory import StoredMemory
from chat.runtime import hooks, locks
from chat.upkeep.storage import audit_trail, farewells, runs
from chat.upkeep.storage.customers import Customer, NoSuchCustomer
from chat.upkeep.storage.litter import files_held
from chat.upkeep.storage.mentions import Mention
from chat.upkeep.storage.models import Run
from chat.upkeep.storage.tables import CHECKPOINT_TABLES, threads_of


@dataclass
class Preview:
    """In an operator's words."""

    goes: list[str] = field(default_factory=list)
    in_progress: list[str] = field(default_factory=list)

    @property
    def sections(self) -> dict[str, list[str]]:
        stays = [
            _("Amounts, order numbers, times and who decided"),
            _("Backups, and whatever a shop or a model outside Stillhere keeps"),
        ]
        return {_("What goes"): self.goes, _("In progress"): self.in_progress, _("What stays"): stays}


def preview(customer: Customer) -> Preview:
    outlooks: list[Any] = [each for __, each in _ask(hooks.erasure_planned, customer)]
    shown = Preview(goes=[line for each in outlooks for line in each["goes"]])
    if count := len(customer.conversations):
        shown.goes.insert(0, _("Conversations, with their memory, notes and files: %s") % count)
    if not shown.goes:
        raise NoSuchCustomer
    shown.goes += [line for each in outlooks for line in each["goes_too"]]
    for conversation in customer.conversations:
        if customer.shares(conversation):
            shown.goes.append(_("All of conversation %s, which is someone else's too") % conversation)
        if conversation.taken_over or conversation.wants_person_since:
            shown.in_progress.append(_("Conversation %s is with the team, and is closed.") % conversation)
        shown.in_progress += [_described(case) for case in conversation.cases.all() if case.current_step]
    shown.in_progress += [line for each in outlooks for line in each["in_progress"]]
    return shown


def _described(case: Case) -> str:
    title = case.details["title"]["zh" if (get_language() or "").startswith("zh") else "en"]
    what = " ".join(filter(None, [title, case.details.get("order")]))
    line = _("%(case)s (%(status)s) is cancelled, and the customer is told.")
    return line % {"case": what, "status": case.get_status_display()}


def _ask(hook: Any, customer: Customer) -> list[Any]:
    return hook.send(Conversation, email=customer.email) if customer.email else []


def erase(customer: Customer, operator: User | None = None) -> Run:
    """One transaction, so that a run which is killed leaves the customer to be found again."""
    with files_held(wait=False), runs.recorded(Run.Job.ERASE, operator=operator) as run:
        run.problems += customer.problems
        memories = {each.memory for each in customer.conversations if _remembers(each, customer)}
        taught = Example.objects.filter(conversation__in=customer.conversations)
        remove_traces(list(taught.values_list("text", flat=True)), settings.STILLHERE_CACHE)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '2min'")  # storage may be slow
            letters = [letter for each in customer.conversations for letter in _erase(each, cursor)]
            cursor.execute("DELETE FROM store WHERE prefix = ANY(%s)", [[f"customers.{m}" for m in memories]])
            cursor.execute("DELETE FROM store WHERE value ->> 'for' = ANY(%s)", [list(memories)])
            counts = {"conversations": len(customer.conversations), "orders": 0}
            for __, more in _ask(hooks.erasing, customer):
                counts |= more
        run.counts |= counts
        run.problems += farewells.send(letters)
    return run


def _remembers(conversation: Conversation, customer: Customer) -> bool:
    """Another signed-in customer keeps their memory, unless it names this one."""
    if not conversation.identity or not customer.email or customer.is_signed_in(conversation):
        return True
    with reader(conversation.pk) as saver:
        profile = StoredMemory(saver, conversation.memory).read()
    return Mention(customer.email).is_in(json.dumps(profile, ensure_ascii=False))


def _erase(found: Conversation, cursor: Any) -> list[farewells.Letter]:
    conversation = Conversation.objects.select_for_update().get(pk=found.pk)
    cursor.execute("SELECT pg_try_advisory_xact_lock(%s::bigint)", [locks.lock_key(conversation.pk)])
    if not cursor.fetchone()[0] or conversation.inputs.filter(state=Input.State.PENDING).exists():
        raise runs.JobRunning(_("The assistant is at work in one of these conversations. Try again shortly."))
    for table in CHECKPOINT_TABLES:
        cursor.execute(f"DELETE FROM {table} WHERE thread_id = ANY(%s)", [threads_of(conversation.pk)])
    store.discard(conversation.archive, *conversation.attachments.values_list("file", flat=True))
    cancelled = list(conversation.cases.exclude(current_step=""))
    audit_trail.keep_only(conversation)
    # Nobody owns it any more. Open sockets count on from its last `seq`.
    kept = ("created_at", "last_seq", "language", "had_person", "resolved", "staff")
    nobody = Conversation(conversation.pk, memory=uuid4().hex, erased=True)
    vars(nobody).update({name: getattr(conversation, name) for name in kept})
    nobody.save(force_update=True)
    return farewells.say(conversation, cancelled)
