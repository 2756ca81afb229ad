"""The inbox's routes, for a team that answers from another tool."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from ninja import File, Query, Router, Schema, Status, UploadedFile
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from chat.desk import roles, states, takeover, words
from chat.models import Conversation
from chat.web import limits
from chat.web.attachments import uploads
from chat.web.attachments.api import Upload
from chat.web.callers import READ_ANY, Request, TokenOrSession
from chat.web.messages import CleanText

router = Router(auth=TokenOrSession(), tags=["inbox"])

PAGE = 200
REPLY = "chat.reply_conversation"


class Item(Schema):
    id: UUID
    status: str
    channel: str
    assignee: str | None
    tags: list[str]
    urgent: bool
    waiting_since: datetime | None
    snoozed_until: datetime | None
    updated_at: datetime


class Items(Schema):
    items: list[Item]
    more: bool


class Which(Schema):
    status: states.Status | None = None
    assignee: CleanText | None = Field(None, max_length=150, description="A username, or empty for nobody")
    tag: CleanText = Field("", max_length=states.MAX_TAG)
    q: CleanText = Field("", max_length=254, description="Words that it has")
    page: int = Field(1, ge=1, le=100_000)


class NewReply(BaseModel):
    client_id: CleanText = Field(min_length=1, max_length=limits.MAX_CLIENT_ID)
    text: CleanText = Field("", max_length=limits.MAX_TEXT)
    private: bool = Field(False, description="A note, which the customer never sees")
    files: list[UUID] = Field([], max_length=limits.MAX_FILES)


class Sent(Schema):
    seq: int | None  # a note has none


class NewStatus(BaseModel):
    status: states.Status
    until: datetime | None = Field(None, description="Without it, a snooze lasts until the customer writes")


class Changes(BaseModel):
    assignee: CleanText | None = Field(None, max_length=150)
    tags: list[CleanText] = Field([], max_length=100)


@router.get("/inbox", response=Items)
def list_inbox(request: Request, which: Query[Which]) -> dict[str, Any]:
    """Those who wait come first: the urgent ones, then the longest wait."""
    request.auth.permitted(READ_ANY, REPLY)
    wanted = states.STATES[which.status] if which.status else Q()
    if which.assignee is not None:
        wanted &= Q(operator__username=which.assignee) if which.assignee else Q(operator=None)
    wanted &= Q(tags__contains=[which.tag.lower()]) if which.tag else Q()
    wanted &= Q(pk__in=words.found(which.q)) if which.q else Q()
    keys = list(
        states.inbox(wanted).values_list("pk", flat=True)[(which.page - 1) * PAGE : which.page * PAGE + 1]
    )
    return {"items": shown(keys[:PAGE]), "more": len(keys) > PAGE}


@router.post("/inbox/{id}/replies", response={202: Sent})
def send_reply(request: Request, id: str, body: NewReply) -> Status[Sent]:
    """The operator takes the conversation over. A resend with the same `client_id` changes nothing."""
    operator, key = request.auth.permitted(REPLY), existing(id)
    if not body.text.strip() and (body.private or not body.files):
        raise HttpError(422, "text is empty.")
    if not body.private:
        return Status(202, Sent(seq=takeover.reply(key, operator, body.text, body.client_id, body.files).seq))
    if body.files:
        raise HttpError(422, "A private note cannot have files.")
    takeover.add_note(key, operator, body.text, body.client_id)
    return Status(202, Sent(seq=None))


@router.post("/inbox/{id}/attachments", response={201: Upload})
def upload_for_reply(request: Request, id: str, file: File[UploadedFile]) -> Status[dict[str, Any]]:
    """An image or a PDF. To send it, put its `id` in the `files` of a reply."""
    request.auth.permitted(REPLY)
    return Status(201, uploads.store(existing(id), file.name or "", file.read()).as_json())


@router.post("/inbox/{id}/status", response=Item)
def set_status(request: Request, id: str, body: NewStatus) -> Item:
    operator, key, until = request.auth.permitted(REPLY), existing(id), body.until
    until = timezone.make_aware(until) if until and timezone.is_naive(until) else until
    states.set_status(key, operator, body.status, until)
    return shown([key])[0]


@router.patch("/inbox/{id}", response=Item)
def change(request: Request, id: str, body: Changes) -> Item:
    """What is left out stays as it is."""
    request.auth.permitted(REPLY)
    key, assignee = existing(id), roles.holders_of(REPLY).filter(username=body.assignee).first()
    if body.assignee and not assignee:
        raise HttpError(422, "assignee is no operator who may reply.")
    if "tags" in body.model_fields_set:
        states.set_tags(key, body.tags)
    if "assignee" in body.model_fields_set:
        takeover.assign(key, assignee)
    return shown([key])[0]


def existing(id: str) -> UUID:
    try:
        return Conversation.objects.values_list("pk", flat=True).get(pk=UUID(id), staff=False, erased=False)
    except (ValueError, Conversation.DoesNotExist):
        raise HttpError(404, "There is no such conversation.") from None


def shown(keys: list[UUID]) -> list[Item]:
    rows: Any = states.with_status(Conversation.objects.filter(pk__in=keys).select_related("operator"))
    return [
        Item(
            **{
                name: getattr(row, name)
                for name in ("id", "status", "channel", "tags", "urgent", "updated_at")
            },
            assignee=row.operator and row.operator.username,
            waiting_since=row.wants_person_since,
            snoozed_until=None if row.snoozed_until == states.UNTIL_THEY_WRITE else row.snoozed_until,
        )
        for row in sorted(rows, key=lambda row: keys.index(row.pk))
    ]
