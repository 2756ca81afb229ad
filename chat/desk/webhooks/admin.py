"""The pages that list webhook deliveries, and resend them."""

import json
from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.decorators import display

from chat.desk.webhooks import schedule
from chat.desk.webhooks.models import Attempt, Delivery

COLOURS = {"pending": "warning", "delivered": "success", "failed": "danger"}


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission


class Attempts(ReadOnly, TabularInline):
    model = Attempt
    fields = ["at", "status_code", "error", "milliseconds"]
    can_delete = False
    hide_title = True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("webhooks.view_delivery")


@admin.register(Delivery)
class DeliveryAdmin(ReadOnly, ModelAdmin):
    list_display = ["webhook_id", "type", "host", "state", "last_answer", "created_at", "next_attempt"]
    list_filter = ["status", "type", "host"]
    search_fields = ["=webhook_id"]
    search_help_text = "webhook-id"
    ordering = ["-id"]
    fields = ["webhook_id", "type", "host", "state", "created_at", "next_attempt", "body"]
    inlines = [Attempts]
    actions = ["resend"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        return super().get_queryset(request).prefetch_related("attempts")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_resend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("webhooks.resend_delivery")

    @admin.action(description=_("Send again"), permissions=["resend"])
    def resend(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        selected = deliveries.count()
        if count := schedule.resend(deliveries):
            messages.success(request, gettext("To be sent again: %(count)d.") % {"count": count})
        if selected > count:
            text = gettext("Not sent, because their URL is no longer in the settings: %(count)d.")
            messages.warning(request, text % {"count": selected - count})

    @display(description=_("status"), ordering="status", label=COLOURS)
    def state(self, delivery: Delivery) -> tuple[str, str]:
        return delivery.status, delivery.get_status_display()

    @display(description=_("last answer"))
    def last_answer(self, delivery: Delivery) -> str | None:
        return next(map(str, reversed(delivery.attempts.all())), None)

    @display(description=_("next attempt"))
    def next_attempt(self, delivery: Delivery) -> datetime | None:
        return delivery.due_at if delivery.status == Delivery.Status.PENDING else None

    @display(description=_("payload"))
    def body(self, delivery: Delivery) -> str:
        return format_html("<pre>{}</pre>", json.dumps(delivery.payload, indent=2, ensure_ascii=False))
