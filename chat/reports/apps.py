from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReportsConfig(AppConfig):
    name = "chat.reports"
    verbose_name = _("Reports")

    def ready(self) -> None:
        from chat import milestones
        from chat.reports import resolution

        milestones.turn_published.connect(resolution.note_turn)
