"""The scheduler queues the regular jobs, and a worker runs them."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.utils import timezone

from chat.desk import words
from chat.models import Litter
from chat.runtime import queue
from chat.upkeep.storage import archives, retention, runs
from chat.upkeep.storage.litter import files_held
from chat.upkeep.storage.models import Run

EVERY = {Run.Job.PRUNE: timedelta(hours=1), Run.Job.ARCHIVE: timedelta(weeks=1)}
AFTER_A_FAILURE = timedelta(minutes=15)
INDEXING_SECONDS = 45
REMEMBERED = timedelta(days=30)


def is_due(job: Run.Job) -> bool:
    last = runs.last(job)
    return not last or timezone.now() - last.began_at > (EVERY[job] if last.ended_at else AFTER_A_FAILURE)


def queue_due(**kwargs: Any) -> None:
    for job in filter(is_due, EVERY):
        queue.send("run_job", job.value)
    if Litter.objects.exists():
        queue.send("clear_litter")
    if words.behind().exists():
        queue.send("index_words")


@shared_task(name="index_words")
def index_words() -> None:
    """It stops before the next is queued, so a backlog takes one thread."""
    until = time.monotonic() + INDEXING_SECONDS
    while time.monotonic() < until and words.catch_up(100, archives.said_in):
        pass


@shared_task(name="clear_litter")
def clear_litter() -> None:
    with suppress(runs.JobRunning), files_held(wait=False):
        pass


@shared_task(name="run_job")
def run_job(name: str) -> None:
    if is_due(job := Run.Job(name)):
        with suppress(runs.JobRunning):
            retention.prune(everything=False) if job == Run.Job.PRUNE else archives.archive_finished()
        Run.objects.filter(job=job, began_at__lt=timezone.now() - REMEMBERED).delete()
