"""Queueing work for the workers. A task names a row and holds nothing else, so it may be lost or doubled."""

import logging
from uuid import UUID

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

from chat.runtime.valkey import valkey

logger = logging.getLogger(__name__)


def send(task: str, *args: str | int) -> None:
    """By name, so that a process which only queues a task need not load what runs it."""
    try:
        current_app.send_task(task, args, retry=False, ignore_result=True)
    except (OperationalError, RedisError):
        logger.warning("Valkey is not answering. The scheduler will queue %s again: %s", task, args)


def wake(conversation: UUID) -> None:
    send("advance", str(conversation))


def wake_after_commit(conversation: UUID) -> None:
    transaction.on_commit(lambda: wake(conversation))


def length() -> int:
    return valkey().llen(current_app.conf.task_default_queue)
