from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class StorageConfig(AppConfig):
    name = "chat.upkeep.storage"
    verbose_name = _("Storage")

    def ready(self) -> None:
        from chat.runtime import hooks
        from chat.upkeep.storage import tasks

        hooks.slow_tick.connect(tasks.queue_due)
