from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

STALLED_AFTER = timedelta(seconds=30)


def stored_name(upload: "Upload", given_name: str) -> str:
    return f"imports/{uuid4().hex}"


class ColumnChoice(models.Model):
    """Which column is which, as the owner said for a file that was then imported."""

    kind = models.CharField(max_length=10)
    layout = models.CharField(max_length=20)
    headings = models.JSONField()  # of each field

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return ", ".join(self.headings.values())


class Upload(models.Model):
    """A file on its way in: checked and previewed first, and imported once an operator confirms."""

    class Kind(models.TextChoices):
        ORDERS = "orders", _("Orders")
        PRODUCTS = "products", _("Products")
        ARTICLES = "articles", _("Articles")

    class Status(models.TextChoices):
        CHECKING = "checking", _("Checking")
        CHECKED = "checked", _("Ready to import")
        REJECTED = "rejected", _("Cannot be imported")
        IMPORTING = "importing", _("Importing")
        IMPORTED = "imported", _("Imported")
        FAILED = "failed", _("Failed")
        DISCARDED = "discarded", _("Discarded")

    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    name = models.CharField(_("file"), max_length=255)
    file = models.FileField(upload_to=stored_name, blank=True)  # empty once it is deleted
    options = models.JSONField(default=dict)
    language = models.CharField(max_length=10, default="en")
    uploaded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("uploaded by")
    )
    uploaded_at = models.DateTimeField(_("uploaded"), auto_now_add=True)

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.CHECKING)
    # Rises with every request. A task or a button of an earlier one then matches no row.
    attempt = models.PositiveIntegerField(default=0)
    claimed = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)  # when it was queued, then the worker's heartbeat
    rows_read = models.PositiveBigIntegerField(default=0)
    rows = models.PositiveBigIntegerField(default=0)  # as the check counted them
    report = models.JSONField(default=dict)
    problems = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("import")
        verbose_name_plural = _("imports")
        default_permissions = []
        permissions = [("import_data", "Can import orders, products and articles")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_busy(self) -> bool:
        return self.status in (self.Status.CHECKING, self.Status.IMPORTING)

    @property
    def is_stalled(self) -> bool:
        """Its worker died, or none took it up."""
        return self.is_busy and timezone.now() - self.seen_at > STALLED_AFTER

    def as_seen(self) -> "models.QuerySet[Upload]":
        """This row, unless someone has moved it on since it was read."""
        return Upload.objects.filter(pk=self.pk, attempt=self.attempt, status=self.status)

    def delete_file(self) -> None:
        """And with it the preview, which is a copy of its first rows."""
        self.refresh_from_db()
        self.file.delete(save=False)
        for copied in ("first_rows", "headings", "guessed_text"):
            self.report.pop(copied, None)
        self.save(update_fields=["file", "report"])
