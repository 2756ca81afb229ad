"""The form for an interrupt of a graph of one's own: a verdict on each tool call, or a value."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agent.inputs import Verdict
from chat.console.fields import TextField
from chat.graphs import verdicts
from chat.models import Approval
from chat.web import limits

VERBS = {"approve": _("Approve"), "edit": _("Edit"), "reject": _("Reject"), "respond": _("Respond")}
SAID = {"approve": _("Approved"), "edit": _("Edited"), "reject": _("Rejected"), "respond": _("Responded")}
NOTE_ON_CALLS = _("Note: to the agent if you reject with no message, and otherwise to the customer")


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False)


class JsonField(TextField):
    widget = forms.Textarea(attrs={"rows": 5, "spellcheck": "false", "class": "code"})

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=limits.MAX_ANSWER, **options)


class ReviewForm(forms.Form):
    note = TextField(required=False, max_length=limits.MAX_NOTE)

    def __init__(self, approval: Approval, data: Any) -> None:
        super().__init__(data)
        self.approval, self.review = approval, approval.data["review"]
        self.decision: dict[str, Any] = {}
        self.fields["note"].label = NOTE_ON_CALLS if self.review["calls"] else _("Note to the customer")
        if self.review["shape"] == "value":
            self.fields["value"] = JsonField(label=_("Approve with this answer, as text or JSON"))
        for n, call in enumerate(self.review["calls"]):
            choices = [(verb, VERBS[verb]) for verb in call["allowed"]]
            self.fields[f"verdict{n}"] = forms.ChoiceField(
                choices=choices, widget=forms.RadioSelect, error_messages={"required": _("Choose one.")}
            )
            self.fields[f"args{n}"] = JsonField(label=_("Arguments"), initial=as_text(call["args"]))
            self.fields[f"message{n}"] = TextField(
                label=_("Message to the agent"), required=False, max_length=limits.MAX_NOTE
            )

    def calls(self) -> list[dict[str, Any]]:
        """Each with its fields, and with its verdict once there is one."""
        is_open = self.approval.status == Approval.Status.PENDING
        given = [] if is_open else verdicts.given_to(self.approval).get("verdicts", [])
        return [
            {name: self[f"{name}{n}"] for name in ("verdict", "args", "message")}
            | {"name": call["name"], "description": _own_words(call), "asked": _rows(call["args"])}
            | ({"said": SAID[given[n]["decision"]], "given": given[n]} if given else {})
            | ({"edited": _rows(given[n].get("args", {}))} if given else {})
            for n, call in enumerate(self.review["calls"])
        ]

    def shown(self) -> list[tuple[str, str]]:
        return _rows(self.review["value"]) if "value" in self.review else []

    def answered(self) -> str:
        given = verdicts.given_to(self.approval)
        return as_text(given["value"]) if "value" in given else ""

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if self.review["calls"]:
            each = [self._verdict(n) for n in range(len(self.review["calls"]))]
            self.decision = {"approved": verdicts.is_an_approval(each), "verdicts": each}
        elif self.data.get("decision") in ("approve", "reject"):
            self.decision = {"approved": self.data["decision"] == "approve"}
            if text := given.get("value"):
                # JSON if it is, and otherwise the words themselves. What begins like JSON is meant as it.
                self.decision["value"] = self._json("value") if text[0] in '{["' else _json_or_text(text)
            if not self.decision["approved"] and isinstance(self.decision.get("value"), str):
                # `if interrupt(...)` would take any words for a yes.
                self.add_error("value", gettext("To reject, empty this, and give your reason in the note."))
        else:
            self.add_error(None, gettext("Choose one."))

    def _verdict(self, n: int) -> Verdict:
        verdict = Verdict(decision=self.cleaned_data[f"verdict{n}"])
        if verdict["decision"] == "edit":
            verdict["args"] = self._json(f"args{n}")
        elif verdict["decision"] != "approve" and (message := self.cleaned_data[f"message{n}"]):
            verdict["message"] = message
        return verdict

    def _json(self, name: str) -> Any:
        try:
            return json.loads(self.cleaned_data[name])
        except (ValueError, RecursionError) as error:
            return self.add_error(name, gettext("This is not JSON: %(why)s") % {"why": error})


def _json_or_text(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text


def _rows(value: Any) -> list[tuple[str, str]]:
    return [
        (name, as_text(part)) for name, part in (value if isinstance(value, dict) else {"": value}).items()
    ]


def _own_words(call: dict[str, Any]) -> str:
    """LangChain's default description goes on to repeat the call."""
    return str(call["description"]).partition(f"\n\nTool: {call['name']}\n")[0]
