"""What the assistant did not understand. Each becomes an example or an article, or is dismissed."""

from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from agent.text import clean
from chat.console.base import SinglePage, require
from chat.console.display import whole_number, worded
from chat.console.reports.models import Example
from chat.models import Input
from chat.runtime.flows import flows

SHOWN = 25
MAX_PHRASE, MAX_EXAMPLES = 200, 5000


@admin.register(Example)
class MissedAdmin(SinglePage):
    def page(self, request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            return redirect(forget(request) if "forget" in request.POST else settle(request))
        names = intents()
        missed = Input.objects.filter(missed=True, conversation__staff=False).order_by("-due_at")
        taught = Paginator(Example.objects.order_by("-pk"), SHOWN).get_page(request.GET.get("page"))
        return self.render(
            request,
            "console/reports/missed.html",
            missed=[(row, row.payload.get("text", "")[:MAX_PHRASE]) for row in missed[:SHOWN]],
            taught=taught,
            examples=[(example, names.get(example.intent, example.intent)) for example in taught],
            intents=names,
            max_length=MAX_PHRASE,
        )


def intents() -> dict[str, Any]:
    others = {
        "human": _("Wants a person"),
        "knowledge": _("A question for the articles"),
        "smalltalk": _("Small talk"),
    }
    return {flow.name: worded(flow.title()) for flow in flows()} | others


def settle(request: HttpRequest) -> str:
    """Where to go next."""
    require(request, "reports.add_example")
    row = get_object_or_404(Input, pk=whole_number(request.POST.get("turn", "")))
    text, intent = clean(request.POST.get("text", "")).strip()[:MAX_PHRASE], request.POST.get("intent", "")
    if "article" in request.POST:
        return reverse("admin:knowledge_article_add", query={"title": text, "missed": row.pk})
    if "teach" in request.POST and (not text or intent not in intents()):
        messages.error(request, _("Choose what the customer meant, and keep some of their words."))
    elif "teach" in request.POST and Example.objects.count() >= MAX_EXAMPLES:
        messages.error(
            request, _("The limit is %(most)s examples. Remove some first.") % {"most": MAX_EXAMPLES}
        )
    elif Input.objects.filter(pk=row.pk, missed=True).update(missed=False) and "teach" in request.POST:
        operator = cast(User, request.user)
        Example.objects.create(
            conversation_id=row.conversation_id, text=text, intent=intent, taught_by=operator
        )
        messages.success(request, _("Saved. The assistant understands it from now on."))
    return request.path


def forget(request: HttpRequest) -> str:
    require(request, "reports.delete_example")
    Example.objects.filter(pk=whole_number(request.POST["forget"])).delete()
    return request.path
