"""What the state of every case holds, and the updates that every flow makes to it."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from agent.flows.messages import Card, Decision, Message, Terms
from agent.focus import Focus
from agent.wording import Text

Update = dict[str, Any]
Outcome = Literal["done", "rejected", "declined", "cancelled"]


class Proof(TypedDict):
    """An order that the customer has shown to be theirs."""

    order: str
    email: str


class Customer(TypedDict):
    conversation: str
    signed_email: str  # vouched for by the host site, or empty
    signed_name: NotRequired[str]
    needs_code: NotRequired[bool]  # for an order under any other email
    proofs: list[Proof]  # from this conversation, newest last


class Successor(TypedDict):
    """The flow that takes a request on, when the one that was asked for cannot."""

    flow: str
    version: int  # whose state `state` is
    state: Update


def extend_or_clear(old: list[Any], new: list[Any] | None) -> list[Any]:
    return [] if new is None else [*old, *(item for item in new if item not in old)]


class CaseState(TypedDict, total=False):
    case: str
    customer: Customer
    request: str  # the customer's words that opened it
    focus: Focus  # as it stood then
    aside: bool  # it was opened while another case's question stood
    # The input that this thread took last. A node that asks returns it with the answer, so the two are
    # saved together and a crash can never apply one input twice.
    consumed: str
    said: Annotated[list[Message], extend_or_clear]  # since that input
    completed_steps: Annotated[list[str], extend_or_clear]
    answered: list[str]  # names of the values that the customer gave, in order
    early: dict[str, str]  # words for values whose options were not known yet
    proof: Proof | None
    confirm: Terms | None  # what the customer said yes to
    approval: Decision | None
    judged_by: dict[str, Any]  # the tunable values as they stood then, as JSON
    outcome: Outcome
    successor: Successor
    rewound: str  # the rewind that took back its going on as another. Its next successor has a new id
    moot: Text  # why it was ended for the customer
    handover: dict[str, Any]  # for a follow-up, which finds it as `earlier`
    earlier: dict[str, Any]


def say(text: Text, *, card: Card | None = None, choices: list[Text] | None = None) -> Update:
    return {"said": [Message(text=text, card=card, choices=choices or [])]}


def finish(
    outcome: Outcome, text: Text, *, card: Card | None = None, choices: list[Text] | None = None
) -> Update:
    return {"outcome": outcome, **say(text, card=card, choices=choices)}


def go_on_as(flow: str, text: Text | None = None, *, version: int = 1, **state: Any) -> Update:
    """End this case, and in the same turn open one of `flow` that knows what has been said."""
    successor = Successor(flow=flow, version=version, state=state)
    return {"outcome": "declined", "successor": successor, **(say(text) if text else {})}


def hand_over(text: Text, summary: Text | None = None) -> Update:
    """End this case by giving it to the team. The customer is also told when to expect them."""
    return {"outcome": "done", "said": [Message(text=text, handover=summary or text)]}
