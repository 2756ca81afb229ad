"""The routes that upload and download a file."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from ninja import File, Router, Schema, Status, UploadedFile
from ninja.errors import HttpError

from chat.web import limits
from chat.web.attachments import uploads
from chat.web.attachments.models import Attachment
from chat.web.callers import READ_ANY, Request, TokenOrSession

router = Router(auth=TokenOrSession(), tags=["customers"])

# Whatever is hidden in a file, a browser neither runs it, keeps it, nor lends it to another site.
INERT = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-store",
}


class Upload(Schema):
    id: UUID
    name: str
    type: str
    size: int
    url: str


@router.post("/conversations/{id}/attachments", response={201: Upload})
def upload_file(request: Request, id: str, file: File[UploadedFile]) -> Status[dict[str, Any]]:
    """An image or a PDF. To send it, put its `id` in the `files` of a message."""
    conversation = request.auth.own(id)
    limits.count_upload(request.META.get("REMOTE_ADDR", ""))
    return Status(201, uploads.store(conversation, file.name or "", file.read()).as_json())


@router.get("/conversations/{id}/attachments/{file}")
def download_file(request: Request, id: str, file: UUID) -> HttpResponse:
    conversation = request.auth.own(id, or_permission=READ_ANY)
    try:
        upload = Attachment.objects.get(conversation=conversation, pk=file)
        content = upload.read()
    except Attachment.DoesNotExist:
        raise HttpError(404, "There is no such file.") from None
    disposition = content_disposition_header(not upload.type.startswith("image/"), upload.name)
    return HttpResponse(
        content, content_type=upload.type, headers=INERT | {"Content-Disposition": disposition}
    )
