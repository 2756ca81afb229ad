"""What an understander may know of the conversation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Literal, Protocol, TypedDict

from agent.understanding.commands import Understanding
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
    finished: bool = False  # only a flow with `follow_ups` is still shown when it has finished


@dataclass(frozen=True)
class Situation:
    flows: Sequence["Flow"]
    today: date
    language: Language = "en"
    case: OpenCase | None = None  # the one that has the floor, or else the newest one that waits
    others: Sequence[OpenCase] = ()
    offered: bool = False  # the assistant's last words were an offer that takes a yes or no
    window: Sequence[Said] = ()  # recent messages, oldest first, without the one to understand
    summary: str = ""
    topics: Sequence[str] = ()  # of what is remembered about the customer


class Understander(Protocol):
    def understand(self, text: str, situation: Situation) -> Understanding: ...
