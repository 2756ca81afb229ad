"""The one task of the core. Only workers import it."""

from uuid import UUID

from celery import shared_task

from chat.runtime import runner


@shared_task(name="advance")
def advance(conversation: str) -> None:
    runner.advance(UUID(conversation))
