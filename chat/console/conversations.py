"""The inbox, and the page on which an operator talks to a customer."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from chat.console import actions, pulse, search
from chat.console.display import customer_of, name_of, stage_of, transcript_of, worded
from chat.console.workspace import Row, Workspace
from chat.desk import roles, takeover
from chat.desk.aids.models import Spend
from chat.desk.models import Handover
from chat.models import Case, Conversation, Event
from chat.realtime import presence
from chat.web import access

PREVIEW = 200
URGENT = Exists(Handover.objects.filter(conversation=OuterRef("pk"), urgent=True))


@admin.register(Conversation)
class ConversationAdmin(Workspace):
    tabs = {"all": _("All"), "waiting": _("Waiting"), "mine": _("Mine"), "person": _("With a person")}

    def get_urls(self) -> list[URLPattern]:
        return [
            path("pulse", self.admin_site.admin_view(pulse.pulse), name="pulse"),
            path("<uuid:key>/act", self.admin_site.admin_view(actions.act), name="chat_conversation_act"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conversation]:
        return Conversation.objects.filter(staff=False)

    def listed(self, request: HttpRequest, tab: str) -> QuerySet[Conversation]:
        latest_first = Conversation.objects.filter(last_seq__gt=0, staff=False).order_by("-updated_at")
        if tab == "waiting":
            return takeover.waiting().alias(urgent=URGENT).order_by("-urgent", "wants_person_since")
        only = {"mine": Q(operator=request.user.pk), "person": Q(taken_over=True)}
        return latest_first.filter(only.get(tab, Q()))

    def found(self, term: str) -> QuerySet[Conversation]:
        by_case = Q(pk__in=list(search.cases_matching(term).values_list("conversation", flat=True)))
        matching = by_case | Q(memory=access.memory_of(term)) | search.id_starts_with("id", term)
        return Conversation.objects.filter(matching, staff=False).order_by("-updated_at")

    def rows(self, keys: list[Any]) -> list[Row]:
        last = Event.objects.filter(conversation=OuterRef("pk"), type="message").order_by("-seq")[:1]
        case = Case.objects.filter(conversation=OuterRef("pk")).order_by("-opened_seq")[:1]
        conversations = Conversation.objects.filter(pk__in=keys).annotate(
            last_text=Subquery(last.values("text")),
            urgent=URGENT,
            details=Subquery(case.values("details")),
        )
        return [as_row(conversation) for conversation in conversations.select_related("operator")]

    def page(self, request: HttpRequest, obj: Conversation) -> HttpResponse:
        cases = list(obj.cases.order_by("-opened_seq")[:20])
        turns = obj.inputs.order_by("-id")
        online = presence.online()
        return self.render(
            request,
            obj,
            customer=customer_of(obj, cases[0].details if cases else None),
            handover=worded(Handover.objects.filter(conversation=obj).values().first()),
            cases=[(case, worded(case.details), stage_of(case)) for case in cases],
            pending=obj.approvals.filter(status="pending").only("case", "conversation"),
            last_said=obj.events.filter(author="customer").order_by("-seq")[:3],
            missed=turns.filter(missed=True)[:3],
            without_model=turns.exclude(model_failure="").defer("payload")[:3],
            spend=Spend.objects.filter(conversation=obj.pk).aggregate(
                tokens=Sum("tokens"), seconds=Sum("seconds")
            ),
            team=[(each.pk, name_of(each), each.pk in online) for each in roles.holders_of(actions.REPLY)],
            **transcript_of(request, obj),
        )


def as_row(conversation: Any) -> Row:
    since = conversation.wants_person_since or conversation.updated_at
    preview = (conversation.last_text or conversation.title)[:PREVIEW]
    row = Row(conversation.pk, customer_of(conversation, conversation.details), since, lines=[preview])
    if conversation.urgent:
        row.tags.append(("urgent", _("Urgent")))
    if conversation.wants_person_since:
        row.tags.append(("pending", _("Needs a reply") if conversation.taken_over else _("Wants a person")))
    elif conversation.taken_over:
        row.tags.append(("done", _("With a person")))
    if conversation.operator:
        row.tags.append(("", name_of(conversation.operator)))
    return row
