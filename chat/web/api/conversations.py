"""The customer's routes."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import BaseModel, BeforeValidator, Field

from agent.wording import Language, localise
from chat.models import Conversation
from chat.runtime import inbox, transcript
from chat.runtime.flows import flows
from chat.web import access, limits, messages
from chat.web.callers import READ_ANY, Request, TokenOrSession

router = Router(auth=TokenOrSession(), tags=["customers"])

LISTED_CONVERSATIONS = 50
STARTERS = 4


def primary_tag(language: object) -> object:
    return language.lower().replace("_", "-").split("-")[0] if isinstance(language, str) else language


class InLanguage(BaseModel):
    language: Annotated[Language | None, BeforeValidator(primary_tag)] = None


class NewSession(InLanguage):
    key: messages.CleanText = Field("", max_length=500, description="From the link in an email")


class NewConversation(InLanguage):
    identity: messages.CleanText | None = Field(None, max_length=4096, description="A JWT from the host site")


class Opened(Schema):
    id: UUID
    token: str


class Accepted(Schema):
    seq: int


class Event(Schema):
    seq: int
    type: str
    author: str
    text: str
    data: dict[str, Any]
    at: str


class Events(Schema):
    events: list[Event]
    more: bool


class Case(Schema):
    id: str
    flow: str
    version: int
    status: str
    asking: str | None
    current_step: str | None
    completed_steps: list[str]


class Standing(Schema):
    id: UUID
    busy: bool
    language: str
    with_team: bool
    cases: list[Case]


class Listed(Schema):
    id: UUID
    title: str
    updated_at: datetime


class Session(Schema):
    current: UUID
    conversations: list[Listed]
    starters: dict[str, list[str]]


@router.post("/conversations", response={201: Opened})
def open_conversation(request: Request, body: NewConversation = NewConversation()) -> Status[Opened]:  # noqa: B008
    """Start a conversation. In a browser it also belongs to the session."""
    limits.count_conversation(request.META.get("REMOTE_ADDR", ""))
    customer = request.auth.customer or access.Customer()
    if body.identity is not None:
        customer = replace(customer, identity=access.verify(body.identity))
    opened, token = access.open_conversation(customer, body.language or "")
    return Status(201, Opened(id=opened.id, token=token))


@router.post("/conversations/{id}/messages", response={202: Accepted})
def send_message(request: Request, id: str, body: messages.NewMessage) -> Status[Accepted]:
    """It is committed when this answers. A resend with the same `client_id` changes nothing."""
    seq = messages.accept(request.auth.own(id), body, request.META.get("REMOTE_ADDR", ""))
    return Status(202, Accepted(seq=seq))


@router.get("/conversations/{id}/events", response=Events)
def list_events(
    request: Request, id: str, after: int = Query(0, ge=0, le=messages.MAX_SEQ)
) -> dict[str, Any]:
    events, more = transcript.events_after(request.auth.own(id, or_permission=READ_ANY), after)
    return {"events": events, "more": more}


@router.get("/conversations/{id}", response=Standing)
def show_conversation(request: Request, id: str) -> dict[str, Any]:
    key = request.auth.own(id, or_permission=READ_ANY)
    # Read first: once it is false, all that follows from the last input is there to read.
    busy = inbox.pending().filter(conversation=key).exists()
    conversation = get_object_or_404(Conversation, pk=key)
    cases = [case.as_json() for case in conversation.cases.order_by("opened_seq").defer("details")]
    language, with_team = conversation.language or "en", conversation.with_team
    return {"id": key, "busy": busy, "language": language, "with_team": with_team, "cases": cases}


@router.post("/session", response=Session)
def open_session(request: Request, body: NewSession = NewSession()) -> dict[str, Any]:  # noqa: B008
    """For the chat page and the widget: this customer's conversations, newest first, and at least one."""
    if request.auth.is_browser:
        access.follow_link(body.key, request.session)
        request.session.modified = True  # each visit keeps the session alive
    if (customer := request.auth.customer) is None:
        raise HttpError(403, "This route is for browsers, and needs cookies or the widget's pass.")
    theirs = customer.conversations().order_by("-created_at")
    with transaction.atomic(), connection.cursor() as cursor:
        # Two tabs that open at once must not start a conversation each.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('visitor'), hashtext(%s))", [customer.memory])
        if not theirs.exists():
            limits.count_conversation(request.META.get("REMOTE_ADDR", ""))
            access.open_conversation(customer, body.language or "")
    listed = list(theirs[:LISTED_CONVERSATIONS])
    with transcript.owners_wording():
        requests = [] if settings.STILLHERE_AGENT else [flow.request() for flow in flows()][:STARTERS]
    starters = {"en": localise(requests, "en"), "zh": localise(requests, "zh")}
    return {"current": listed[0].id, "conversations": listed, "starters": starters}
