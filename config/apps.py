from typing import Any

from django.apps import AppConfig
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
        hooks.exporting.connect(shops_records)
        hooks.erasure_planned.connect(erasure.outlook)
        hooks.erasing.connect(erasure.erase)
        article_saved.connect(articles.note_saved)
        refund_paid.connect(tell_customer_of_payment)


def tell_customer_of_payment(key: str, **kwargs: Any) -> None:
    from chat.runtime import shop_signals

    shop_signals.about_effect(key, "refund_paid")


def shops_records(email: str, **kwargs: Any) -> dict[str, Any]:
    from shop.backends.builtin import records_of

    return records_of(email)
