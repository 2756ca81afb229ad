from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Run(models.Model):
    """One run of a job. One that was killed has no end."""

    class Job(models.TextChoices):
        PRUNE = "prune", _("Pruning")
        ARCHIVE = "archive", _("Archiving")
        BACKUP = "backup", _("Backup")
        ROTATE = "rotate", _("Key rotation")
        ERASE = "erase", _("Erasure")

    job = models.CharField(max_length=10, choices=Job)
    operator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    began_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)
    counts = models.JSONField(default=dict)
    problems = models.JSONField(default=list)

    class Meta:
        verbose_name = verbose_name_plural = _("storage")
        default_permissions = ["view"]
        permissions = [("erase_customer", "Can export and erase a customer's data")]
        indexes = [models.Index(fields=["job", "id"])]

    def __str__(self) -> str:
        return f"{self.job} {self.pk}"


class KeyInUse(models.Model):
    """A key that something may be encrypted with, so that a start without it can be refused."""

    name = models.CharField(max_length=8, primary_key=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.name
