"""State as JSON that a person reads and edits, and the way back to its decimals and dates."""

from collections.abc import Collection, Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from agent.history.steps import State

# A one-time code. Whoever could read it in a trace could pass for the customer.
SECRET, HIDDEN = "challenge", "(hidden)"


class BadEdit(ValueError):
    def __init__(self, key: str, *, unknown: bool = False) -> None:
        super().__init__(key)
        self.key, self.unknown = key, unknown


def as_json(value: Any) -> Any:
    match value:
        case dict():
            return {str(k): HIDDEN if k == SECRET and v else as_json(v) for k, v in value.items()}
        case list() | tuple():
            return [as_json(item) for item in value]
        case date():
            return value.isoformat()
        case None | str() | int() | float():
            return value
    return str(value)


def changes_to(state: State, edits: Mapping[str, Any], keys: Collection[str]) -> State:
    """The edits that change anything, each in the types of the value that it replaces."""
    shown, changes = as_json(state), {}
    for key, value in edits.items():
        if key not in keys:
            raise BadEdit(key, unknown=True)
        if value != shown.get(key):
            try:
                changes[key] = _like(state.get(key), value)
            except (ValueError, TypeError, ArithmeticError):
                raise BadEdit(key) from None
    return changes


def _like(old: Any, new: Any) -> Any:
    if old is None or new is None:
        return new
    match old, new:
        case _, str() if new == HIDDEN:
            return old
        case Decimal(), str() | int() | float() if Decimal(str(new)).is_finite():
            return Decimal(str(new))
        case date(), str():
            return type(old).fromisoformat(new)
        case dict(), dict():
            return {key: _like(old.get(key), value) for key, value in new.items()}
        case list() | tuple(), list():
            return [_like(old[min(n, len(old) - 1)] if old else None, item) for n, item in enumerate(new)]
        case (str(), str()) | (int() | float(), int() | float()):
            return new
    raise TypeError
