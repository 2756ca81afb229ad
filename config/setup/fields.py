"""A form whose fields are settings. The environment wins, and a secret is never sent back to the page."""

from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _

from config.settings import formats
from config.settings.environment import env
from config.setup import saved

MAX_LENGTH = 2000
NAMED_OTHERWISE = {"STILLHERE_TIME_ZONE": "TIME_ZONE", "STILLHERE_FROM_EMAIL": "DEFAULT_FROM_EMAIL"}


class Line(forms.CharField):
    def __init__(self, label: Any, help_text: Any = "", **options: Any) -> None:
        super().__init__(
            **{"required": False, "max_length": MAX_LENGTH, **options}, label=label, help_text=help_text
        )


class Secret(Line):
    """Left empty, it stays as it is, unless the address that it is sent `to` has changed."""

    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})

    def __init__(self, label: Any, help_text: Any = "", *, to: str = "") -> None:
        super().__init__(label, help_text)
        self.to = to


class Address(Line):
    def to_python(self, value: Any) -> str:
        text = (super().to_python(value) or "").rstrip("/")
        return text if not text or "://" in text else f"https://{text}"


class Switch(forms.BooleanField):
    def __init__(self, label: Any, help_text: Any = "") -> None:
        super().__init__(required=False, label=label, help_text=help_text)


class SettingsForm(forms.Form):
    """Fields in capitals are named as their variables are."""

    values: SimpleNamespace  # the settings as they would be, once it is valid

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        self.stored, self.changes = saved.stored(), dict[str, str]()
        for name, field in list(self.fields.items()):
            if name.isupper():
                self._fill(name, field)
            if isinstance(field, Secret) and name in self.stored and not field.disabled:
                field.widget.attrs["placeholder"] = _("Saved. Type here to replace it.")
            if isinstance(field, Secret) and field.to and env.is_given(name):
                self.lock(field.to, by=name)  # or that secret could be sent anywhere

    def _fill(self, name: str, field: forms.Field) -> None:
        if not isinstance(field, Secret):
            value = getattr(settings, NAMED_OTHERWISE.get(name, name))
            self.initial[name] = ", ".join(value) if isinstance(value, list) else value
        if env.is_given(name):
            self.lock(name, by=name)

    def lock(self, name: str, *, by: str) -> None:
        field = self.fields[name]
        field.disabled, field.required = True, False
        field.help_text = _("%(variable)s is set in the server's environment, which wins.") % {"variable": by}

    def clean(self) -> None:
        for name, field in self.fields.items():
            if name.isupper() and not field.disabled and name in self.cleaned_data:
                self._take(name, field, self.cleaned_data[name])
        self.adjust()
        if not self.errors:
            try:
                self.values = saved.settings_with(self.stored | self.changes)
            except ImproperlyConfigured as error:
                raise forms.ValidationError(self._in_its_words(str(error))) from None

    def adjust(self) -> None:
        """For what follows from the fields' values."""

    def _take(self, name: str, field: forms.Field, value: Any) -> None:
        text = (
            ("on" if value else "off") if isinstance(field, Switch) else str("" if value is None else value)
        )
        if text and (expected := formats.BY_NAME.get(name)) and not expected.accepts(text):
            self.add_error(name, _("This must be %(what)s.") % {"what": expected.description})
        elif not isinstance(field, Secret):
            if name in self.changed_data:
                self.changes[name] = text
        elif text or f"forget-{name}" in self.data or self.has_moved(field.to):
            self.changes[name] = text

    def keep_secrets(self) -> None:
        """What was just typed, and is not stored yet, stays in the page after a test."""
        for field in self.fields.values():
            if isinstance(field.widget, forms.PasswordInput):
                field.widget.render_value = True

    def has_moved(self, address: str) -> bool:
        new, old = self.cleaned_data.get(address) or "", self.initial.get(address) or ""
        return urlsplit(new).netloc != urlsplit(old).netloc

    def _in_its_words(self, message: str) -> str:
        for name in sorted(self.fields, key=len, reverse=True):
            message = message.replace(name, f"“{self.fields[name].label}”") if name.isupper() else message
        return message
