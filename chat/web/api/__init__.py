"""The HTTP API: its routers, and how an error becomes a status."""

from django import db
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import ValidationError

from agent.adapter.decisions import BadDecision
from chat.runtime.approvals import AboveLimit, AlreadySettled, BadAmount, NoSuchDocument
from chat.web import errors
from chat.web.access import BadIdentity
from chat.web.api import conversations, operators
from chat.web.attachments import api as attachments
from chat.web.attachments.contents import BadFile
from chat.web.limits import Closed, TooFast
from chat.web.ratings import api as ratings
from chat.web.widget import api as widget

api = NinjaAPI(
    title="Stillhere",
    version="1",
    description="A browser is known by its session. Other clients send `Authorization: Bearer TOKEN`.",
    docs=Swagger(settings={"validatorUrl": None}),
    urls_namespace="api",
)
api.add_router("", conversations.router)
api.add_router("", attachments.router)
api.add_router("", ratings.router)
api.add_router("", widget.router)
api.add_router("", operators.router)

STATUSES: dict[type[Exception], int] = {
    BadIdentity: 401,
    AboveLimit: 403,
    Closed: 404,
    AlreadySettled: 409,
    BadAmount: 422,
    BadDecision: 422,
    BadFile: 422,
    NoSuchDocument: 422,
}


def error(status: int, detail: object, retry_after: int | None = None) -> HttpResponse:
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    return JsonResponse({"detail": str(detail)}, status=status, headers=headers)


def explain(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, ValidationError):
        return error(422, errors.describe(exception.errors))
    if isinstance(exception, TooFast):
        return error(429, exception, exception.retry_after)
    if isinstance(exception, db.OperationalError | db.InterfaceError):
        return error(503, errors.DATABASE_DOWN, errors.RETRY_SECONDS)
    return error(STATUSES[type(exception)], exception)


for kind in (*STATUSES, ValidationError, TooFast, db.OperationalError, db.InterfaceError):
    api.add_exception_handler(kind, explain)  # type: ignore[arg-type]
