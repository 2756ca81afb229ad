from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "chat.web.ratings"

    def ready(self) -> None:
        from chat.runtime import hooks
        from chat.web.ratings import invitations

        hooks.turn_published.connect(invitations.invite)
