from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChatConfig(AppConfig):
    name = "chat"
    verbose_name = _("Support")

    def ready(self) -> None:
        from chat import receivers  # it needs the models, which are loaded only now

        receivers.connect()
