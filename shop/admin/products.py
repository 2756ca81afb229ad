import re
from decimal import Decimal
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import display

from agent.text import clean
from shop.attributes import apply_choice, shown_and_hidden
from shop.cells import money
from shop.models import Attribute, Product


class ProductForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["attributes"] = self.instance.attributes | self.instance.hidden_attributes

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
        if not isinstance(attributes, dict) or not all(
            len(name) <= 200 and isinstance(value, str) for name, value in attributes.items()
        ):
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
    fields += ["url", "image", "listed"]
    list_before_template = "admin/shop/product/attributes_link.html"

    def save_model(self, request: HttpRequest, obj: Product, form: Any, change: bool) -> None:
        obj.attributes, obj.hidden_attributes = shown_and_hidden(obj.attributes)
        super().save_model(request, obj, form, change)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, str]:
        return {"currency": settings.STILLHERE_CURRENCY}

    @display(description=_("price"), ordering="price")
    def list_price(self, product: Product) -> str:
        return money(product.price, product.currency)


@admin.register(Attribute)
class AttributeAdmin(ModelAdmin):
    actions = None
    list_display = ["name", "example", "shown"]
    list_display_links = None
    list_editable = ["shown"]
    list_filter = ["shown"]
    list_per_page = 50
    search_fields = ["name"]
    readonly_fields = ["name"]

    def has_view_permission(self, request: HttpRequest, obj: Attribute | None = None) -> bool:
        return request.user.has_perm("shop.view_product") or self.has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Attribute | None = None) -> bool:
        return request.user.has_perm("shop.change_product")

    def has_add_permission(self, request: HttpRequest, obj: Attribute | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def save_model(self, request: HttpRequest, obj: Attribute, form: Any, change: bool) -> None:
        apply_choice(obj)

    @display(description=_("example"))
    def example(self, attribute: Attribute) -> str:
        side = "attributes" if attribute.shown else "hidden_attributes"
        having = Product.objects.filter(**{f"{side}__has_key": attribute.name}).values_list(side, flat=True)
        return "".join(str(values[attribute.name])[:60] for values in having[:1])
