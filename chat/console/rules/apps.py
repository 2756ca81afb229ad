from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RulesConfig(AppConfig):
    name = "chat.console.rules"
    label = "tuning"
    verbose_name = _("Rules")
