"""The chat page. It is the same for everyone: its scripts fetch the conversation."""

from functools import cache
from pathlib import Path
from typing import Any

from babel.messages.mofile import read_mo
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from chat.web import limits
from chat.web.attachments.contents import TYPES


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "web/page.html", {"setup": setup()})


def setup() -> dict[str, Any]:
    return {
        "shop": settings.STILLHERE_SHOP_NAME,
        "brand": brand(),
        "logo": settings.STILLHERE_LOGO,
        "greeting": settings.STILLHERE_GREETING,
        "demo": settings.STILLHERE_DEMO,
        "admin": reverse("admin:index"),
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        "files": {"types": list(TYPES.values()), "bytes": limits.MAX_FILE_BYTES, "count": limits.MAX_FILES},
        # The page changes language in the middle of a conversation, so it gets every catalogue at once.
        "catalogues": {"en": {}, "zh": catalogue("zh_Hans")},
    }


def brand() -> dict[str, str] | None:
    """The shop's colour, and whichever of black and white reads better on it by WCAG's formula."""
    if not (colour := settings.STILLHERE_COLOUR):
        return None
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    is_light = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179
    return {"colour": colour, "ink": "#000" if is_light else "#fff"}


@cache
def catalogue(locale: str) -> dict[str, str]:
    """The translations of static/web/js/words.js."""
    with Path(settings.LOCALE_PATHS[0], locale, "LC_MESSAGES", "djangojs.mo").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_mo(file) if message.id}


urlpatterns = [path("", page, name="chat")]
