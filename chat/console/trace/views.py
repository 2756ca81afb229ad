"""The pages of a trace, a replay and a rewind."""

import json
from typing import Any, cast
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from agent.dialogue.graph import DIALOGUE
from chat.console.base import require
from chat.console.trace import interventions, replays, timeline
from chat.console.trace.diagrams import drawings
from chat.console.trace.errors import Refusal
from chat.console.trace.forms import ReplayForm, WhyForm
from chat.console.trace.graph_turns import is_the_graphs, trace_of
from chat.console.trace.timeline import MAX_LISTED, Json
from chat.graphs.assistant import graph
from chat.models import Case, Conversation, Effect
from chat.runtime.flows import flows
from chat.web import access


def conversation(request: HttpRequest, key: UUID) -> HttpResponse:
    require(request, "trace.view_trace")
    subject = _visible(request, get_object_or_404(Conversation, pk=key))
    trace = trace_of(subject, _before(request))
    steps = _steps(trace)
    own = [step for step in steps if not step["case"]]
    drawn = graph() if is_the_graphs(subject) else DIALOGUE
    graphs = [
        {"drawings": list(drawings(drawn, own, ended=not own or own[-1]["kind"] in ("ran", "restored")))}
    ]
    for case in subject.cases.filter(pk__in={step["case"] for step in steps}).order_by("opened_seq"):
        graphs.append(_graph(case, [step for step in steps if step["case"] == str(case.pk)]))
    title = _("Trace of conversation %(name)s") % {"name": subject}
    return _render(request, "trace", title, conversation=subject, trace=trace, graphs=graphs)


def case(request: HttpRequest, key: UUID) -> HttpResponse:
    require(request, "trace.view_trace")
    subject = _visible(request, get_object_or_404(Case, pk=key))
    if is_the_graphs(subject):
        return redirect("admin:trace_conversation", subject.conversation_id)
    form = WhyForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        require(request, "chat.advance_case")
    if form.is_valid():
        try:
            interventions.retry(subject, cast(User, request.user), form.cleaned_data["why"])
            messages.success(request, _("The case is being tried again."))
        except Refusal as refusal:
            messages.warning(request, str(refusal))
        return redirect(request.path)
    trace = trace_of(subject, _before(request))
    return _render(
        request,
        "trace",
        _("Trace of case %(name)s") % {"name": subject},
        conversation=subject.conversation,
        case=subject,
        trace=trace,
        graphs=[_graph(subject, _steps(trace))],
        effects=Effect.objects.filter(case_id=key).order_by("pk")[:MAX_LISTED],
        form=form,
    )


def replay(request: HttpRequest, key: UUID, checkpoint: UUID) -> HttpResponse:
    require(request, "trace.travel")
    subject = _visible(
        request, Case.objects.filter(pk=key).first() or get_object_or_404(Conversation, pk=key)
    )
    back = reverse(f"admin:trace_{subject._meta.model_name}", args=[key])
    try:
        state = replays.state_at(subject, str(checkpoint))
    except Refusal as refusal:
        messages.warning(request, str(refusal))
        return redirect(back)
    initial = {"state": json.dumps(dict(sorted(state.items(), key=_brevity)), indent=2, ensure_ascii=False)}
    form, result = ReplayForm(request.POST if request.method == "POST" else None, initial=initial), None
    if form.is_valid():
        try:
            edits, alone = form.cleaned_data["state"], form.cleaned_data["alone"]
            result = replays.replay(subject, str(checkpoint), edits, alone=alone)
        except Refusal as refusal:
            form.add_error("state", str(refusal))
    node = request.GET.get("node", "")[:100]
    return _render(request, "replay", _("Replay"), form=form, result=result, node=node, back=back)


def rewind(request: HttpRequest, key: UUID, turn: int) -> HttpResponse:
    require(request, "trace.travel")
    subject = _visible(request, get_object_or_404(Conversation, pk=key))
    row = get_object_or_404(subject.inputs, pk=turn)
    back = reverse("admin:trace_conversation", args=[key])
    form = WhyForm(request.POST if request.method == "POST" else None)
    try:
        if form.is_valid():
            interventions.rewind(key, turn, cast(User, request.user), form.cleaned_data["why"])
            messages.success(request, _("The rewind has been accepted."))
            return redirect(f"{back}#latest")
        cases = replays.foresee(key, turn)
    except Refusal as refusal:
        messages.warning(request, str(refusal))
        return redirect(back)
    return _render(
        request, "rewind", _("Rewind"), form=form, turn=timeline.shown_turn(row, []), cases=cases, back=back
    )


def _visible(request: HttpRequest, subject: Any) -> Any:
    if access.is_hidden_from(request.user, subject):
        raise Http404
    return subject


def _before(request: HttpRequest) -> str:
    try:
        return str(UUID(request.GET.get("before", "")))
    except ValueError:
        return ""


def _steps(trace: Json) -> list[Json]:
    return [step for turn in trace["turns"] for step in turn["steps"]]


def _graph(case: Case, steps: list[Json]) -> Json:
    flow = flows().versions.get((case.flow, case.version))
    ended = bool(steps) and "outcome" in steps[-1]["input"] | steps[-1]["changes"]
    return {"case": case, "drawings": list(drawings(flow.compiled, steps, ended=ended)) if flow else []}


def _brevity(item: tuple[str, Any]) -> tuple[bool, bool]:
    """What is most often edited comes first."""
    return item[0] != "input", isinstance(item[1], dict | list)


def _render(request: HttpRequest, page: str, title: str, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"console/trace/{page}.html", context)
