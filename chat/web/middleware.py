"""The content security policy, and errors in a form that the caller can read."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from chat.encryption import Unreadable

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

STRICT = {
    "default-src": "'self'",
    "img-src": "'self' data: blob: https:",  # products' pictures are wherever the shop keeps them
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}
INLINE_STYLES = {"style-src": "'self' 'unsafe-inline'"}
# No page may run an inline script. The admin's theme evaluates Alpine.js attributes.
LOOSER = {"/admin/": INLINE_STYLES | {"script-src": "'self' 'unsafe-eval'"}, "/api/v1/docs": INLINE_STYLES}


def as_header(policy: dict[str, str]) -> str:
    return "; ".join(map(" ".join, policy.items()))


def content_security_policy(get_response: Handler) -> Handler:
    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        policy = STRICT | next((more for path, more in LOOSER.items() if request.path.startswith(path)), {})
        response.headers.setdefault("Content-Security-Policy", as_header(policy))
        return response

    return add_policy


class UnreadableDataMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Unreadable):
            return None
        logger.error("%s", error)
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": str(error)}, status=503)
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=503)


def api_errors_as_json(get_response: Handler) -> Handler:
    """For the errors that Django answers before or after the API does: no such route, a wrong method."""

    def reword(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path.startswith("/api/"):
            return response
        if response.status_code >= 400 and "json" not in response.headers.get("Content-Type", ""):
            allow = {"Allow": response["Allow"]} if "Allow" in response else {}
            response = JsonResponse(
                {"detail": response.reason_phrase}, status=response.status_code, headers=allow
            )
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return reword
