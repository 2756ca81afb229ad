"""What a case can show, and the three ways in which it can wait."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, NotRequired, TypedDict

from agent.inputs import File
from agent.understanding.commands import PERSON as PERSON
from agent.wording import Reply, Text

YES = Reply("Yes, go ahead", zh="确认")
NO = Reply("No, don't", zh="不用了")
CONFIRM = Reply("Confirm", zh="确认")
CHECK_NOW = Reply("Check now", zh="立即检查")
TOTAL = Reply("Total", zh="合计")

Card = dict[str, Any]  # docs/api.md lists the kinds
Terms = dict[str, Any]  # exactly what an effect would do. An "amount" and "currency" are shown as money
Row = tuple[Text | str, Text | str]


class Message(TypedDict):
    text: Text
    card: NotRequired[Card | None]
    choices: NotRequired[list[Text]]  # quick replies
    about: NotRequired[str]  # the field of a form that it objects to
    markdown: NotRequired[bool]
    sources: NotRequired[list[dict[str, str]]]
    handover: NotRequired[Text]  # it calls a person, who is given this reason


class Question(Message):
    """For the customer."""

    kind: Literal["value", "confirm"]
    name: str
    picker: NotRequired[dict[str, Any] | None]
    form: NotRequired[dict[str, Any]]
    takes_files: NotRequired[bool]
    terms: NotRequired[Terms]  # what a yes agrees to


class Enclosure(TypedDict):
    """A document that the operator checks, and can send back."""

    id: str
    name: Text
    files: list[File]


class Approval(Message):
    """For an operator. The customer reads `text` meanwhile."""

    kind: Literal["approval"]
    terms: Terms
    facts: list[Row]
    why: Text
    lowerable: bool
    enclosed: NotRequired[list[Enclosure]]


class Signal(Message):
    """For word from the shop, such as a parcel's arrival. The customer reads `text` meanwhile."""

    kind: Literal["signal"]
    name: str
    label: Text  # of the operators' button that sends it
    until: NotRequired[datetime]  # it comes by itself at this time


class Decision(TypedDict):
    approved: bool
    terms: Terms
    amount: Decimal | None  # when lowered
    note: str
    sent_back: NotRequired[str]  # an enclosure's id. It is then not approved, but not rejected either


AWAITING_APPROVAL = Reply(
    "This needs approval from our team, and I've passed it to them. You'll see their decision here, "
    "even if you close this page. Meanwhile I can help with other things.",
    zh="这需要客服人员审批，我已经提交了。即使关闭页面，结果也会显示在这里。等待期间您可以继续咨询其他问题。",
)


def summary(title: Text, rows: Sequence[Row], total: Row | None = None) -> Card:
    return {"kind": "summary", "title": title, "rows": list(rows), "total": total}


def confirmation(terms: Terms, text: Text, card: Card | None = None) -> Question:
    return Question(kind="confirm", name="confirm", terms=terms, text=text, card=card, choices=[YES(), NO()])


def until(when: datetime, text: Text) -> Signal:
    return Signal(kind="signal", name="due", label=CHECK_NOW(), text=text, until=when)


def approval(terms: Terms, why: Text, facts: Sequence[Row] = (), *, lowerable: bool = False) -> Approval:
    return Approval(
        kind="approval",
        text=AWAITING_APPROVAL(),
        terms=terms,
        why=why,
        facts=list(facts),
        lowerable=lowerable,
    )
