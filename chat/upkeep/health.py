"""/healthz and /readyz."""

from django import db
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from chat.upkeep import processes


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "alive"})


@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    if problem := why_not_ready():
        response = JsonResponse({"detail": problem}, status=503)
        response._has_been_logged = True  # type: ignore[attr-defined]  # it is polled; "not yet" is no error
        return response
    return JsonResponse({"status": "ready"})


def why_not_ready() -> str:
    try:
        with db.connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        return "" if processes.hosts("worker") else "No worker is running."
    except db.Error:
        return "PostgreSQL is not answering."
    except RedisError:
        return "Valkey is not answering."
