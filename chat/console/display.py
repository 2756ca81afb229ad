"""Stored data, worded for the operator who is looking."""

from decimal import Decimal
from heapq import merge
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from agent.wording import localise, money
from chat.desk import channels
from chat.desk.models import SavedReply
from chat.models import Case, Conversation
from chat.runtime import transcript
from chat.runtime.flows import flows

SHOWN_MESSAGES = 100
UNSPOKEN = ("case", "entry", "form")  # types of event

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


def whole_number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def name_of(operator: User) -> str:
    return operator.get_full_name() or operator.username


def customer_of(conversation: Conversation, case_details: dict[str, Any] | None) -> str:
    known = conversation.identity.get("name") or conversation.identity.get("email")
    return known or (case_details or {}).get("email") or _("Visitor %(id)s") % {"id": conversation}


def stage_of(case: Case) -> str:
    """Where it last waited, by the name that the customer's step tracker gives that."""
    step = case.last_wait.partition("/")[0]
    flow = flows().versions.get((case.flow, case.version))
    if flow and flow.stages and step in (steps := list(flow.graph.nodes)):
        reached = [label for first, label in flow.stages.items() if steps.index(first) <= steps.index(step)]
        return str(worded((reached or list(flow.stages.values())[:1])[-1]()))
    return step.replace("_", " ").capitalize()


def transcript_of(request: HttpRequest, conversation: Conversation) -> dict[str, Any]:
    """The context of console/transcript.html: the latest page, or the one before a `seq`."""
    if conversation.archive:
        transcript.reopen(conversation.pk)
    events, notes = (
        conversation.events.exclude(type__in=UNSPOKEN),
        conversation.notes.select_related("author"),
    )
    if before := whole_number(request.GET.get("before", "")):
        notes = notes.filter(at__lt=conversation.events.filter(seq=before).values("at"))
        events = events.filter(seq__lt=before)
    latest = list(events.order_by("-seq")[: SHOWN_MESSAGES + 1])
    shown, earlier = latest[:SHOWN_MESSAGES][::-1], None
    if len(latest) > SHOWN_MESSAGES:
        earlier, notes = shown[0].seq, notes.filter(at__gte=shown[0].at)
    latest_notes = list(notes.order_by("-pk")[:SHOWN_MESSAGES])[::-1]
    aids = list(conversation.aids.order_by("pk").values_list("kind", "of", "text"))
    written = {(kind, of): text for kind, of, text in aids}
    drafts = list(channels.drafts(conversation.pk).values_list("data", "done"))
    unsent = {seq for data, _is_discarded in drafts for seq in data["seqs"]}
    for event in shown:
        event.is_unsent = event.seq in unsent  # type: ignore[attr-defined]
        event.translation = written.get(("translation", str(event.seq)))  # type: ignore[attr-defined]
        for file in event.data.get("files", []):
            file["description"] = written.get(("photo", file["id"]))
    last = [event for event in shown if event.type == "message" and event.author != "assistant"][-1:]
    both: list[list[Any]] = [shown, latest_notes]
    return {
        "conversation": conversation,
        "entries": list(merge(*both, key=attrgetter("at"))),
        "briefing": next((text for kind, _of, text in reversed(aids) if kind == "summary"), ""),
        # Only while nobody has answered the message that it answers.
        "suggestion": last and written.get(("suggestion", str(last[0].seq))),
        "has_model": bool(settings.STILLHERE_MODEL),
        "has_drafts": any(not is_discarded for _data, is_discarded in drafts),
        "earlier": earlier,
        "before": before,
        "saved_replies": SavedReply.objects.all(),
    }
