from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from shop.imports import limits
from shop.imports.importing import too_large
from shop.imports.models import Upload
from shop.imports.options import DELIVERY_DAYS

FROM_THE_FILE = _("As the file shows")


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What the file holds"), choices=Upload.Kind.choices, widget=widgets.UnfoldAdminSelectWidget
    )
    file = forms.FileField(
        label=_("File"),
        max_length=255,
        widget=widgets.UnfoldAdminFileFieldWidget,
        help_text=_("CSV, TSV, xlsx, JSON or JSON Lines. You will see a preview before anything changes."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # For the script that refuses a file before it is sent.
        self.size_limits = {kind: [limits.file_bytes(kind), too_large(kind)] for kind in Upload.Kind.values}

    def clean_file(self) -> UploadedFile:
        file, kind = self.cleaned_data["file"], self.cleaned_data.get("kind", "")
        if file.size > limits.file_bytes(kind):
            raise forms.ValidationError(too_large(kind))
        return file


class OptionsForm(forms.Form):
    date_order = forms.ChoiceField(
        label=_("Dates"),
        choices=[
            ("", FROM_THE_FILE),
            ("dmy", _("Day first: 31/03/2026")),
            ("mdy", _("Month first: 03/31/2026")),
            ("ymd", _("Year first: 26/03/31")),
        ],
        required=False,
        widget=widgets.UnfoldAdminSelectWidget,
    )
    decimal = forms.ChoiceField(
        label=_("Decimal mark"),
        choices=[("", FROM_THE_FILE), ("point", _("Point: 1,234.50")), ("comma", _("Comma: 1.234,50"))],
        required=False,
        widget=widgets.UnfoldAdminSelectWidget,
    )
    currency = forms.CharField(
        label=_("Currency"),
        help_text=_("Of amounts that name none."),
        max_length=3,
        required=False,
        widget=widgets.UnfoldAdminTextInputWidget({"placeholder": settings.STILLHERE_CURRENCY}),
    )
    encoding = forms.CharField(
        label=_("Encoding"),
        help_text=_("Such as windows-1252, gb18030 or big5."),
        max_length=40,
        required=False,
        widget=widgets.UnfoldAdminTextInputWidget,
    )
    sheet = forms.CharField(
        label=_("Sheet"),
        help_text=_("Its name, if the workbook has several."),
        max_length=100,
        required=False,
        strip=False,
        widget=widgets.UnfoldAdminTextInputWidget,
    )
    delivery_days = forms.IntegerField(
        label=_("Delivery days"),
        help_text=_("A Shopify order counts as delivered this many days after it was fulfilled."),
        min_value=min(DELIVERY_DAYS),
        max_value=max(DELIVERY_DAYS),
        required=False,
        widget=widgets.UnfoldAdminIntegerFieldWidget,
    )

    def __init__(self, upload: Upload, data: Any = None) -> None:
        super().__init__(data, initial=upload.options)
        unused = {"orders": [], "products": ["delivery_days"]}
        for name in unused.get(upload.kind, ["date_order", "decimal", "currency", "delivery_days"]):
            del self.fields[name]
