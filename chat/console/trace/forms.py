"""What a replay and a rewind accept. The pages and the commands share these; the API has the same limits."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chat.console.fields import TextField
from chat.console.trace.interventions import MAX_WHY

MAX_STATE = 500_000


class ReplayForm(forms.Form):
    state = forms.CharField(
        label=_("State, as JSON"),
        required=False,
        max_length=MAX_STATE,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "wrap": "off"}),
    )
    alone = forms.BooleanField(label=_("Run this subgraph alone"), required=False)

    def clean_state(self) -> dict[str, Any]:
        try:
            state = json.loads(self.cleaned_data["state"] or "{}")
        except json.JSONDecodeError as error:
            where = {"line": error.lineno, "column": error.colno}
            raise forms.ValidationError(
                gettext("This is not JSON: see line %(line)s, column %(column)s.") % where
            ) from None
        except (RecursionError, ValueError):
            state = None
        if not isinstance(state, dict):
            raise forms.ValidationError(gettext("The state must be a JSON object."))
        return state


class WhyForm(forms.Form):
    why = TextField(label=_("Why? The customer does not see this."), max_length=MAX_WHY)
