from decimal import Decimal

from django.db import models
from django.utils.translation import gettext_lazy as _


def money_field(label: str) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(label, max_digits=15, decimal_places=3, default=Decimal(0))


class Order(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        SHIPPED = "shipped", _("Shipped")
        DELIVERED = "delivered", _("Delivered")
        CANCELLED = "cancelled", _("Cancelled")

    number = models.CharField(_("number"), max_length=64)
    # The number as `order_key` spells it, so that "#w42" finds "W42".
    key = models.CharField(max_length=64, unique=True, editable=False)
    email = models.CharField(_("email"), max_length=254, db_index=True, blank=True)  # lower case
    name = models.CharField(_("name"), max_length=200, blank=True)
    status = models.CharField(_("status"), max_length=10, choices=Status)
    placed_on = models.DateField(_("placed on"))
    delivered_on = models.DateField(_("delivered on"), null=True, blank=True)
    currency = models.CharField(_("currency"), max_length=3)
    shipping = money_field("shipping")
    address = models.TextField(_("address"), blank=True)
    tracking = models.CharField(_("tracking"), max_length=200, blank=True)
    demo = models.BooleanField(default=False)
    imported_at = models.DateTimeField(null=True, blank=True, editable=False)
    # What was changed here, and what an import must therefore leave alone.
    cancelled_here = models.BooleanField(default=False, editable=False)
    items_changed_here = models.BooleanField(default=False, editable=False)
    address_changed_here = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.number


def order_key(number: str) -> str:
    return number.strip().lstrip("#").strip().upper()


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE, related_name="lines")
    line_id = models.CharField(max_length=160)
    sku = models.CharField(_("SKU"), max_length=100, blank=True)
    name = models.CharField(_("item"), max_length=500)
    quantity = models.PositiveIntegerField(_("quantity"))
    unit_price = money_field("unit price")
    discount = money_field("discount")
    tax = money_field("tax")
    refunded = models.PositiveIntegerField(_("refunded"), default=0)
    exchanged = models.PositiveIntegerField(_("exchanged"), default=0)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["order", "line_id"], name="one_line_per_id")]

    def __str__(self) -> str:
        return self.name


class Product(models.Model):
    sku = models.CharField(_("SKU"), max_length=100, unique=True)
    name = models.CharField(_("name"), max_length=500)
    # Variants of one product share it. It is the name, unless the catalogue says otherwise.
    family = models.CharField(max_length=500, db_index=True)
    category = models.CharField(_("category"), max_length=200, blank=True, db_index=True)
    price = money_field("price")
    currency = models.CharField(_("currency"), max_length=3)
    stock = models.PositiveIntegerField(_("stock"))
    attributes = models.JSONField(_("attributes"), default=dict, blank=True)
    demo = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Refund(models.Model):
    order = models.ForeignKey(Order, models.PROTECT, related_name="refunds")
    key = models.CharField(max_length=200, unique=True, editable=False)  # of the effect that issued it
    amount = money_field("amount")
    currency = models.CharField(_("currency"), max_length=3)
    issued_at = models.DateTimeField(_("issued"), auto_now_add=True)
    paid_at = models.DateTimeField(_("paid"), null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return f"R{self.pk}"
