from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Tuning(models.Model):
    """One change to a set of rules. The latest is in force, and the earlier ones are the record."""

    section = models.CharField(max_length=60, db_index=True)  # a flow's name, or `values.POLICY`
    values = models.JSONField()  # only those that differ from the defaults
    changed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("rules")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return f"{self.section} {self.pk}"
