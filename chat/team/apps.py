from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class TeamConfig(AppConfig):
    name = "chat.team"
    verbose_name = _("Team")

    def ready(self) -> None:
        from chat import milestones, takeover
        from chat.team import outcomes, precedents, presence, roles, sessions, timers, waiting

        post_migrate.connect(roles.make)
        user_logged_in.connect(sessions.note_sign_in)
        user_logged_out.connect(presence.leave)
        milestones.approval_requested.connect(precedents.note_request)
        milestones.approval_requested.connect(waiting.start_timers)
        milestones.approval_decided.connect(waiting.stop_timers)
        milestones.person_wanted.connect(waiting.leave_word)
        milestones.turn_published.connect(outcomes.note_turn)
        milestones.tick.connect(timers.queue_due)
        milestones.tick.connect(takeover.end_unattended)
