from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class StorageConfig(AppConfig):
    name = "chat.storage"
    verbose_name = _("Storage")

    def ready(self) -> None:
        from chat import milestones
        from chat.storage import tasks

        milestones.slow_tick.connect(tasks.queue_due)
