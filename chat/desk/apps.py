from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class DeskConfig(AppConfig):
    name = "chat.desk"
    label = "team"
    verbose_name = _("Team")

    def ready(self) -> None:
        from chat.desk import outcomes, precedents, reminders, roles, sessions, takeover, timers
        from chat.realtime import presence
        from chat.runtime import hooks

        post_migrate.connect(roles.make)
        user_logged_in.connect(sessions.note_sign_in)
        user_logged_out.connect(presence.leave)
        hooks.approval_requested.connect(precedents.note_request)
        hooks.approval_requested.connect(reminders.start_timers)
        hooks.approval_decided.connect(reminders.stop_timers)
        hooks.person_wanted.connect(reminders.leave_word)
        hooks.turn_published.connect(outcomes.note_turn)
        hooks.tick.connect(timers.queue_due)
        hooks.tick.connect(takeover.end_unattended)
