"""What an operator does in a conversation. The page sends it in the background, and stays where it is."""

from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from chat.console.base import require
from chat.console.fields import TextField
from chat.desk import enquiries, roles, takeover
from chat.desk.aids import writing
from chat.models import Conversation
from chat.web import limits

REPLY = "chat.reply_conversation"
WITH_TEXT = ("reply", "ask", "note")


class ActionForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(a, a) for a in (*WITH_TEXT, "take_over", "hand_back", "assign", "aid")]
    )
    text = TextField(required=False, max_length=limits.MAX_TEXT)
    client_id = forms.CharField(required=False, max_length=limits.MAX_CLIENT_ID)
    assignee = forms.ModelChoiceField(User.objects.none(), required=False)
    approval = forms.IntegerField(required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        cast(Any, self.fields["assignee"]).queryset = roles.holders_of(REPLY)

    def clean(self) -> None:
        if self.cleaned_data.get("action") in WITH_TEXT and self.cleaned_data.get("text") == "":
            self.add_error("text", _("Write something first."))


@require_POST
def act(request: HttpRequest, key: UUID) -> HttpResponse:
    require(request, "chat.decide_approval" if request.POST.get("action") == "ask" else REPLY)
    conversation, operator = get_object_or_404(Conversation, pk=key, staff=False), cast(User, request.user)
    form = ActionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"detail": str(next(iter(form.errors.values()))[0])}, status=422)
    given = form.cleaned_data
    match given["action"]:
        case "reply":
            takeover.reply(key, operator, given["text"], given["client_id"])
        case "note":
            takeover.add_note(key, operator, given["text"], given["client_id"])
        case "take_over":
            takeover.take_over(key, operator)
            writing.ask_for(conversation)
        case "hand_back":
            takeover.hand_back(key)
        case "aid":
            writing.ask_for(conversation)
        case "assign":
            takeover.assign(key, given["assignee"])
        case "ask":
            approval = get_object_or_404(conversation.approvals, pk=given["approval"])
            if not enquiries.ask(approval, operator, given["text"], given["client_id"]):
                return JsonResponse({"detail": _("This request is no longer waiting.")}, status=409)
    return HttpResponse(status=204)
