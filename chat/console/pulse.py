"""What every open page of the console asks again and again. It is kept cheap: a page fetches more only
when the answer changes."""

from contextlib import suppress
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Max
from django.http import HttpRequest, JsonResponse

from chat.console import counts
from chat.desk.sessions import AWAY
from chat.models import Conversation
from chat.realtime import presence


def pulse(request: HttpRequest) -> JsonResponse:
    operator = cast(User, request.user)
    if request.method == "POST":
        request.session[AWAY] = request.POST.get("away") == "true"
        presence.leave(operator)
    away = request.session.get(AWAY, False)
    if not away and operator.has_perm("chat.reply_conversation"):
        presence.arrive(operator)
    return JsonResponse({"away": away, "counts": counts.for_operator(request), "open": standing(request)})


def standing(request: HttpRequest) -> list[Any]:
    with suppress(ValueError):
        conversation = Conversation.objects.filter(pk=UUID(request.GET.get("conversation", "")))
        if request.user.has_module_perms("chat"):
            latest = {"note": Max("notes"), "aid": Max("aids")}
            return list(conversation.annotate(**latest).values_list("last_seq", "operator", *latest))
    return []
