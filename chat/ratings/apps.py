from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "chat.ratings"

    def ready(self) -> None:
        from chat import milestones
        from chat.ratings import asking

        milestones.turn_published.connect(asking.invite)
