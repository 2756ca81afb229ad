from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from shop.models import operator_field


class Listing(models.Model):
    """Which variant of the store a product in our copy is."""

    variant = models.CharField(max_length=40, primary_key=True)
    product = models.CharField(max_length=40, db_index=True)
    sku = models.CharField(max_length=100, unique=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.sku


class Attempt(models.Model):
    """An effect that the store was asked for. It is written before the first call, and holds no person."""

    key = models.CharField(max_length=200, primary_key=True)
    order = models.CharField(max_length=254)
    plan = models.JSONField()
    answer = models.JSONField(null=True)
    is_unpaid = models.BooleanField(default=False, db_index=True)  # its refund is watched until it is paid
    at = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.key


class OrderVersion(models.Model):
    """See `shop.stores.guard`."""

    order = models.CharField(max_length=254, primary_key=True)
    version = models.PositiveIntegerField(default=0)
    busy_until = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.order


class Chore(models.Model):
    """Something to fetch from the store, on a timer or because a webhook said so."""

    name = models.CharField(max_length=60, primary_key=True)
    due_at = models.DateTimeField(db_default=Now())
    held_until = models.DateTimeField(db_default=Now())
    done_at = models.DateTimeField(null=True)
    result = models.CharField(max_length=500, default="")
    failed = models.BooleanField(default=False)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.name


class Task(models.Model):
    """What was agreed with a customer, and is left for staff to do in the store."""

    class Kind(models.TextChoices):
        REFUND = "refund", _("Refund")
        CANCEL = "cancel", _("Cancel the order")
        REMOVE = "remove", _("Take items off the order")
        CHANGE = "change", _("Change items")
        EXCHANGE = "exchange", _("Exchange")
        REPLACE = "replace", _("Send again, at no cost")
        ADDRESS = "address", _("Change the address to the one in the conversation")
        PAY = "pay", _("See that the money is sent")
        PROCESS = "process", _("Process the return when the parcel is back")

    key = models.CharField(max_length=200, unique=True)  # of the effect
    order = models.CharField(_("order"), max_length=254)
    url = models.CharField(max_length=2000)
    kind = models.CharField(_("to do"), max_length=10, choices=Kind)
    details = models.TextField(blank=True)
    why = models.CharField(_("why"), max_length=500, blank=True)
    issued_at = models.DateTimeField(_("issued"), auto_now_add=True)
    done_at = models.DateTimeField(null=True, editable=False)
    done_by = operator_field(_("marked done by"))

    class Meta:
        verbose_name = _("task in the store")
        verbose_name_plural = _("tasks in the store")
        default_permissions = ["view"]
        permissions = [("do_task", "Can mark a task in the store done")]

    def __str__(self) -> str:
        return f"T{self.pk}"
