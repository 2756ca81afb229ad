import logging
from uuid import UUID

from celery import shared_task
from kombu.exceptions import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)


@shared_task(name="advance")
def advance(conversation: str) -> None:
    """It carries no content, so it can be lost, doubled or late."""
    from chat.runtime import runner  # web processes queue this task, and need not load the agent

    runner.advance(UUID(conversation))


def wake(conversation: UUID) -> None:
    try:
        advance.apply_async([str(conversation)], retry=False)
    except (OperationalError, RedisError):
        logger.warning("Valkey is not answering. The sweeper will queue conversation %s", conversation)
