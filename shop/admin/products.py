import re
from decimal import Decimal

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import display

from agent.text import clean
from shop.admin.cells import money
from shop.models import Product


class ProductForm(forms.ModelForm):
    def clean_price(self) -> Decimal:
        if self.cleaned_data["price"] < 0:
            raise forms.ValidationError(_("A price cannot be below zero."))
        return self.cleaned_data["price"]

    def clean_currency(self) -> str:
        if not re.fullmatch("[A-Za-z]{3}", self.cleaned_data["currency"]):
            raise forms.ValidationError(_("Give a three-letter code, such as USD."))
        return self.cleaned_data["currency"].upper()

    def clean_attributes(self) -> dict[str, str]:
        attributes = self.cleaned_data["attributes"] or {}
        if not isinstance(attributes, dict) or not all(isinstance(each, str) for each in attributes.values()):
            raise forms.ValidationError(_('Give names and texts, such as {"colour": "blue", "size": "M"}.'))
        return {clean(name): clean(value) for name, value in attributes.items()}


@admin.register(Product)
class ProductAdmin(ModelAdmin):
    form = ProductForm
    list_display = ["name", "sku", "category", "list_price", "stock", "demo"]
    list_filter = ["demo"]
    search_fields = ["sku", "search_text"]
    ordering = ["sku"]
    show_full_result_count = False
    fields = ["sku", "name", "family", "category", ("price", "currency"), "stock", "attributes"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, str]:
        return {"currency": settings.STILLHERE_CURRENCY}

    @display(description=_("price"), ordering="price")
    def list_price(self, product: Product) -> str:
        return money(product.price, product.currency)
