from django.db import models
from django.utils.translation import gettext_lazy as _

from shop.models import money_field


class CreditLine(models.Model):
    """Credit that was granted. Staff set up the payments elsewhere."""

    key = models.CharField(max_length=200, unique=True, editable=False)  # of the effect that opened it
    email = models.EmailField(_("email"), db_index=True)
    amount = money_field(_("amount"))
    currency = models.CharField(_("currency"), max_length=3)
    months = models.PositiveSmallIntegerField(_("months"))
    opened_at = models.DateTimeField(_("granted"), auto_now_add=True)

    class Meta:
        verbose_name, verbose_name_plural = _("credit line"), _("credit lines")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"L{self.pk}"
