"""The page on which the owner writes guidance for the model, and tries it before saving."""

from dataclasses import replace
from typing import Any, cast
from uuid import uuid4

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chat.console.base import SinglePage, require
from chat.console.fields import TextField
from chat.desk.aids import guidance
from chat.desk.aids.models import Guidance
from chat.models import Conversation

MAX_TRIED = 5  # messages
SHOWN_CHANGES = 10


class GuidanceForm(forms.Form):
    text = TextField(
        label=_("Tone, do's and don'ts, and when to hand over"),
        required=False,
        max_length=guidance.MAX_GUIDANCE,
        widget=forms.Textarea({"rows": 10}),
    )
    trial = TextField(
        label=_("What a customer might write, one message on a line"), required=False, max_length=2000
    )

    def clean_trial(self) -> list[str]:
        lines = [line for line in self.cleaned_data["trial"].splitlines() if line.strip()]
        if "try" in self.data and not 0 < len(lines) <= MAX_TRIED:
            raise forms.ValidationError(gettext("Write one to %(most)s messages.") % {"most": MAX_TRIED})
        return lines


@admin.register(Guidance)
class GuidanceAdmin(SinglePage):
    def page(self, request: HttpRequest) -> HttpResponse:
        form, tried = GuidanceForm(request.POST or None, initial={"text": guidance.in_force()}), []
        if form.is_bound:
            require(request, "aids.change_guidance")
        if form.is_valid() and "try" in request.POST:
            tried = try_out(form.cleaned_data["text"], form.cleaned_data["trial"])
        elif form.is_valid():
            text = None if "reset" in request.POST else form.cleaned_data["text"]
            Guidance.objects.create(text=text, changed_by=cast(User, request.user))
            messages.success(request, gettext("Saved. The model follows it from the next message on."))
            return redirect(request.path)
        changes = Guidance.objects.select_related("changed_by").order_by("-pk")[:SHOWN_CHANGES]
        context = {"form": form, "tried": tried, "changes": changes, "model": settings.STILLHERE_MODEL}
        return self.render(
            request, "console/guidance.html", has_setting=bool(settings.STILLHERE_GUIDANCE), **context
        )


def try_out(text: str, lines: list[str]) -> list[dict[str, Any]]:
    """A conversation in memory, on ports that cannot write."""
    # Here, since they load LangGraph.
    from langgraph.checkpoint.memory import InMemorySaver

    from agent.assistant import Assistant
    from agent.history.dry_run import DryRun, ReplaySources
    from chat.runtime.assistant import ports_for
    from chat.runtime.flows import flows

    real = replace(ports_for(Conversation()), guidance=text)
    ports = replace(DryRun(ReplaySources(real), timezone.now()).ports, voice=real.voice)
    assistant = Assistant(uuid4().hex, flows(), InMemorySaver(), ports)
    turns = [assistant.turn({"kind": "message", "id": str(n), "text": line}) for n, line in enumerate(lines)]
    return [{"text": line, "turn": turn} for line, turn in zip(lines, turns, strict=True)]
