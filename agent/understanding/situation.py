"""What an understander may know of the conversation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypedDict

from agent.focus import Focus
from agent.understanding.commands import LookUp, Understanding
from agent.wording import Language

if TYPE_CHECKING:
    from agent.flows.flow import Flow
    from agent.flows.value import Option


class Said(TypedDict):
    author: Literal["customer", "assistant"]
    text: str


@dataclass(frozen=True)
class OpenCase:
    flow: "Flow"
    asking: str | None = None  # a value's name, or None while it waits for someone else
    question: str = ""
    known: Mapping[str, object] = field(default_factory=dict)  # the values given so far
    options: Mapping[str, Sequence["Option"]] = field(default_factory=dict)  # by value, once there are any
    finished: bool = False
    state: Mapping[str, Any] = field(default_factory=dict)  # for its values to read words by


class Records(Protocol):
    """What a language model may read of the shop."""

    def rules(self) -> dict[str, Any]:
        """The same for every customer."""

    def shown(self, look_ups: Sequence[LookUp] = ()) -> dict[str, Any]:
        """The focus, this customer's proven orders, and what these look-ups find. As JSON."""

    def own_words(self) -> list[str]:
        """The numbers and addresses of those orders, which the customer need not type."""


@dataclass(frozen=True)
class Situation:
    flows: Sequence["Flow"]
    today: date
    language: Language = "en"
    case: OpenCase | None = None  # the one that has the floor, or else the newest one that waits
    others: Sequence[OpenCase] = ()
    left: bool = False  # that case is asking, but the customer has gone on to other things
    offered: bool = False  # the assistant's last words were an offer that takes a yes or no
    window: Sequence[Said] = ()  # recent messages, oldest first, without the one to understand
    summary: str = ""
    topics: Sequence[str] = ()  # of what is remembered about the customer
    focus: Focus = field(default_factory=dict)
    # Whether the words name something that a flow deals in. None if it cannot tell.
    recognised: Callable[["Flow", str], bool | None] = lambda flow, text: None
    is_catalogued: bool = False  # the message is in a language that a catalogue has the replies in
    # For a language model only.
    records: Records | None = None
    guidance: str = ""
    tongue: str = ""  # the code of the customer's language, if it is neither English nor Chinese


class Understander(Protocol):
    def understand(self, text: str, situation: Situation) -> Understanding: ...
