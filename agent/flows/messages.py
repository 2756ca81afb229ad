"""What a case can show, and the three ways in which it can wait."""

from decimal import Decimal
from typing import Any, Literal, NotRequired, TypedDict

from agent.wording import Text

Card = dict[str, Any]  # docs/api.md lists the kinds


class Message(TypedDict):
    text: Text
    card: NotRequired[Card | None]
    choices: NotRequired[list[Text]]  # quick replies
    markdown: NotRequired[bool]
    sources: NotRequired[list[dict[str, str]]]


class Question(Message):
    """For the customer."""

    kind: Literal["value", "confirm"]
    name: str
    picker: NotRequired[dict[str, Any] | None]
    terms: NotRequired[dict[str, Any]]  # what a yes agrees to


class Approval(Message):
    """For an operator. The customer reads `text` meanwhile."""

    kind: Literal["approval"]
    terms: dict[str, Any]  # what is approved; an "amount" and "currency" in it are shown as money
    facts: list[tuple[Text, Text | str]]
    why: Text
    lowerable: bool


class Signal(Message):
    """For word from the shop, such as a parcel's arrival. The customer reads `text` meanwhile."""

    kind: Literal["signal"]
    name: str


class Decision(TypedDict):
    approved: bool
    terms: dict[str, Any]
    amount: Decimal | None  # when lowered
    note: str
