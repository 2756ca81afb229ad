from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.decorators import display

from agent.ports.shop import is_item, line_total, order_total
from shop.backends.builtin.records import as_line, as_order
from shop.cells import cases_link, money
from shop.models import CHANGED_AND_UNSHIPPED, Line, Order, Refund


class ReadOnlyInline(TabularInline):
    """Lines and refunds change only through effects and imports, which keep the sums right."""

    extra = 0
    hide_title = True

    def has_view_permission(self, request: HttpRequest, obj: Order | None = None) -> bool:
        return True  # to whoever may see the order

    def has_add_permission(self, request: HttpRequest, obj: Order | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class LineInline(ReadOnlyInline):
    model = Line
    fields = readonly_fields = ["item", "sku", "quantity", "price", "paid", "refunded", "exchanged", "unsent"]

    @display(description=_("item"))
    def item(self, line: Line) -> str:
        return (
            line.name
            if not line.pk or is_item(as_line(line, line.order.currency, {}))
            else gettext("Price difference")
        )

    @display(description=_("unit price"))
    def price(self, line: Line) -> str:
        return money(line.unit_price, line.order.currency) if line.pk else ""

    @display(description=_("paid, with discount and tax"))
    def paid(self, line: Line) -> str:
        if not line.pk:
            return ""
        return money(line_total(as_line(line, line.order.currency, {})), line.order.currency)


class RefundInline(ReadOnlyInline):
    model = Refund
    verbose_name_plural = _("refunds")
    fields = readonly_fields = ["sum", "issued_at", "paid_at", "paid_by"]

    @display(description=_("amount"))
    def sum(self, refund: Refund) -> str:
        return money(refund.amount, refund.currency) if refund.pk else ""


class OrderForm(forms.ModelForm):
    def clean(self) -> None:
        if self.cleaned_data.get("status") == "delivered" and not self.cleaned_data.get("delivered_on"):
            self.add_error("delivered_on", _("Give the date: the return window counts from it."))


class ChangedHere(admin.SimpleListFilter):
    title, parameter_name = _("changed here"), "changed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("unshipped", _("Changed orders to ship"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Order]) -> QuerySet[Order]:
        return queryset.filter(CHANGED_AND_UNSHIPPED) if self.value() else queryset


@admin.register(Order)
class OrderAdmin(ModelAdmin):
    form = OrderForm
    inlines = [LineInline, RefundInline]
    list_display = ["number", "name", "email", "state", "placed_on", "total", "demo"]
    list_filter = ["status", ChangedHere, "demo"]
    search_fields = ["number", "email", "name"]
    ordering = ["-id"]
    show_full_result_count = False
    fieldsets = [
        (None, {"fields": [("number", "placed_on"), ("name", "email"), "address", ("imported_at", "cases")]}),
        (_("Payment"), {"fields": [("total", "shipping_paid")]}),
        (_("Delivery"), {"fields": [("status", "delivered_on"), "tracking"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Order | None = None) -> list[str]:
        fixed = ["number", "placed_on", "cases", "name", "email", "address"]
        fixed += ["total", "shipping_paid", "imported_at"]
        return [*fixed, "status"] if obj and obj.cancelled_here else fixed

    def get_queryset(self, request: HttpRequest) -> QuerySet[Order]:
        return super().get_queryset(request).prefetch_related("lines", "refunds")

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Order | None:
        order = super().get_object(request, object_id, from_field)
        if order and request.method == "POST":
            # The form may be older than a cancellation, and saving it must not bring the order back.
            order.refresh_from_db(from_queryset=Order.objects.select_for_update())
        return order

    def has_add_permission(self, request: HttpRequest, obj: Order | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    @display(
        description=_("status"),
        ordering="status",
        label={"pending": "warning", "shipped": "info", "delivered": "success"},
    )
    def state(self, order: Order) -> tuple[str, str]:
        return order.status, order.get_status_display()

    @display(description=_("total"))
    def total(self, order: Order) -> str:
        lines = [as_line(line, order.currency, {}) for line in order.lines.all()]
        return money(order_total(as_order(order, lines)), order.currency)

    @display(description=_("shipping"))
    def shipping_paid(self, order: Order) -> str:
        return money(order.shipping, order.currency)

    @display(description=_("in the chat"))
    def cases(self, order: Order) -> str:
        return cases_link(order)
