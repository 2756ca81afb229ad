"""A file is uploaded first, and a message then names it. One that no message names is deleted."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models.functions import Now

from chat.encryption import key_ring
from chat.files.store import discard
from chat.web import limits
from chat.web.attachments.contents import BadFile, name_for, type_of, viewable
from chat.web.attachments.models import Attachment

UNSENT_LASTS = timedelta(days=2)
BATCH = 20


def store(conversation: UUID, name: str, content: bytes) -> Attachment:
    content = viewable(content)
    type = type_of(content)
    if Attachment.objects.filter(conversation=conversation).count() >= limits.FILES_PER_CONVERSATION:
        raise BadFile(f"A conversation can hold up to {limits.FILES_PER_CONVERSATION} files.")
    upload = Attachment(conversation_id=conversation, name=name_for(name, type), type=type, size=len(content))
    upload.file.save(upload.id.hex, ContentFile(key_ring().seal(content)))
    return upload


def store_mail(conversation: UUID, content: bytes) -> Attachment:
    """A mail as it came, for the team to open elsewhere."""
    whole = Attachment(
        conversation_id=conversation, name="mail.eml", type="message/rfc822", size=len(content), sent=True
    )
    whole.file.save(whole.id.hex, ContentFile(key_ring().seal(content)))
    return whole


def attach(conversation: UUID, ids: list[UUID]) -> list[dict[str, Any]]:
    """Inside the message's transaction. The update locks the rows, so that the clean-up passes them by."""
    if not ids:
        return []
    named = Attachment.objects.filter(conversation=conversation, pk__in=ids)
    if named.update(sent=True) < len(set(ids)):
        raise BadFile("A file was not uploaded to this conversation, or has expired. Please attach it again.")
    return [upload.as_json() for upload in sorted(named, key=lambda upload: ids.index(upload.pk))]


@transaction.atomic
def delete_unsent(**kwargs: Any) -> None:
    """Only the rows. A worker deletes the files, so that slow storage cannot hold up the scheduler."""
    unsent = Attachment.objects.filter(sent=False, created_at__lt=Now() - UNSENT_LASTS)
    for upload in unsent.select_for_update(skip_locked=True)[:BATCH]:
        discard(str(upload.file.name))
        upload.delete()
