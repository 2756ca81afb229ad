"""The numbers beside the navigation's entries."""

from django.http import HttpRequest

from chat.models import Approval, Case, Conversation


def pending_approvals(request: HttpRequest) -> int | str:
    return Approval.objects.filter(status=Approval.Status.PENDING).count() or ""


def wanting_a_person(request: HttpRequest) -> int | str:
    return Conversation.objects.filter(wants_person_since__isnull=False).count() or ""


def failed_cases(request: HttpRequest) -> int | str:
    return Case.objects.filter(status=Case.Status.FAILED).count() or ""
