"""The list of cases, and the page of one."""

import json
from contextlib import suppress
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from chat.console import search
from chat.console.base import PageAdmin, require
from chat.console.display import COLOURS, transcript_of, worded
from chat.console.trace import interventions
from chat.console.trace.errors import Refusal
from chat.models import Case, Effect
from chat.runtime import shop_signals
from chat.runtime.flows import flows
from chat.web import access


@admin.register(Case)
class CaseAdmin(PageAdmin):
    list_display = ["case", "standing", "current_step", "created_at", "updated_at"]
    list_filter = ["status"]
    ordering = ["-created_at"]
    search_fields = ["id"]
    search_help_text = search.HELP

    def get_queryset(self, request: HttpRequest) -> Any:
        cases = super().get_queryset(request)
        if request.user.has_perm(access.ASK_ANALYST):
            return cases
        return cases.exclude(flow__in=list(flows(staff=True).newest))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        term = search_term.strip()
        return (queryset & search.cases_matching(term) if term else queryset), False

    def page(self, request: HttpRequest, obj: Case) -> HttpResponse:
        if request.method == "POST":
            require(request, "chat.advance_case")
            self.advance(request, obj)
            return redirect(request.path)
        return self.render(
            request,
            obj,
            details=worded(obj.details),
            judged_by=json.dumps(worded(obj.details.get("judged_by")), indent=1, ensure_ascii=False),
            effects=Effect.objects.filter(case_id=obj.pk).order_by("pk"),
            approvals=obj.approvals.select_related("decided_by").order_by("pk"),
            **transcript_of(request, obj.conversation),
        )

    def advance(self, request: HttpRequest, case: Case) -> None:
        if "retry" in request.POST and case.status == Case.Status.FAILED:
            with suppress(Refusal):  # another operator has just done it
                interventions.retry(case, cast(User, request.user))
        elif case.signal and request.POST.get("signal") == case.signal:
            shop_signals.send(case, case.signal)
        else:
            messages.warning(request, gettext("The case has moved on since you opened this page."))
            return
        messages.success(request, gettext("The case goes on, and the customer will be told."))

    @display(description=_("case"), header=True)
    def case(self, case: Case) -> list[str]:
        details = worded(case.details)
        return [f"{details['title']} {details.get('order', '')}", details.get("email") or str(case)]

    @display(description=_("status"), label=COLOURS)
    def standing(self, case: Case) -> tuple[str, str]:
        return case.standing
