"""Several values on one page. The customer fills them in there, or answers for them one by one."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import Any

from agent.flows.messages import Question, Row
from agent.flows.value import Value
from agent.wording import Reply, Text, money


@dataclass(frozen=True)
class Field:
    value: Value
    label: Reply  # may hold {currency}, the state's
    prompt: Reply
    _: KW_ONLY
    kind: str = "text"  # "money", "number", or an HTML autocomplete name
    choices: Mapping[str, Text] = field(default_factory=dict)  # by the value that each is read as

    def labels(self, state: Mapping[str, Any]) -> dict[str, Text]:
        return {option["id"]: option["label"] for option in self.value.offered(state)} or dict(self.choices)

    def row(self, state: Mapping[str, Any]) -> Row:
        given = state[self.value.name]
        shown = money(given, state["currency"]) if self.kind == "money" else self._as_typed(state)
        return self.label(currency=state.get("currency")), shown

    def as_input(self, state: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "name": self.value.name,
            "label": self.label(currency=state.get("currency")),
            "kind": self.kind,
            "choices": list(self.labels(state).values()),
            "value": self._as_typed(state),
        }

    def _as_typed(self, state: Mapping[str, Any]) -> Text | str:
        given = state.get(self.value.name)
        if isinstance(given, Decimal):
            return f"{given.normalize():f}"
        return self.labels(state).get(given, given) if given else ""


@dataclass(frozen=True)
class Page:
    title: Reply
    fields: Sequence[Field]


def next_question(pages: Sequence[Page], state: Mapping[str, Any]) -> Question | None:
    """For the first empty field, with its page. None when all are filled in."""
    for number, page in enumerate(pages, 1):
        if empty := next((field for field in page.fields if state.get(field.value.name) is None), None):
            inputs = [field.as_input(state) for field in page.fields]
            return Question(
                kind="value",
                name=empty.value.name,
                text=empty.prompt(),
                form={"title": page.title(), "page": number, "pages": len(pages), "fields": inputs},
            )
    return None
