"""Operators' sessions. One browser may be a customer for months and an operator for a shift."""

import time
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from chat.web.middleware import Handler

SIGNED_IN_AT = "operator_since"
AWAY = "operator_away"
OPERATORS_PART = (auth.SESSION_KEY, auth.BACKEND_SESSION_KEY, auth.HASH_SESSION_KEY, SIGNED_IN_AT, AWAY)


def note_sign_in(request: HttpRequest, **kwargs: Any) -> None:
    request.session[SIGNED_IN_AT] = time.time()


def short_for_operators(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        request.user = SimpleLazyObject(lambda: _user(request))  # type: ignore[assignment]
        if not request.path.startswith("/admin/"):
            return get_response(request)
        # Django empties the whole session when an operator signs out, or another signs in.
        customers_part = {key: value for key, value in request.session.items() if key not in OPERATORS_PART}
        response = get_response(request)
        for key, value in customers_part.items():
            request.session.setdefault(key, value)
        return response

    return respond


def _user(request: HttpRequest) -> Any:
    if time.time() - request.session.get(SIGNED_IN_AT, 0) < settings.STILLHERE_OPERATOR_HOURS * 3600:
        return auth.get_user(request)
    for key in OPERATORS_PART:
        request.session.pop(key, None)
    return AnonymousUser()
