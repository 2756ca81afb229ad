"""The inbox, and the page on which an operator talks to a customer."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from agent.text import clean
from chat.console import actions, orders, pulse, search
from chat.console.display import as_money, customer_of, name_of, stage_of, transcript_of, worded
from chat.console.workspace import Row, Workspace
from chat.desk import outcomes, roles, states, words
from chat.desk.aids.models import Spend
from chat.desk.models import Handover
from chat.models import WEB, Case, Contact, Conversation, Event, digest
from chat.realtime import presence
from chat.web import access

PREVIEW = 200
PAST, MAX_SEARCH = 5, 254
STATUSES = {"waiting": _("Waiting"), "open": _("Open"), "snoozed": _("Snoozed"), "resolved": _("Resolved")}


@admin.register(Conversation)
class ConversationAdmin(Workspace):
    tabs = {"all": _("All"), "waiting": _("Waiting"), "mine": _("Mine"), "unassigned": _("Unassigned")}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("pulse", view(pulse.pulse), name="pulse"),
            path("<uuid:key>/act", view(actions.act), name="chat_conversation_act"),
            path("<uuid:key>/orders", view(orders.panel), name="chat_conversation_orders"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conversation]:
        return states.with_status(Conversation.objects.filter(staff=False))

    def listed(self, request: HttpRequest, tab: str) -> QuerySet[Conversation]:
        """Unless a status is chosen, Mine and Unassigned have only what is waiting or open."""
        whose = {"mine": Q(operator=request.user.pk), "unassigned": Q(operator=None)}
        usual = states.ACTIVE if tab in whose else Q()
        status = states.STATES.get("waiting" if tab == "waiting" else request.GET.get("status", ""), usual)
        return states.inbox(whose.get(tab, Q()) & status)

    def found(self, term: str) -> QuerySet[Conversation]:
        term = clean(term)[:MAX_SEARCH]
        if term.startswith("tag:"):
            return states.inbox(Q(tags__contains=[term.removeprefix("tag:").strip().lower()]))
        keys = [
            *search.cases_matching(term).values_list("conversation", flat=True)[: words.MOST_FOUND],
            *Contact.objects.filter(digest=digest(term)).values_list("pk", flat=True)[: words.MOST_FOUND],
            *words.found(term),
        ]
        matching = Q(pk__in=keys) | Q(memory=access.memory_of(term)) | search.id_starts_with("id", term)
        return Conversation.objects.filter(matching, staff=False).order_by("-updated_at")

    def render(self, request: HttpRequest, obj: Any, **context: Any) -> HttpResponse:
        return super().render(request, obj, statuses=STATUSES, **context)

    def rows(self, keys: list[Any]) -> list[Row]:
        last = (
            Event.objects.filter(conversation=OuterRef("pk"), type="message")
            .exclude(author="assistant")
            .order_by("-seq")[:1]
        )
        case = Case.objects.filter(conversation=OuterRef("pk")).order_by("-opened_seq")[:1]
        conversations = states.with_status(Conversation.objects.filter(pk__in=keys)).annotate(
            last_text=Subquery(last.values("text")),
            reach=F("contact__address"),
            details=Subquery(case.values("details")),
        )
        return [as_row(conversation) for conversation in conversations.select_related("operator")]

    def page(self, request: HttpRequest, obj: Conversation) -> HttpResponse:
        cases = list(obj.cases.order_by("-opened_seq")[:20])
        turns = obj.inputs.order_by("-id")
        online, contact = presence.online(), Contact.objects.filter(conversation=obj).first()
        return self.render(
            request,
            obj,
            customer=customer_of(obj, {"email": outcomes.address_of(obj) or (contact and contact.address)}),
            contact=contact,
            standing=standing_of(obj),
            wakes=obj.snoozed_until != states.UNTIL_THEY_WRITE and obj.snoozed_until,
            viewers=[name_of(each) for each in User.objects.filter(pk__in=pulse.others_in(request, obj.pk))],
            past=same_customer(obj),
            has_orders=settings.STILLHERE_SHOP != "off",
            handover=worded(Handover.objects.filter(conversation=obj).values().first()),
            cases=[(case, worded(case.details), stage_of(case)) for case in cases],
            pending=[
                (each, as_money(each.amount, each.data.get("currency", "")))
                for each in obj.approvals.filter(status="pending")
            ],
            last_said=obj.events.filter(author="customer").order_by("-seq")[:3],
            missed=turns.filter(missed=True)[:3],
            without_model=turns.exclude(model_failure="").defer("payload")[:3],
            spend=Spend.objects.filter(conversation=obj.pk).aggregate(
                tokens=Sum("tokens"), seconds=Sum("seconds")
            ),
            team=[(each.pk, name_of(each), each.pk in online) for each in roles.holders_of(actions.REPLY)],
            **transcript_of(request, obj),
        )


def same_customer(conversation: Conversation) -> list[Any]:
    """Their other conversations: from the same browser or account, or about the same email."""
    emails = {digest(email) for email in [outcomes.address_of(conversation)] if email}
    proved = Case.objects.filter(digests__overlap=list(emails)).values_list("conversation", flat=True)[:100]
    written = Contact.objects.filter(digest__in=emails).values_list("pk", flat=True)[:100]
    theirs = Conversation.objects.filter(Q(memory=conversation.memory) | Q(pk__in=[*proved, *written]))
    others = theirs.filter(last_seq__gt=0, staff=False).exclude(pk=conversation.pk)
    return list(others.order_by("-updated_at").only("title", "updated_at")[:PAST])


def standing_of(conversation: Any) -> tuple[str, Any]:
    """A CSS class, and the words."""
    if conversation.status == "waiting":
        return "pending", _("Needs a reply") if conversation.taken_over else _("Waiting")
    if conversation.status == "open":
        return "done", _("With a person") if conversation.taken_over else _("Open")
    is_the_teams = conversation.status == "snoozed" or conversation.closed
    return "", STATUSES[conversation.status] if is_the_teams else ""


def as_row(conversation: Any) -> Row:
    since = conversation.wants_person_since or conversation.updated_at
    preview = (conversation.last_text or conversation.title)[:PREVIEW]
    known = (
        conversation.details if (conversation.details or {}).get("email") else {"email": conversation.reach}
    )
    tags = [
        ("urgent", conversation.urgent and _("Urgent")),
        standing_of(conversation),
        ("", conversation.trial and _("Trial")),
        ("", {WEB: "", "email": _("Email")}.get(conversation.channel, conversation.channel)),
        ("", conversation.operator and name_of(conversation.operator)),
        *(("tag", f"#{tag}") for tag in conversation.tags),
    ]
    shown = [(kind, label) for kind, label in tags if label]
    return Row(conversation.pk, customer_of(conversation, known), since, lines=[preview], tags=shown)
