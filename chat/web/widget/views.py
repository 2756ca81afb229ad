"""The script that a host site includes, and the frame that it opens."""

import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from chat.web import page
from chat.web.middleware import STRICT, as_header

DEMO_ORIGINS = ["http://localhost:*", "http://127.0.0.1:*"]
LOADER_WORDS = {
    "title": "{shop} support",
    "open": "Chat with {shop}",
    "unread": "Chat with {shop}, unread messages: {count}",
    "close": "Close the chat",
    "elsewhere": "Open the chat in a new tab",
}


@require_safe
@gzip_page
@cache_control(public=True, max_age=300)
def loader(request: HttpRequest) -> HttpResponse:
    chinese = {name: page.catalogue("zh_Hans")[english] for name, english in LOADER_WORDS.items()}
    setup = {
        "shop": settings.STILLHERE_SHOP_NAME,
        "brand": page.brand(),
        "words": {"en": LOADER_WORDS, "zh": chinese},
    }
    # The braces keep its names out of the host's page.
    script = f'"use strict";{{\nconst setup = {json.dumps(setup)};\n{_source()}}}\n'
    headers = {"Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin"}
    return HttpResponse(script, content_type="text/javascript; charset=utf-8", headers=headers)


@require_safe
@never_cache
@xframe_options_exempt
def frame(request: HttpRequest) -> HttpResponse:
    """The chat page again. Here it uses no cookie, so a host can reach only what it brings itself."""
    origins = settings.STILLHERE_WIDGET_ORIGINS or (DEMO_ORIGINS if settings.STILLHERE_DEMO else [])
    response = render(request, "web/page.html", {"setup": page.setup() | {"widget": True, "demo": False}})
    policy = STRICT | {"frame-ancestors": " ".join(["'self'", *origins])}
    response["Content-Security-Policy"] = as_header(policy)
    return response


@cache
def _source() -> str:
    return Path(str(finders.find("web/widget/loader.js"))).read_text("utf-8")


urlpatterns = [path("widget.js", loader), path("widget", frame)]
