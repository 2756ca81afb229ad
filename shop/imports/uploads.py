"""What an operator can do with an upload. Each step is a conditional UPDATE, so a double click acts once."""

import logging
from typing import Any

from django.utils import timezone
from kombu.exceptions import OperationalError

from shop.imports.models import Upload
from shop.imports.tasks import process_upload

logger = logging.getLogger(__name__)


def check(upload: Upload, options: dict[str, Any]) -> None:
    if not upload.is_busy:
        _request(upload, Upload.Status.CHECKING, options=options)


def confirm(upload: Upload) -> None:
    if upload.status == Upload.Status.CHECKED:
        _request(upload, Upload.Status.IMPORTING)


def retry(upload: Upload) -> None:
    if upload.is_stalled:
        _request(upload, upload.status)
    elif upload.status == Upload.Status.FAILED:
        _request(upload, Upload.Status.CHECKING)


def discard(upload: Upload) -> None:
    if upload.is_busy and not upload.is_stalled:
        return
    if upload.as_seen().exclude(file="").update(status=Upload.Status.DISCARDED):
        upload.delete_file()


def queue(pk: int, attempt: int) -> None:
    try:
        process_upload.delay(pk, attempt)
    except OperationalError:
        # The page will say that no worker took it up, and offer to try again.
        logger.warning("Upload %s could not be queued", pk)


def _request(upload: Upload, status: str, **changes: Any) -> None:
    attempt = upload.attempt + 1
    fresh = {"claimed": False, "seen_at": timezone.now(), "rows_read": 0, "problems": []}
    if upload.as_seen().exclude(file="").update(status=status, attempt=attempt, **fresh, **changes):
        queue(upload.pk, attempt)
