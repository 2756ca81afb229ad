"""The ledger of effects, and the turns with what each asked of the model."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display
from unfold.paginator import InfinitePaginator

from chat.console.base import ReadOnlyAdmin
from chat.console.display import COLOURS, as_money
from chat.models import Effect, Input


def link(model: str, key: Any) -> str:
    return format_html(
        '<a class="link" href="{}">{}</a>', reverse(f"admin:chat_{model}_change", args=[key]), str(key)[:8]
    )


@admin.register(Effect)
class EffectAdmin(ReadOnlyAdmin):
    list_display = fields = ["name", "order", "amount", "standing", "case", "created_at", "key"]
    list_display_links = None
    list_filter = ["status"]
    ordering = ["-id"]
    search_fields = ["key__exact"]

    @display(description=_("order"))
    def order(self, effect: Effect) -> str:
        return str(effect.facts.get("order", ""))

    @display(description=_("amount"))
    def amount(self, effect: Effect) -> str:
        return (
            as_money(effect.facts.get("amount"), effect.facts["currency"])
            if "currency" in effect.facts
            else ""
        )

    @display(description=_("status"), label=COLOURS)
    def standing(self, effect: Effect) -> tuple[str, str]:
        return effect.status, effect.get_status_display()

    @display(description=_("case"))
    def case(self, effect: Effect) -> str:
        return link("case", effect.case_id)


@admin.register(Input)
class TurnAdmin(ReadOnlyAdmin):
    list_display = fields = [
        "due_at",
        "where",
        "kind",
        "state",
        "attempts",
        "input_tokens",
        "output_tokens",
        "model_failure",
    ]
    list_display_links = None
    paginator = InfinitePaginator  # there are too many to count
    list_filter = ["state", ("model_failure", admin.EmptyFieldListFilter)]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Input]:
        return Input.objects.filter(conversation__staff=False)

    @display(description=_("conversation"))
    def where(self, turn: Input) -> str:
        return link("conversation", turn.conversation_id)
