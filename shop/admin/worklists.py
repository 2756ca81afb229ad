"""What staff must do outside Stillhere: pay refunds, collect differences and send items."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Case, F, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from unfold.admin import ModelAdmin
from unfold.decorators import display

from shop.backends.builtin import marks
from shop.cells import cases_link, money, order_link
from shop.models import Charge, Exchange, Refund

Work = Refund | Charge | Exchange


class OpenFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("To do")), ("closed", _("Closed"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(is_open=self.value() == "open") if self.value() else queryset


class Worklist(ModelAdmin):
    """Open rows first, the oldest on top. Rows cannot be edited: only marked, once."""

    open_rows: Q
    mark: Callable[[Any, Any], bool]
    permission: str
    button_label: Any
    explanation: Any

    actions = ["mark_selected"]
    list_display_links = None
    list_filter = [OpenFilter, "order__demo"]
    list_before_template = "admin/shop/worklist.html"
    search_fields = ["order__number", "order__email", "order__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).annotate(is_open=self.open_rows)

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return [Case(When(self.open_rows, then=F("pk"))).asc(nulls_last=True), "-pk"]

    def get_list_display(self, request: HttpRequest) -> list[str]:
        return [*self.list_display, "button"] if self.has_mark_permission(request) else self.list_display

    def get_action_choices(self, request: HttpRequest, *args: Any, **kwargs: Any) -> list[tuple[str, Any]]:
        choices = super().get_action_choices(request, *args, **kwargs)
        return [(name, self.button_label if name == "mark_selected" else label) for name, label in choices]

    def has_mark_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(self.permission)

    def has_view_permission(self, request: HttpRequest, obj: Work | None = None) -> bool:
        return self.has_mark_permission(request) or super().has_view_permission(request, obj)

    def has_add_permission(self, request: HttpRequest, obj: Work | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.mark_one))
        return [
            path("<int:pk>/mark/", view, name=f"{self.opts.app_label}_{self.opts.model_name}_mark"),
            *super().get_urls(),
        ]

    def mark_one(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_mark_permission(request):
            raise PermissionDenied
        self.mark_selected(request, [get_object_or_404(self.model, pk=pk)])
        changelist = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        return redirect(f"{changelist}?{request.POST.get('filters', '')}".rstrip("?"))

    @admin.action(permissions=["mark"])
    def mark_selected(self, request: HttpRequest, rows: Iterable[Work]) -> None:
        marked = [self.mark(row, request.user) for row in rows]
        if count := marked.count(True):
            messages.success(request, gettext("Marked: %(count)d.") % {"count": count})
        if count := marked.count(False):
            text = gettext(
                "Already closed, and left unchanged: %(count)d. Check that nothing was done twice."
            )
            messages.warning(request, text % {"count": count})

    @display(description=_("customer"), header=True)
    def customer(self, row: Work) -> list[str]:
        return [row.order.name, row.order.email]

    @display(description=_("order"), ordering="order__number")
    def order_number(self, row: Work) -> str:
        return order_link(row.order)

    @display(description=_("amount"), ordering="amount")
    def sum(self, row: Refund | Charge) -> str:
        return money(row.amount, row.currency)

    @display(description=_("in the chat"))
    def cases(self, row: Work) -> str:
        return cases_link(row.order)

    @display(description="")
    def button(self, row: Any) -> str:
        url = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_mark", args=[row.pk])
        context = {"url": url, "label": self.button_label, "row": row}
        return render_to_string("admin/shop/mark_button.html", context)


def status_cell(label: str, at: Any, by: Any) -> str:
    return render_to_string("admin/shop/status.html", {"label": label, "at": at, "by": by})


@admin.register(Refund)
class RefundAdmin(Worklist):
    open_rows = Q(paid_at__isnull=True)
    mark = staticmethod(marks.mark_paid)
    permission = "shop.pay_refund"
    button_label = _("Mark paid")
    explanation = _(
        "Stillhere moves no money. Pay each refund through your payment provider, then mark it paid here,"
        " and the customer is told."
    )
    list_display = ["order_number", "customer", "sum", "why", "issued_at", "status", "cases"]
    list_select_related = ["order", "paid_by"]

    @display(description=_("for"), header=True)
    def why(self, refund: Refund) -> list[str]:
        return [refund.get_cause_display(), refund.items]

    @display(description=_("status"))
    def status(self, refund: Refund) -> str:
        return status_cell(
            gettext("Paid") if refund.paid_at else gettext("To pay"), refund.paid_at, refund.paid_by
        )


@admin.register(Charge)
class ChargeAdmin(Worklist):
    open_rows = Q(collected_at__isnull=True, dropped_at__isnull=True)
    mark = staticmethod(marks.mark_collected)
    permission = "shop.collect_charge"
    button_label = _("Mark collected")
    explanation = _(
        "Stillhere moves no money. These customers agreed to pay more for another variant."
        " Collect each sum, then mark it here."
    )
    list_display = ["order_number", "customer", "sum", "cause", "issued_at", "status", "cases"]
    list_select_related = ["order", "collected_by"]

    @display(description=_("status"))
    def status(self, charge: Charge) -> str:
        if charge.dropped_at:
            return status_cell(gettext("Dropped or replaced"), charge.dropped_at, None)
        label = gettext("Collected") if charge.collected_at else gettext("To collect")
        return status_cell(label, charge.collected_at, charge.collected_by)


@admin.register(Exchange)
class ExchangeAdmin(Worklist):
    open_rows = Q(sent_at__isnull=True)
    mark = staticmethod(marks.mark_sent)
    permission = "shop.send_exchange"
    button_label = _("Mark sent")
    explanation = _(
        "These items are already taken from stock. Send each to its order's address, then mark it."
    )
    list_display = ["order_number", "customer", "send", "coming_back", "status", "cases"]
    list_select_related = ["order", "sent_by"]

    @display(description=_("item to send"), header=True)
    def send(self, exchange: Exchange) -> list[str]:
        return [f"{exchange.quantity} × {exchange.item}", exchange.sku]

    @display(description=_("item coming back"), header=True)
    def coming_back(self, exchange: Exchange) -> list[str]:
        return [exchange.returned_item or gettext("Nothing: a replacement"), exchange.returned_sku]

    @display(description=_("status"))
    def status(self, exchange: Exchange) -> str:
        label = gettext("Sent") if exchange.sent_at else gettext("To send")
        return status_cell(label, exchange.sent_at, exchange.sent_by)
