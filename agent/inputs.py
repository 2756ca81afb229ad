"""Everything that can move a conversation. An input's id must be the same each time it is offered."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Literal, NotRequired, TypedDict

from agent.wording import Language

GRAPHS_FLOW = "agent"  # what the cases of a graph of one's own are listed under


class CaseRef(TypedDict):
    id: str
    flow: str
    version: int


class File(TypedDict):
    """Only a reference: its bytes stay out of the checkpoints."""

    id: str
    name: str


class CustomerMessage(TypedDict):
    kind: Literal["message"]
    id: str
    text: str  # may be empty when there are files or values
    files: NotRequired[list[File]]
    values: NotRequired[dict[str, str]]  # typed into a form, by name
    # The id of the last question that the customer had seen when they wrote this, or None if there was
    # none. Left out, the message answers whatever is being asked.
    answers: NotRequired[str | None]
    language: NotRequired[Language | None]  # until the customer's words show one
    signed_email: NotRequired[str]
    signed_name: NotRequired[str]
    mailbox: NotRequired[str]  # an email at which alone the replies are read, so its orders can be shown
    needs_code: NotRequired[bool]  # replies are sent away, so a number and an email open no other's order
    with_team: NotRequired[bool]  # a person has been called, and has not come yet
    held: NotRequired[bool]  # it is offered again, after a Turn that held it


class Verdict(TypedDict):
    """What an operator decides of one tool call of a graph of one's own."""

    decision: Literal["approve", "edit", "reject", "respond"]
    args: NotRequired[dict[str, Any]]  # to edit it
    message: NotRequired[str]  # to the agent: why it is rejected, or the response in its place


class OperatorDecision(TypedDict):
    kind: Literal["decision"]
    id: str
    case: CaseRef
    question: str  # the id of the approval's interrupt
    approved: bool
    amount: Decimal | None
    note: str
    sent_back: NotRequired[str]
    verdicts: NotRequired[list[Verdict]]  # one for each tool call
    value: NotRequired[Any]  # for a plain `interrupt` to return, in place of `approved`


class ShopSignal(TypedDict):
    kind: Literal["signal"]
    id: str
    case: CaseRef
    name: str


class Retry(TypedDict):
    kind: Literal["retry"]
    id: str
    case: CaseRef
    failures: int  # so far


class Timer(TypedDict):
    kind: Literal["timer"]
    id: str
    case: CaseRef
    question: str  # the id of the interrupt that has waited this long
    name: Literal["remind", "expire"]


class Migration(TypedDict):
    kind: Literal["migration"]
    id: str
    case: CaseRef
    to: int  # a version of its flow


class Resume(TypedDict):
    """A person has been talking to the customer, so the open question is to be asked again."""

    kind: Literal["resume"]
    id: str


def known_email(given: Mapping[str, Any]) -> str:
    return str(given.get("signed_email") or given.get("mailbox", ""))


ForCase = OperatorDecision | ShopSignal | Retry | Timer | Migration
Input = CustomerMessage | ForCase | Resume
