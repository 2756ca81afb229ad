"""A worker's side of a chore."""

import logging
from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db.models.functions import Now

from agent.ports.shop import Unavailable
from shop.stores import chores
from shop.stores.models import Chore

logger = logging.getLogger(__name__)

AFTER_A_FAILURE = timedelta(minutes=2)
NEVER = timedelta(days=36500)


@shared_task(name="store_chore")
def do_chore(name: str) -> None:
    if (chore := Chore.objects.filter(name=name).first()) is None:
        return
    row = Chore.objects.filter(name=name)
    try:
        result = _do(name)
    except Exception as error:
        cause = str(error) if isinstance(error, Unavailable | ValueError) else type(error).__name__
        logger.warning("The store's chore %s failed: %s", name, cause)
        row.update(failed=True, result=cause[:500], held_until=Now() + AFTER_A_FAILURE)
        return
    not_asked_again = row.filter(due_at=chore.due_at)
    if name.startswith(chores.PRODUCT):
        not_asked_again.delete()
    not_asked_again.update(due_at=Now() + chores.EVERY.get(name, NEVER))
    row.update(failed=False, result=str(result)[:500], done_at=Now(), held_until=Now())


def _do(name: str) -> object:
    from shop.stores import attempts, catalogue, connection  # every process loads this module

    if (platform := connection.connected()) is None:
        return ""
    if name == "refunds":
        return attempts.watch_refunds(platform)
    if name == "webhooks":
        if not settings.STILLHERE_PUBLIC_URL.startswith("https://"):
            return "none, since STILLHERE_PUBLIC_URL is not https"
        return platform.subscribe(f"{settings.STILLHERE_PUBLIC_URL}/store/webhook")
    if name == chores.ARTICLES:
        return catalogue.copy_pages(platform)
    return catalogue.copy_products(platform, name.partition(":")[2])
