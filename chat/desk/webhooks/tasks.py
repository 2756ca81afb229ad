"""The task that sends a webhook."""

from celery import shared_task

from chat.desk.webhooks import attempts, schedule


@shared_task(name="send_webhook")
def send_webhook(delivery: int, lease: str) -> None:
    if attempts.attempt(delivery, lease):
        schedule.queue_due()  # or a backlog would move only as fast as the scheduler ticks
