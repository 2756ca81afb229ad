"""An operator's own conversation with the analyst. It takes the same way as a customer's."""

from typing import Any
from uuid import UUID, uuid4

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import get_language, gettext
from pydantic import ValidationError

from agent.wording import localise
from chat.console.analyst import downloads
from chat.console.analyst.models import Result
from chat.console.base import SinglePage
from chat.models import Conversation
from chat.runtime import inbox, transcript
from chat.web import access, limits
from chat.web.messages import NewMessage, accept

SHOWN_MESSAGES = 20
FORMATS = {"html": downloads.as_html, "csv": downloads.as_csv}


@admin.register(Result)
class AnalystAdmin(SinglePage):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(access.ASK_ANALYST)

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<uuid:case>.<slug:kind>", self.download, "analyst_download"), *super().get_urls()]

    def page(self, request: HttpRequest) -> HttpResponse:
        conversation = theirs(request).order_by("-created_at").first()
        if request.method == "POST":
            if not conversation or "new" in request.POST:
                conversation = Conversation.objects.create(
                    staff=True, memory=memory_of(request), language=(get_language() or "en")[:2]
                )
            if "new" in request.POST or ask(request, conversation):
                return redirect(request.path)
        # Read first: once it is false, the answer is there to read.
        busy = inbox.pending().filter(conversation=conversation).exists()
        return self.render(
            request,
            "console/analyst/page.html",
            busy=busy,
            said=said_in(conversation) if conversation else [],
            client_id=uuid4().hex,
            max_length=limits.MAX_ENTRY,
        )

    def download(self, request: HttpRequest, case: UUID, kind: str) -> HttpResponse:
        if kind not in FORMATS:
            raise Http404
        report = get_object_or_404(Result, key=f"{case}:report", conversation__in=theirs(request))
        return FORMATS[kind](report.value, "zh" if request.GET.get("language") == "zh" else "en")


def memory_of(request: HttpRequest) -> str:
    return f"operator:{request.user.pk}"


def theirs(request: HttpRequest) -> QuerySet[Conversation]:
    return Conversation.objects.filter(staff=True, memory=memory_of(request))


def ask(request: HttpRequest, conversation: Conversation) -> bool:
    try:
        message = NewMessage(client_id=request.POST.get("client_id", ""), text=request.POST.get("text", ""))
        return bool(accept(conversation.pk, message))
    except ValidationError:
        problem = gettext("Write a question of at most %(most)s characters.") % {"most": limits.MAX_TEXT}
    except limits.TooFast as error:
        problem = str(error)
    messages.error(request, problem)
    return False


def said_in(conversation: Conversation) -> list[dict[str, Any]]:
    """Earlier reports are there to download, and the latest is shown too."""
    transcript.reopen(conversation.pk)
    events = conversation.events.filter(type="message").order_by("-seq")[:SHOWN_MESSAGES]
    said = [
        event.as_json() | {"case": event.data.get("card", {}).get("key", "").partition(":")[0]}
        for event in events
    ]
    stored = Result.objects.filter(conversation=conversation)
    kept = set(
        stored.filter(key__in=[f"{each['case']}:report" for each in said]).values_list("key", flat=True)
    )
    for each in said:
        each["pruned"] = bool(each["case"]) and f"{each['case']}:report" not in kept
    latest = next((each for each in said if each["case"]), None)
    if latest and (report := stored.filter(key=f"{latest['case']}:report").first()):
        latest["report"] = localise(report.value | {"spreadsheet": None}, latest["data"]["language"])
    return said[::-1]
