"""The chat page. It is the same for everyone: its scripts fetch the conversation."""

from functools import cache
from pathlib import Path

from babel.messages.mofile import read_mo
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    setup = {
        "shop": settings.STILLHERE_SHOP_NAME,
        "demo": settings.STILLHERE_DEMO,
        "admin": reverse("admin:index"),
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        # The page changes language in the middle of a conversation, so it gets every catalogue at once.
        "catalogues": {"en": {}, "zh": catalogue("zh_Hans")},
    }
    return render(request, "chat/page.html", {"setup": setup})


@cache
def catalogue(locale: str) -> dict[str, str]:
    """The translations of static/chat/js/words.js."""
    with Path(settings.LOCALE_PATHS[0], locale, "LC_MESSAGES", "djangojs.mo").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_mo(file) if message.id}


urlpatterns = [path("", page, name="chat")]
