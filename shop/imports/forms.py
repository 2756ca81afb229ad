from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from shop.imports import limits
from shop.imports.job import KINDS, too_large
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
        help_text=_(
            "CSV, TSV, xlsx, JSON or JSON Lines. For articles also Markdown, HTML or a zip of them. "
            "You will see a preview before anything changes."
        ),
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
        help_text=_(
            "If the export has no delivery date, an order counts as delivered this many days after it left."
        ),
        min_value=min(DELIVERY_DAYS),
        max_value=max(DELIVERY_DAYS),
        required=False,
        widget=widgets.UnfoldAdminIntegerFieldWidget,
    )
    site = forms.URLField(
        label=_("The shop's address"),
        help_text=_("For links to the products of Shopify and WooCommerce."),
        max_length=200,
        required=False,
        assume_scheme="https",
        widget=widgets.UnfoldAdminTextInputWidget({"placeholder": "https://"}),
    )

    def __init__(self, upload: Upload, data: Any = None) -> None:
        super().__init__(data, initial=upload.options)
        unused = {"orders": ["site"], "products": ["delivery_days"]}
        for name in unused.get(upload.kind, ["date_order", "decimal", "currency", "delivery_days", "site"]):
            del self.fields[name]


class ColumnsForm(forms.Form):
    """Which of the file's columns holds each field of its layout. It starts from what was recognised."""

    prefix = "column"

    def __init__(self, upload: Upload, data: Any = None) -> None:
        report, layouts = upload.report, KINDS[upload.kind].layouts
        self.upload, self.recognised = upload, {ours: theirs for theirs, ours in report.get("columns", [])}
        layout = next((one for one in layouts if one.key == report.get("layout_key")), None)
        is_sent = data and f"{self.prefix}-layout" in data
        super().__init__(
            data if is_sent else None, initial=self.recognised | {"layout": layout and layout.key}
        )
        if layout is None or "headings" not in report:
            return
        select = widgets.UnfoldAdminSelectWidget
        choices = [(one.key, capfirst(str(one.name))) for one in layouts]
        self.fields["layout"] = forms.ChoiceField(label=_("Layout"), choices=choices, widget=select)
        headings = [("", _("Not in the file")), *((name, name[:60]) for name in report["headings"])]
        for column in layout.columns:
            self.fields[column.name] = forms.ChoiceField(
                label=column.name, choices=headings, required=False, widget=select
            )
        self.needed = [c.name for c in layout.columns if c.required and c.unless not in self.recognised]

    def columns(self) -> Iterator[tuple[forms.BoundField, bool]]:
        """The needed ones first, each with whether it is still missing."""
        for field in sorted(list(self)[1:], key=lambda field: field.name not in self.needed):
            yield field, field.name in self.needed and not field.value()

    def clean(self) -> None:
        taken = set()
        for name, heading in list(self.cleaned_data.items()):
            if heading and name != "layout" and heading in taken:
                self.add_error(name, _("This column is chosen twice."))
            taken.add(heading if name != "layout" else "")

    def options(self) -> dict[str, Any]:
        """A choice that is made stays until the owner changes it."""
        earlier = {
            name: self.upload.options[name] for name in ("layout", "columns") if name in self.upload.options
        }
        if not self.is_bound or not self.has_changed():
            return earlier
        chosen = dict(self.cleaned_data)
        layout = chosen.pop("layout")
        if "layout" in self.changed_data:
            return {"layout": layout, "columns": {}}
        said = self.recognised.keys() | earlier.get("columns", {}).keys()
        return {
            "layout": layout,
            "columns": {name: one for name, one in chosen.items() if one or name in said},
        }
