from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict

from agent.cases import Case, Delivery
from agent.flows import Flows
from agent.flows.messages import Message
from agent.flows.state import Proof
from agent.focus import Focus
from agent.inputs import CaseRef, Input
from agent.ports import Ports
from agent.ports.memory import Profile
from agent.understanding.commands import LookUp
from agent.understanding.situation import Said
from agent.wording import Language, Text


class Move(TypedDict, total=False):
    """One part of the response to an input."""

    say: Message
    deliver: Delivery  # with `say`, that is shown only if the delivery is taken
    look_up: str  # a question for the knowledge base, whose answer replaces `say`
    guessed: bool  # ... though the message may not have been a question at all
    follows: bool  # ... or it leans on the question before it
    answered: bool  # ... and a model was asked
    aside: str  # a question that the shop's records answer. The model that words the turn replaces `say`
    call_person: Text  # why, for the person
    why: str  # ... and in a word, for the reports
    urgent: bool


class Offer(TypedDict):
    """A yes-or-no question of the conversation's own."""

    id: str
    command: dict[str, Any]  # what a yes means


class Echo(TypedDict):
    digest: str  # of the last reply
    repeats: int  # how often it has been given again, running


class Conversation(TypedDict, total=False):
    """Every field is bounded, so that turn 500 costs what turn 5 did."""

    input: Input
    consumed: str  # the id of the input that `commands` and `plan` are for
    cause: str  # that input's kind, or "form" for a message with no words
    with_team: bool  # a person had been called by then
    commands: list[dict[str, Any]]
    plan: list[Move]
    look_ups: list[LookUp]  # that a model made to read the message
    usage: dict[str, Any]
    missed: bool

    language: Language  # of the fixed replies
    tongue: str  # the code of the customer's language, if it is neither of those
    window: list[Said]
    summary: str
    proofs: list[Proof]
    focus: Focus

    cases: list[CaseRef]  # the last one that is asking has the floor
    spoken_of: list[str]  # ids of the cases that the last turn was about
    asked: str | None  # the id of the question that a yes belongs to: a case's, or the offer's
    reminded: list[str]  # ids of the cases that the customer has left, and been reminded of
    offer: Offer | None
    carried: dict[str, str]  # values given before any flow was named
    misses: int  # messages in a row that were not understood
    echo: Echo | None
    for_staff: bool  # so there is no person to offer


@dataclass(frozen=True)
class Context:
    conversation: str
    flows: Flows
    ports: Ports
    cases: list[Case]  # `state["cases"]`, as they stand now
    profile: Profile
    spoken: Mapping[str, str] = field(default_factory=dict)  # a model's words for the last turn's replies
