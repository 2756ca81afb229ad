from decimal import Decimal
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.validators import URLValidator
from django.db import models
from django.db.models.functions import Cast, Concat, Lower
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from shop.catalogue import order_key as order_key

if TYPE_CHECKING:
    from django.contrib.auth.models import User
    from django_stubs_ext import StrOrPromise


def money_field(label: "StrOrPromise") -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(label, max_digits=15, decimal_places=3, default=Decimal(0))


def web_address_field(label: "StrOrPromise") -> "models.CharField[str, str]":
    checks = [URLValidator(["http", "https"])]
    return models.CharField(label, max_length=2000, blank=True, default="", db_default="", validators=checks)


# Whoever packs from the shop's own system has not heard of these changes.
CHANGED_AND_UNSHIPPED = models.Q(status="pending") & (
    models.Q(address_changed_here=True) | models.Q(items_changed_here=True)
)


class Order(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("order", "Pending")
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
    shipping = money_field(_("shipping"))
    address = models.TextField(_("address"), blank=True)
    tracking = models.CharField(_("tracking"), max_length=200, blank=True)
    demo = models.BooleanField(_("demo"), default=False)
    gift_card = models.BooleanField(default=False, db_default=False, editable=False)  # bought, or paid with
    imported_at = models.DateTimeField(_("imported"), null=True, blank=True, editable=False)
    # What was changed here, and what an import must therefore leave alone.
    cancelled_here = models.BooleanField(default=False, editable=False)
    items_changed_here = models.BooleanField(default=False, editable=False)
    address_changed_here = models.BooleanField(default=False, editable=False)
    erased = models.BooleanField(default=False, db_default=False, editable=False)

    PERSONAL = ("email", "name", "address", "tracking")  # empty once it is erased

    class Meta:
        verbose_name = _("order")
        verbose_name_plural = _("orders")
        indexes = [models.Index(fields=["id"], condition=models.Q(demo=True), name="demo_orders")]

    def __str__(self) -> str:
        return self.number


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE, related_name="lines")
    line_id = models.CharField(max_length=160)
    sku = models.CharField(_("SKU"), max_length=100, blank=True)
    # No column and no constraint: it lets a query join the catalogue, which need not have this SKU.
    product = models.ForeignObject(
        "Product", models.DO_NOTHING, ["sku"], ["sku"], null=True, editable=False, related_name="+"
    )
    name = models.CharField(_("item"), max_length=500)
    quantity = models.PositiveIntegerField(_("quantity"))
    unit_price = money_field(_("unit price"))
    discount = money_field(_("discount"))
    tax = money_field(_("tax"))
    refunded = models.PositiveIntegerField(_("refunded"), default=0)
    exchanged = models.PositiveIntegerField(_("exchanged"), default=0)
    unsent = models.BooleanField(_("not sent yet"), default=False, db_default=False)  # though others were
    # Of a change to a dearer variant. It counts as a discount until it is collected.
    owed = models.DecimalField(_("owed"), max_digits=15, decimal_places=3, default=0, db_default=0)

    class Meta:
        verbose_name = _("item")
        verbose_name_plural = _("items")
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["order", "line_id"], name="one_line_per_id")]

    def __str__(self) -> str:
        return self.name


class Product(models.Model):
    sku = models.CharField(_("SKU"), max_length=100, unique=True)
    name = models.CharField(_("name"), max_length=500)
    # Variants of one product share it. It is the name, unless the catalogue says otherwise.
    family = models.CharField(_("family"), max_length=500, db_index=True)
    category = models.CharField(_("category"), max_length=200, blank=True, db_index=True)
    price = money_field(_("price"))
    currency = models.CharField(_("currency"), max_length=3)
    stock = models.PositiveIntegerField(_("stock"))
    attributes = models.JSONField(_("attributes"), default=dict, blank=True)
    hidden_attributes = models.JSONField(default=dict, db_default={}, editable=False)  # see `Attribute`
    url = web_address_field(_("page"))
    image = web_address_field(_("image"))
    listed = models.BooleanField(
        _("listed"),
        default=True,
        db_default=True,
        help_text=_("A product that is not listed is never found or recommended."),
    )
    demo = models.BooleanField(_("demo"), default=False)
    # Searched by substring, since Chinese has no spaces for a full-text index to split at.
    search_text = models.GeneratedField(
        expression=Lower(
            Concat(
                "name",
                models.Value(" "),
                "category",
                models.Value(" "),
                Cast("attributes", models.TextField()),
                output_field=models.TextField(),
            )
        ),
        output_field=models.TextField(),
        db_persist=True,
    )

    class Meta:
        verbose_name = _("product")
        verbose_name_plural = _("products")

    def __str__(self) -> str:
        return self.name


