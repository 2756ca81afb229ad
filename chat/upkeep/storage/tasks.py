"""The scheduler queues the regular jobs, and a worker runs them."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from celery import shared_task
from django import db
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis import RedisError

from chat.upkeep.storage import archives, files, retention, runs
from chat.upkeep.storage.models import Litter, Run

EVERY = {Run.Job.PRUNE: timedelta(hours=1), Run.Job.ARCHIVE: timedelta(weeks=1)}
AFTER_A_FAILURE = timedelta(minutes=15)
REMEMBERED = timedelta(days=30)


def is_due(job: Run.Job) -> bool:
    last = runs.last(job)
    return not last or timezone.now() - last.began_at > (EVERY[job] if last.ended_at else AFTER_A_FAILURE)


def queue_due(**kwargs: Any) -> None:
    with suppress(OperationalError, RedisError):
        for job in filter(is_due, EVERY):
            run_job.apply_async([job.value], retry=False)
        if Litter.objects.exists():
            clear_litter.apply_async(retry=False)


@shared_task(name="clear_litter")
def clear_litter() -> None:
    try:
        with suppress(runs.Busy), files.held(wait=False):
            pass
    finally:
        db.connection.close()


@shared_task(name="run_job")
def run_job(name: str) -> None:
    job = Run.Job(name)
    try:
        if is_due(job):
            with suppress(runs.Busy):
                retention.prune(everything=False) if job == Run.Job.PRUNE else archives.archive_finished()
            Run.objects.filter(job=job, began_at__lt=timezone.now() - REMEMBERED).delete()
    finally:
        db.connection.close()
