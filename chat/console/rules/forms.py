"""A form for any pydantic model of rules: a field for each value, and a table for each list."""

from typing import Any, Literal, get_args, get_origin

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from agent.text import clean
from agent.wording import Reply
from chat.console.display import worded
from chat.console.form_errors import in_words

SPARE_ROWS = 2
MAX_ROWS = 200


class RulesForm:
    """A form for one set of rules. Django's fields only carry the text, which the pydantic model judges."""

    def __init__(self, rules: BaseModel, data: QueryDict | None) -> None:
        self.model, current = type(rules), rules.model_dump(mode="json")
        self.values = form_for(self.model)(data, initial=current)
        self.tables = {
            name: forms.formset_factory(
                form_for(row), extra=SPARE_ROWS, max_num=MAX_ROWS, can_delete=True, can_order=True
            )(data, initial=current[name], prefix=name)
            for name, field in self.model.model_fields.items()
            if (row := row_of(field))
        }
        self.problems: list[str] = []

    @property
    def labelled_tables(self) -> list[tuple[str, Any]]:
        return [(label_of(name, self.model.model_fields[name]), table) for name, table in self.tables.items()]

    def rules(self) -> BaseModel | None:
        """None when something is wrong. Each error is then beside its field, or in `problems`."""
        if not (self.values.is_valid() and all(table.is_valid() for table in self.tables.values())):
            return None
        rows = {name: table.ordered_forms for name, table in self.tables.items()}
        lists = {name: [texts_of(row) for row in table] for name, table in rows.items()}
        try:
            return self.model.model_validate(texts_of(self.values) | lists)
        except ValidationError as invalid:
            for error in invalid.errors():
                self._show(in_words(error), error["loc"], rows)
            return None

    def _show(self, message: str, place: tuple[Any, ...], rows: dict[str, list[forms.Form]]) -> None:
        match place:
            case (table, int(row), *field):
                rows[table][row].add_error(next(iter(field), None), message)
            case (name,) if name in self.values.fields:
                self.values.add_error(name, message)
            case (table,):
                self.problems.append(f"{label_of(table, self.model.model_fields[table])}: {message}")
            case _:
                self.problems.append(message)
        self.problems = self.problems or [_("Please correct the errors below.")]


def form_for(model: type[BaseModel]) -> type[forms.Form]:
    fields = {name: input_for(name, field) for name, field in model.model_fields.items() if not row_of(field)}
    return type(model.__name__, (forms.Form,), fields)


def input_for(name: str, field: FieldInfo) -> forms.Field:
    label = label_of(name, field)
    if get_origin(field.annotation) is Literal:
        choices = [(choice, choice) for choice in ("", *get_args(field.annotation))]
        return forms.ChoiceField(label=label, choices=choices, required=False)
    return forms.CharField(label=label, required=False)


def row_of(field: FieldInfo) -> type[BaseModel] | None:
    return get_args(field.annotation)[0] if get_origin(field.annotation) is list else None


def label_of(name: str, field: FieldInfo) -> str:
    return next((worded(note()) for note in field.metadata if isinstance(note, Reply)), name)


def texts_of(form: forms.Form) -> dict[str, str]:
    return {name: clean(text) for name, text in form.cleaned_data.items() if isinstance(text, str)}
