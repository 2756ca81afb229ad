from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.encryption import EncryptedField


class Setting(models.Model):
    """A variable's value, spelt as in the environment. One in lower case is a note of the page's own."""

    name = models.CharField(max_length=60, primary_key=True)
    value = EncryptedField()
    changed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = verbose_name_plural = _("set-up")
        default_permissions = []

    def __str__(self) -> str:
        return self.name
