"""What an operator does in a conversation. The page sends it in the background, and stays where it is."""

import re
from datetime import datetime, timedelta
from typing import Any, cast
from uuid import UUID, uuid4

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from agent.ports.shop import Unavailable
from chat.console import orders
from chat.console.base import require
from chat.console.fields import TextField
from chat.desk import channels, enquiries, errands, roles, states, takeover
from chat.desk.aids import writing
from chat.graphs import verdicts
from chat.models import Conversation
from chat.web import limits
from chat.web.api import STATUSES
from chat.web.attachments import uploads

REPLY = "chat.reply_conversation"
WITH_TEXT = ("reply", "ask", "note")
DECIDING = ("ask", "errand", "approve")
OTHERS = ("take_over", "hand_back", "assign", "aid", "resolved", "open", "snoozed", "tag", "send_drafts")
MAX_REASON = 500


class NoLongerWaiting(Exception):
    pass


REFUSALS: dict[type[Exception], int] = {
    **STATUSES,
    states.BadChange: 422,
    NoLongerWaiting: 409,
    Unavailable: 503,
}


class ActionForm(forms.Form):
    action = forms.ChoiceField(choices=[(a, a) for a in (*WITH_TEXT, *DECIDING, *OTHERS)])
    text = TextField(required=False, max_length=limits.MAX_TEXT)
    client_id = forms.CharField(required=False, max_length=limits.MAX_CLIENT_ID)
    assignee = forms.ModelChoiceField(User.objects.none(), required=False)
    approval = forms.IntegerField(required=False)

    def __init__(self, data: Any, files: Any = None) -> None:
        super().__init__(data, files)
        cast(Any, self.fields["assignee"]).queryset = roles.holders_of(REPLY)

    def clean(self) -> None:
        action, files = (
            self.cleaned_data.get("action"),
            cast(Any, self.files).getlist("files") if self.files else [],
        )
        if len(files) > (limits.MAX_FILES if action == "reply" else 0):
            self.add_error(None, _("Only a reply can have files, and up to %d.") % limits.MAX_FILES)
        elif action in WITH_TEXT and self.cleaned_data.get("text") == "" and not files:
            self.add_error("text", _("Write something first."))


@require_POST
def act(request: HttpRequest, key: UUID) -> HttpResponse:
    require(request, "chat.decide_approval" if request.POST.get("action") in DECIDING else REPLY)
    conversation, form = (
        get_object_or_404(Conversation, pk=key, staff=False),
        ActionForm(request.POST, request.FILES),
    )
    if not form.is_valid():
        return JsonResponse({"detail": str(next(iter(form.errors.values()))[0])}, status=422)
    try:
        carry_out(request, conversation, form.cleaned_data)
    except tuple(REFUSALS) as refusal:
        status = next(status for kind, status in REFUSALS.items() if isinstance(refusal, kind))
        return JsonResponse({"detail": str(refusal)}, status=status)
    return HttpResponse(status=204)


def carry_out(request: HttpRequest, conversation: Conversation, given: dict[str, Any]) -> None:
    key, operator = conversation.pk, cast(User, request.user)
    match given["action"]:
        case "reply":
            files = [
                uploads.store(key, file.name or "", file.read()).pk for file in request.FILES.getlist("files")
            ]
            takeover.reply(key, operator, given["text"], given["client_id"], files)
        case "note":
            takeover.add_note(key, operator, given["text"], given["client_id"])
        case "take_over":
            takeover.take_over(key, operator)
            writing.ask_for(conversation)
        case "hand_back":
            takeover.hand_back(key)
        case "resolved" | "open":
            states.set_status(key, operator, given["action"])
        case "snoozed":
            states.set_status(key, operator, "snoozed", end_of_snooze(given["text"]))
        case "tag":
            states.set_tags(key, re.split("[,，]", given["text"]))
        case "send_drafts":
            channels.send_drafts(key)
        case "aid":
            writing.ask_for(conversation)
        case "assign":
            takeover.assign(key, given["assignee"])
        case "errand":
            asked = orders.request_in(request.POST, conversation, given["text"][:MAX_REASON])
            errands.ask_for(key, operator, given["client_id"] or uuid4().hex, **asked)
        case "approve":
            approval = get_object_or_404(conversation.approvals, pk=given["approval"])
            verdicts.decide(approval, operator, approved=True, amount=None, note="")
        case "ask":
            approval = get_object_or_404(conversation.approvals, pk=given["approval"])
            if not enquiries.ask(approval, operator, given["text"], given["client_id"]):
                raise NoLongerWaiting(_("This request is no longer waiting."))


def end_of_snooze(choice: str) -> datetime | None:
    now = timezone.localtime()
    morning = now.replace(hour=9, minute=0, second=0, microsecond=0)
    ends = {
        "hour": now + timedelta(hours=1),
        "tomorrow": morning + timedelta(days=1),
        "week": morning + timedelta(days=7 - now.weekday()),
    }
    return ends.get(choice)
