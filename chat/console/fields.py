from typing import Any

from django import forms

from agent.text import clean


class TextField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 2})

    def to_python(self, value: Any) -> str | None:
        return super().to_python(clean(value or "").replace("\r\n", "\n"))
