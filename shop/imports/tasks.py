import logging
import shutil
import tempfile
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from celery import shared_task
from django.db import DatabaseError, connection
from django.utils import timezone, translation

from shop.imports.models import Upload
from shop.imports.options import Options
from shop.imports.problems import Rejected

if TYPE_CHECKING:
    from shop.imports.job import Import

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1
ABANDONED_AFTER = timedelta(days=1)


@shared_task(ignore_result=True)
def process_upload(pk: int, attempt: int) -> None:
    """Check the file or import it, as its status asks. A second delivery finds it claimed."""
    upload = Upload.objects.filter(pk=pk, attempt=attempt).first()
    if not (upload and upload.is_busy and upload.as_seen().filter(claimed=False).update(claimed=True)):
        return
    try:
        outcome = _run(upload)
    except Exception as error:
        # Not its message, which may quote the file.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("Upload %s failed with %s\n%s", pk, type(error).__name__, frames)
        connection.close()
        outcome = {"status": Upload.Status.FAILED}
    if upload.as_seen().update(seen_at=timezone.now(), **outcome) and _is_final(outcome):
        upload.delete_file()


@shared_task(ignore_result=True)
def discard_abandoned_uploads() -> None:
    abandoned = Upload.objects.filter(seen_at__lt=timezone.now() - ABANDONED_AFTER)
    abandoned.exclude(problems=[]).update(problems=[])  # they quote the file
    for upload in abandoned.exclude(file=""):
        if upload.status == Upload.Status.IMPORTED or upload.as_seen().update(status=Upload.Status.DISCARDED):
            upload.delete_file()


def _run(upload: Upload) -> dict[str, Any]:
    from shop.imports.job import Import  # every process loads this module, and few read a file

    with tempfile.NamedTemporaryFile() as copy, translation.override(upload.language):
        job = Import(upload.kind, Path(copy.name), Options(**upload.options), upload.name)
        with _heartbeat(upload, job):
            with upload.file.open("rb") as stored:  # the storage need not be a local disk
                shutil.copyfileobj(stored, copy)
            copy.flush()
            outcome = _check_or_save(upload, job)
    return outcome | {"report": asdict(job.report), "rows": job.rows_read}


def _check_or_save(upload: Upload, job: "Import") -> dict[str, Any]:
    try:
        if upload.status == Upload.Status.IMPORTING:
            job.save()
            return {"status": Upload.Status.IMPORTED}
        connection.close()  # back to the pool: a check needs none
        job.check()
        return {"status": Upload.Status.CHECKED}
    except Rejected as rejection:
        problems = [{"text": str(problem), "option": problem.option} for problem in rejection.problems]
        return {"status": Upload.Status.REJECTED, "problems": problems}


def _is_final(outcome: dict[str, Any]) -> bool:
    if outcome["status"] == Upload.Status.REJECTED:
        return not any(problem["option"] for problem in outcome["problems"])
    return outcome["status"] == Upload.Status.IMPORTED


@contextmanager
def _heartbeat(upload: Upload, job: "Import") -> Iterator[None]:
    """From a thread with its own connection, since the import's transaction shows nothing until it ends."""
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError):  # the next beat may get through
                upload.as_seen().update(seen_at=timezone.now(), rows_read=job.rows_read)
            connection.close()

    thread = threading.Thread(target=beat, name=f"upload-{upload.pk}", daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
