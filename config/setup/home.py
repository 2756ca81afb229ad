"""The console's first page: what needs doing, and for a new owner the checklist."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from chat.console import counts
from chat.models import Case
from config.setup import saved
from config.setup.admin import done_steps, steps
from config.setup.models import Setting
from shop.models import CHANGED_AND_UNSHIPPED, Order, Refund
from shop.stores.models import Task

OPENED = "opened"


def first_sign_in(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def show_checklist_once(request: HttpRequest) -> HttpResponse:
        user: Any = request.user
        if request.path != "/admin/" or not user.is_superuser or Setting.objects.exists():
            return get_response(request)
        saved.save({OPENED: "yes"}, user)
        return redirect("admin:setup_setting_changelist")

    return show_checklist_once


def what_needs_doing(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    unpaid, tasks = Refund.objects.filter(paid_at=None), Task.objects.filter(done_at=None)
    parcels = Case.objects.filter(status=Case.Status.WAITING, signal="parcel_received")
    work = [
        (_("Approvals"), "chat.approval", {}, counts.pending_approvals(request)),
        (_("Waiting customers"), "chat.conversation", {"show": "waiting"}, counts.waiting_customers(request)),
    ]
    if settings.STILLHERE_SHOP != "off":
        if unpaid.exists() or not settings.STILLHERE_HAS_STORE:
            work.append((_("Refunds to pay"), "shop.refund", {"status": "open"}, unpaid.count()))
        if not settings.STILLHERE_HAS_STORE and (
            changed := Order.objects.filter(CHANGED_AND_UNSHIPPED).count()
        ):
            work.append((_("Changed orders to ship"), "shop.order", {"changed": "unshipped"}, changed))
        if tasks.exists() or settings.STILLHERE_HAS_STORE:
            work.append(
                (_("Refunds and other tasks in the store"), "stores.task", {"status": "open"}, tasks.count())
            )
        work.append((_("Returns to receive"), "chat.case", {"signal": "parcel_received"}, parcels.count()))
    context["work"] = [
        (title, reverse(f"admin:{model.replace('.', '_')}_changelist", query=query), count)
        for title, model, query, count in work
        if request.user.has_perm(model.replace(".", ".view_"))
    ]
    context["steps_left"] = len(steps().keys() - done_steps()) if request.user.is_superuser else 0
    return context
