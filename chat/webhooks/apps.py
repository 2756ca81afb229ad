from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WebhooksConfig(AppConfig):
    name = "chat.webhooks"
    verbose_name = _("Webhooks")

    def ready(self) -> None:
        from chat import milestones
        from chat.webhooks import endpoints, payloads, schedule

        # Not a system check: workers and the scheduler skip those.
        endpoints.check_settings()
        milestones.approval_requested.connect(payloads.approval_requested)
        milestones.approval_decided.connect(payloads.approval_decided)
        milestones.case_finished.connect(payloads.case_finished)
        milestones.person_wanted.connect(payloads.handoff_requested)
        milestones.tick.connect(schedule.tick)
