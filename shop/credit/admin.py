from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import display

from shop.cells import money
from shop.credit.models import CreditLine


@admin.register(CreditLine)
class CreditLineAdmin(ModelAdmin):
    list_display = ["__str__", "email", "sum", "months", "opened_at"]
    list_display_links = None
    ordering = ["-id"]
    search_fields = ["email"]

    def has_add_permission(self, *args: object, **kwargs: object) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    @display(description=_("amount"), ordering="amount")
    def sum(self, line: CreditLine) -> str:
        return money(line.amount, line.currency)
