from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TraceConfig(AppConfig):
    name = "chat.console.trace"
    verbose_name = _("Trace")
