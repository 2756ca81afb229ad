from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReportsConfig(AppConfig):
    name = "chat.console.reports"
    verbose_name = _("Reports")

    def ready(self) -> None:
        from chat.console.reports import resolution
        from chat.runtime import hooks

        hooks.turn_published.connect(resolution.note_turn)
