from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks
from django.db.backends.signals import connection_created

from config.checks import doubtful_settings
from config.database import limit_idle_transactions


class StillhereConfig(AppConfig):
    """Joins `chat` and `shop`, which know nothing of each other."""

    name = "config"

    def ready(self) -> None:
        import config.celery  # noqa: F401
        from chat.console.reports import articles
        from chat.runtime import hooks
        from shop import erasure
        from shop.signals import article_saved, refund_paid

        checks.register(doubtful_settings)
        connection_created.connect(limit_idle_transactions)
        hooks.ports_wanted.connect(store_for_one_turn)
        hooks.tick.connect(queue_chores)
        hooks.slow_tick.connect(keep_chores_going)
        hooks.exporting.connect(shops_records)
        hooks.erasure_planned.connect(erasure.outlook)
        hooks.erasing.connect(erasure.erase)
        article_saved.connect(articles.note_saved)
        refund_paid.connect(tell_customer_of_payment)


def store_for_one_turn(ports: Any, **kwargs: Any) -> dict[str, Any]:
    is_ours = settings.STILLHERE_HAS_STORE and hasattr(ports.shop, "for_one_turn")
    return {"shop": ports.shop.for_one_turn()} if is_ours else {}


def queue_chores(**kwargs: Any) -> None:
    from chat.runtime import queue
    from shop.stores import chores

    for name in chores.take_due() if settings.STILLHERE_HAS_STORE else []:
        queue.send("store_chore", name)


def keep_chores_going(**kwargs: Any) -> None:
    from shop.stores import chores

    if settings.STILLHERE_HAS_STORE:
        chores.keep_timers()


def tell_customer_of_payment(key: str, **kwargs: Any) -> None:
    from chat.runtime import shop_signals

    shop_signals.about_effect(key, "refund_paid")


def shops_records(email: str, **kwargs: Any) -> dict[str, Any]:
    from shop.backends.builtin import records_of

    return records_of(email)
