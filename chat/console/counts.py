"""The numbers beside the navigation's entries."""

from django.http import HttpRequest

from chat.desk import takeover
from chat.models import Approval, Case


def pending_approvals(request: HttpRequest) -> int:
    return Approval.objects.filter(status=Approval.Status.PENDING).count()


def waiting_customers(request: HttpRequest) -> int:
    return takeover.waiting().count()


def failed_cases(request: HttpRequest) -> int:
    return Case.objects.filter(status=Case.Status.FAILED).count()


PERMISSIONS = {
    pending_approvals: "chat.view_approval",
    waiting_customers: "chat.view_conversation",
    failed_cases: "chat.view_case",
}


def for_operator(request: HttpRequest) -> dict[str, int]:
    allowed = [count for count, permission in PERMISSIONS.items() if request.user.has_perm(permission)]
    return {f"{__name__}.{count.__name__}": count(request) for count in allowed}
