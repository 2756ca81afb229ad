from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DeskConfig(AppConfig):
    name = "chat.desk"
    label = "team"
    verbose_name = _("Team")
