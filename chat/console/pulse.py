"""What every open page of the console asks again and again. It is kept cheap: a page fetches more only
when the answer changes."""

from contextlib import suppress
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Max, Q
from django.http import HttpRequest, JsonResponse

from chat.console import counts
from chat.desk import takeover
from chat.desk.sessions import AWAY
from chat.models import Approval, Conversation
from chat.realtime import presence


def pulse(request: HttpRequest) -> JsonResponse:
    operator = cast(User, request.user)
    if request.method == "POST":
        request.session[AWAY] = request.POST.get("away") == "true"
        presence.leave(operator)
    away = request.session.get(AWAY, False)
    if not away and operator.has_perm("chat.reply_conversation"):
        presence.arrive(operator)
    answer = {"counts": counts.for_operator(request), "open": standing(request), "latest": latest(operator)}
    return JsonResponse({"away": away, **answer})


def standing(request: HttpRequest) -> list[Any]:
    with suppress(ValueError):
        conversation = Conversation.objects.filter(pk=(key := UUID(request.GET.get("conversation", ""))))
        if request.user.has_module_perms("chat"):
            presence.look_at(key, cast(User, request.user))
            last = {"note": Max("notes"), "aid": Max("aids")}
            columns = ("last_seq", "operator", "closed", "snoozed_until", "tags", "wants_person_since")
            return [*conversation.annotate(**last).values_list(*columns, *last), others_in(request, key)]
    return []


def others_in(request: HttpRequest, conversation: UUID) -> list[int]:
    return sorted(presence.looking_at(conversation) - {request.user.pk})


def latest(operator: User) -> dict[str, float]:
    """What calls for this operator. The page rings when either figure grows."""
    found = {}
    if operator.has_perm("chat.reply_conversation"):
        theirs = takeover.waiting().filter(Q(operator=None) | Q(operator=operator))
        since = theirs.aggregate(since=Max("wants_person_since"))["since"]
        found["customer"] = since.timestamp() if since else 0
    if operator.has_perm("chat.decide_approval"):
        found["approval"] = Approval.objects.filter(status="pending").aggregate(id=Max("pk"))["id"] or 0
    return found
