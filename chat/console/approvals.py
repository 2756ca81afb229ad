"""The queue of approvals, and the page on which an operator decides one."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agent.adapter.decisions import BadDecision
from agent.text import clean
from chat.console import search
from chat.console.approval_rows import ESCALATED, as_row, with_marks
from chat.console.base import require
from chat.console.display import as_money, transcript_of, worded
from chat.console.fields import TextField
from chat.console.reviews import ReviewForm
from chat.console.workspace import Row, Workspace, filters_of
from chat.desk import precedents, roles
from chat.graphs import verdicts
from chat.models import Approval, Enquiry
from chat.runtime import approvals
from chat.web import limits

DECIDE = "chat.decide_approval"
OUTCOMES = {"approve": "approved", "reject": "rejected", "send_back": "sent_back"}
AMOUNT_BOX = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "data-key": "l"})


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=[(decision, decision) for decision in OUTCOMES])
    document = forms.CharField(required=False, strip=False)
    amount = forms.DecimalField(label=_("Amount"), required=False, max_digits=15, widget=AMOUNT_BOX)
    note = TextField(label=_("Note to the customer"), required=False, max_length=limits.MAX_NOTE)

    def clean(self) -> None:
        if self.cleaned_data.get("decision") != "approve":
            self.errors.pop("amount", None)
            self.cleaned_data["amount"] = None
        elif self.data.get("amount") == "":  # it must not be read as "all of it"
            self.add_error("amount", gettext("Enter the amount to approve, or reject the request."))
        if self.cleaned_data.get("decision") != "approve" and self.cleaned_data.get("note") == "":
            self.add_error("note", gettext("Tell the customer why."))


@admin.register(Approval)
class ApprovalAdmin(Workspace):
    tabs = {
        "pending": _("Pending"),
        "mine": _("Mine"),
        "answered": _("Answered"),
        "escalated": _("Escalated"),
        "settled": _("Settled"),
    }

    def has_view_permission(self, request: HttpRequest, obj: Approval | None = None) -> bool:
        return request.user.has_perm(DECIDE) or super().has_view_permission(request, obj)

    def listed(self, request: HttpRequest, tab: str) -> QuerySet[Approval]:
        flow = clean(request.GET.get("flow", ""))
        of_flow = Approval.objects.filter(case__flow=flow) if flow else Approval.objects.all()
        if tab == "settled":
            return of_flow.exclude(status=Approval.Status.PENDING).order_by("-id")
        only: dict[str, Any] = {
            "mine": Q(conversation__operator=request.user.pk),
            "answered": Exists(Enquiry.objects.filter(approval=OuterRef("pk"), answered_at__isnull=False)),
            "escalated": ESCALATED,
        }
        return of_flow.filter(only.get(tab, Q()), status=Approval.Status.PENDING).order_by("id")

    def found(self, term: str) -> QuerySet[Approval]:
        cases = list(search.cases_matching(term).values_list("pk", flat=True))
        return Approval.objects.filter(case__in=cases).order_by("-id")

    def rows(self, keys: list[Any]) -> list[Row]:
        return [as_row(approval) for approval in with_marks().filter(pk__in=keys)]

    def render(self, request: HttpRequest, obj: Any, **context: Any) -> HttpResponse:
        return super().render(request, obj, flows=SimpleLazyObject(recent_flows), **context)

    def page(self, request: HttpRequest, obj: Approval) -> HttpResponse:
        data = request.POST or None
        form = (
            ReviewForm(obj, data)
            if "review" in obj.data
            else DecisionForm(data, initial={"amount": obj.amount})
        )
        if request.method == "POST":
            require(request, DECIDE)
            if form.is_valid() and (response := self.decide(request, obj, form)):
                return response
        currency, limit = obj.data.get("currency", ""), roles.limit_of(cast(User, request.user))
        return self.render(
            request,
            obj,
            form=form,
            may_decide=obj.status == Approval.Status.PENDING and request.user.has_perm(DECIDE),
            data=worded(obj.data),
            asked=as_money(obj.amount, currency),
            approved=as_money(obj.approved_amount, currency),
            limit=as_money(limit, settings.STILLHERE_CURRENCY),
            above_limit=not roles.is_within(limit, obj.amount, currency),
            enquiries=obj.enquiries.select_related("asked_by").order_by("pk"),
            timers=obj.timers.filter(kind__in=["remind", "escalate", "expire"]).order_by("due_at"),
            similar=SimpleLazyObject(lambda: similar_to(obj)),
            **transcript_of(request, obj.conversation),
        )

    def decide(self, request: HttpRequest, approval: Approval, form: forms.Form) -> HttpResponse | None:
        given = form.cleaned_data
        operator = cast(User, request.user)
        try:
            if isinstance(form, ReviewForm):
                verdicts.decide(approval, operator, note=given["note"], **form.decision)
            elif given["decision"] == "send_back":
                approvals.send_back(approval, operator, given["document"], given["note"])
            else:
                approved = given["decision"] == "approve"
                approvals.decide(
                    approval, operator, approved=approved, amount=given["amount"], note=given["note"]
                )
        except (approvals.NoSuchDocument, BadDecision) as error:
            form.add_error(None, worded(getattr(error, "text", str(error))))
            return None
        except (approvals.BadAmount, approvals.AboveLimit) as error:
            form.add_error("amount" if approval.lowerable else None, str(error))
            return None
        except approvals.AlreadySettled as error:
            if not is_repeat(approval, operator, given):
                messages.error(request, gettext("Your decision was not recorded. %(why)s") % {"why": error})
                return redirect(request.get_full_path())
        row = as_row(approval)
        messages.success(request, f"{approval.get_status_display()}: {row.title} {row.figure}")
        # To the list and not to the next one, which a second press of Enter would decide unread.
        return redirect(reverse("admin:chat_approval_changelist") + filters_of(request))


def is_repeat(approval: Approval, operator: User, given: dict[str, Any]) -> bool:
    """The very decision that stands, from the same operator: a double click, or a page sent again."""
    return (
        "review" not in approval.data
        and (approval.decided_by, approval.status, approval.note)
        == (
            operator,
            OUTCOMES[given["decision"]],
            given["note"],
        )
        and approval.approved_amount in (given["amount"] or approval.amount, None)
    )


def recent_flows() -> dict[str, str]:
    latest = Approval.objects.order_by("-id").values("pk")[:1000]
    one_each = Approval.objects.filter(pk__in=latest).order_by("case__flow").distinct("case__flow")
    return {flow: worded(data["title"]) for flow, data in one_each.values_list("case__flow", "data")}


def similar_to(approval: Approval) -> dict[str, Any]:
    found = precedents.most_like(approval)
    return {"ready": found is not None, "cases": [(as_row(each), each.note) for each in found or []]}
