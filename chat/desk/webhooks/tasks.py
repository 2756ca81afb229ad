import logging
from uuid import UUID

from celery import shared_task
from django import db
from kombu.exceptions import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)


@shared_task(name="send_webhook")
def send_webhook(delivery: int, lease: str) -> None:
    from chat.desk.webhooks import attempts, schedule

    try:
        if attempts.attempt(delivery, UUID(lease)):
            schedule.queue_due()  # or a backlog would move only as fast as the scheduler ticks
    finally:
        db.connection.close()


def queue(delivery: int, lease: UUID) -> None:
    try:
        send_webhook.apply_async([delivery, str(lease)], retry=False)
    except (OperationalError, RedisError):
        logger.warning("Valkey is not answering. Webhook delivery %s will be queued again", delivery)