class Attribute(models.Model):
    """The owner's choice of whether customers see the product attribute of this name."""

    name = models.CharField(_("attribute"), max_length=200, unique=True)
    shown = models.BooleanField(_("customers see it"))

    class Meta:
        ordering = ["name"]
        verbose_name = _("product attribute")
        verbose_name_plural = _("product attributes")
        default_permissions = []  # those of products count

    def __str__(self) -> str:
        return self.name


class Effect(models.Model):
    """What the shop answered to a key. It commits with the effect, so both exist or neither does."""

    key = models.CharField(max_length=200, primary_key=True)
    order = models.ForeignKey(Order, models.PROTECT, related_name="effects")
    answer = models.JSONField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.key


def operator_field(label: "StrOrPromise") -> "models.ForeignKey[User | None, User | None]":
    return models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        verbose_name=label,
        null=True,
        blank=True,
        editable=False,
        related_name="+",
    )


class Refund(models.Model):
    """Money that the shop owes. Staff pay it elsewhere, and then mark it paid."""

    class Cause(models.TextChoices):
        RETURN = "return", _("Returned items")
        CANCELLATION = "cancellation", _("Cancelled order")
        REMOVAL = "removal", _("Removed items: do not send them")
        CHANGE = "change", _("Changed items")
        EXCHANGE = "exchange", _("Exchange")
        CLAIM = "claim", _("Claim: nothing comes back")

    order = models.ForeignKey(Order, models.PROTECT, related_name="refunds", verbose_name=_("order"))
    key = models.CharField(max_length=200, unique=True, editable=False)  # of the effect that issued it
    amount = money_field(_("amount"))
    currency = models.CharField(_("currency"), max_length=3)
    cause = models.CharField(_("for"), max_length=12, choices=Cause, blank=True, db_default="")
    items = models.TextField(_("items"), blank=True, db_default="")
    issued_at = models.DateTimeField(_("issued"), auto_now_add=True)
    paid_at = models.DateTimeField(_("paid"), null=True, blank=True, editable=False)
    paid_by = operator_field(_("marked paid by"))

    class Meta:
        ordering = ["id"]
        verbose_name = _("refund")
        verbose_name_plural = _("refunds to pay")
        default_permissions = ["view"]
        permissions = [("pay_refund", "Can mark a refund paid")]

    def __str__(self) -> str:
        return f"R{self.pk}"


class Charge(models.Model):
    """Money that a customer owes for a dearer variant. Staff collect it elsewhere."""

    class Cause(models.TextChoices):
        CHANGE = "change", _("Changed items")
        EXCHANGE = "exchange", _("Exchange")

    order = models.ForeignKey(Order, models.PROTECT, related_name="charges", verbose_name=_("order"))
    cause = models.CharField(_("for"), max_length=10, choices=Cause)
    amount = money_field(_("amount"))
    currency = models.CharField(_("currency"), max_length=3)
    issued_at = models.DateTimeField(_("issued"), auto_now_add=True)
    # An amount is never edited, so nobody marks as collected a sum that they did not see.
    dropped_at = models.DateTimeField(_("no longer owed since"), null=True, blank=True, editable=False)
    collected_at = models.DateTimeField(_("collected"), null=True, blank=True, editable=False)
    collected_by = operator_field(_("marked collected by"))

    class Meta:
        ordering = ["id"]
        verbose_name = _("sum to collect")
        verbose_name_plural = _("sums to collect")
        default_permissions = ["view"]
        permissions = [("collect_charge", "Can mark a sum collected")]

    def __str__(self) -> str:
        return f"C{self.pk}"


class Exchange(models.Model):
    """Units to send in place of others. For a replacement, nothing comes back."""

    order = models.ForeignKey(Order, models.PROTECT, related_name="exchanges", verbose_name=_("order"))
    quantity = models.PositiveIntegerField(_("quantity"))
    sku = models.CharField(_("SKU to send"), max_length=100)
    item = models.TextField(_("item to send"))
    returned_sku = models.CharField(_("SKU coming back"), max_length=100)
    returned_item = models.TextField(_("item coming back"))
    issued_at = models.DateTimeField(_("issued"), auto_now_add=True)
    sent_at = models.DateTimeField(_("sent"), null=True, blank=True, editable=False)
    sent_by = operator_field(_("marked sent by"))

    class Meta:
        ordering = ["id"]
        verbose_name = _("exchange")
        verbose_name_plural = _("items to send")
        default_permissions = ["view"]
        permissions = [("send_exchange", "Can mark an exchange sent")]

    def __str__(self) -> str:
        return f"X{self.pk}"
