from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WebhooksConfig(AppConfig):
    name = "chat.desk.webhooks"
    verbose_name = _("Webhooks")

    def ready(self) -> None:
        from chat.desk.webhooks import endpoints, payloads, schedule
        from chat.runtime import hooks

        # Not a system check: workers and the scheduler skip those.
        endpoints.check_settings()
        hooks.approval_requested.connect(payloads.approval_requested)
        hooks.approval_decided.connect(payloads.approval_decided)
        hooks.case_finished.connect(payloads.case_finished)
        hooks.person_wanted.connect(payloads.handoff_requested)
        hooks.tick.connect(schedule.tick)
