from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.timesince import timesince
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from chat import approvals, limits
from chat.admin import search
from chat.admin.base import PageAdmin, require
from chat.admin.fields import TextField
from chat.admin.showing import COLOURS, as_money, messages_of, worded
from chat.models import Approval

DECIDE = "chat.decide_approval"


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=[("approve", "approve"), ("reject", "reject")])
    amount = forms.DecimalField(label=_("Amount"), required=False, max_digits=15)
    note = TextField(label=_("Note to the customer"), required=False, max_length=limits.MAX_NOTE)

    def clean(self) -> None:
        if self.cleaned_data.get("decision") == "reject" and self.cleaned_data.get("note") == "":
            self.add_error("note", gettext("Tell the customer why."))


class StatusFilter(admin.SimpleListFilter):
    """With nothing chosen the list is the queue."""

    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Approval.Status.choices, ("all", _("All"))]

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]

    def value(self) -> str:
        return super().value() or ("all" if self.request.GET.get("q") else "pending")

    def queryset(self, request: HttpRequest, queryset: QuerySet[Approval]) -> QuerySet[Approval]:
        return queryset if self.value() == "all" else queryset.filter(status=self.value())


@admin.register(Approval)
class ApprovalAdmin(PageAdmin):
    list_display = ["request", "amount", "reason", "why", "waited", "standing", "decided_by"]
    list_filter = [StatusFilter]
    list_select_related = ["decided_by"]
    search_fields = ["id"]
    search_help_text = search.HELP

    def has_view_permission(self, request: HttpRequest, obj: Approval | None = None) -> bool:
        return request.user.has_perm(DECIDE) or super().has_view_permission(request, obj)

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return ["id"] if request.GET.get("status", "pending") == "pending" else ["-id"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        term = search_term.strip()
        return (queryset.filter(case__in=search.cases_matching(term)) if term else queryset), False

    def page(self, request: HttpRequest, obj: Approval) -> HttpResponse:
        form = DecisionForm(request.POST or None, initial={"amount": obj.amount})
        if request.method == "POST":
            require(request, DECIDE)
            if form.is_valid() and (response := self.decide(request, obj, form)):
                return response
        currency = obj.data.get("currency", "")
        return self.render(
            request,
            obj,
            form=form,
            data=worded(obj.data),
            asked=as_money(obj.amount, currency),
            approved=as_money(obj.approved_amount, currency),
            can_decide=request.user.has_perm(DECIDE),
            **messages_of(obj.conversation, request.GET.get("before", "")),
        )

    def decide(self, request: HttpRequest, approval: Approval, form: DecisionForm) -> HttpResponse | None:
        given = form.cleaned_data
        approved = given["decision"] == "approve"
        operator = cast(User, request.user)
        try:
            approvals.decide(
                approval, operator, approved=approved, amount=given["amount"], note=given["note"]
            )
        except approvals.BadAmount as error:
            form.add_error("amount", str(error))
            return None
        except approvals.AlreadySettled as error:
            messages.error(request, gettext("Your decision was not recorded. %(why)s") % {"why": error})
            return redirect(request.path)
        messages.success(request, gettext("Approved.") if approved else gettext("Rejected."))
        return redirect("admin:chat_approval_changelist")

    @display(description=_("request"), header=True)
    def request(self, approval: Approval) -> list[str]:
        data = approval.data
        return [f"{worded(data['title'])} {data.get('order') or ''}", data.get("email") or ""]

    @display(description=_("amount"))
    def amount(self, approval: Approval) -> str:
        return as_money(approval.approved_amount or approval.amount, approval.data.get("currency", ""))

    @display(description=_("reason"))
    def reason(self, approval: Approval) -> str:
        return Truncator(approval.data.get("reason") or "").chars(80)

    @display(description=_("why it needs a person"))
    def why(self, approval: Approval) -> str:
        return str(worded(approval.data["why"]))

    @display(description=_("waited"), ordering="id")
    def waited(self, approval: Approval) -> str:
        return timesince(approval.created_at, approval.decided_at, depth=1)

    @display(description=_("status"), label=COLOURS)
    def standing(self, approval: Approval) -> tuple[str, str]:
        return approval.status, approval.get_status_display()
