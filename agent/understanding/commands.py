"""What a customer's message can mean. A model is offered these as tools, so it reads the docstrings."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypedDict

from pydantic import BaseModel, Field, TypeAdapter
from pydantic.json_schema import SkipJsonSchema

from agent.wording import Reply

MAX_COMMANDS = 40  # a request and each of its values count as one

Term = Literal["amount", "method", "timing", "sending_back"]


PERSON = Reply("Talk to a person", zh="转人工")  # the button that stands for Human


class Start(BaseModel):
    """The customer wants something that a flow does. Values given with it follow as Give commands."""

    do: Literal["start"] = "start"
    flow: str
    words: str = ""  # its part of the message, if that holds other requests too
    another: bool = False  # it comes beside the open request, or is about something else


class Give(BaseModel):
    """The customer gives or corrects a value: of the flow just started, or else of the open case."""

    do: Literal["give"] = "give"
    name: str
    text: str = Field(description="The value, written as its flow's start tool describes it")


class Confirm(BaseModel):
    """A plain yes to the open question, with no condition, change or doubt."""

    do: Literal["confirm"] = "confirm"


class Deny(BaseModel):
    """A plain no to the open question, or the customer does not have or know what it asks for."""

    do: Literal["deny"] = "deny"


class Hold(BaseModel):
    """Neither yes nor no: the customer wants a moment, or thinks that something is wrong."""

    do: Literal["hold"] = "hold"
    agrees: SkipJsonSchema[bool] = False  # a model took it for a yes, and code could not


class Cancel(BaseModel):
    """The customer drops a request made in this chat. To cancel an order, start that flow instead."""

    do: Literal["cancel"] = "cancel"
    flow: str | None = Field(None, description="Which request, if the customer says")


class Back(BaseModel):
    """The customer wants to answer an earlier question again, and has not given the new answer."""

    do: Literal["back"] = "back"
    name: str | None = Field(None, description="The value to ask for again; by default the last one")


class Why(BaseModel):
    """The customer asks why the open question is needed."""

    do: Literal["why"] = "why"


class Progress(BaseModel):
    """The customer asks for news of a request that is open in this chat."""

    do: Literal["progress"] = "progress"


class Ask(BaseModel):
    """A question about the shop, its policies or the customer's orders that no flow answers."""

    do: Literal["ask"] = "ask"
    question: str = Field(description="In English, unless the customer writes Chinese")
    known: bool = Field(False, description="The orders or products that you are shown answer it")
    follows: bool = Field(False, description="It only makes sense together with the question before it")
    term: Term | None = Field(
        None,
        description="If it is about the request in hand: how much, how it is paid, how long it takes, "
        "or whether goods must be sent back",
    )


class Remember(BaseModel):
    """The customer says something about themselves."""

    do: Literal["remember"] = "remember"
    topic: str = Field(description='"name", "likes", "dislikes", "home", "job", or a short noun: "shoe size"')
    text: str


class Recall(BaseModel):
    """The customer asks what is remembered about them."""

    do: Literal["recall"] = "recall"
    topic: str | None = Field(None, description="As for Remember; leave it out for everything")


class Forget(BaseModel):
    """The customer wants everything remembered about them erased."""

    do: Literal["forget"] = "forget"


class Human(BaseModel):
    """The customer asks for a person, or needs one at once."""

    do: Literal["human"] = "human"
    why: Literal["asked", "danger", "dispute"] = Field(
        "asked", description="`danger`: an injury or an unsafe product. `dispute`: law, a chargeback or fraud"
    )


class Help(BaseModel):
    """The customer has a problem and has not said what, or asks what to do next."""

    do: Literal["help"] = "help"


class Foreign(BaseModel):
    """The message is in another language than the chat, or asks for another."""

    do: Literal["foreign"] = "foreign"
    code: str = Field("", description="Its ISO 639-1 code, such as en, zh, es or ja")


class Smalltalk(BaseModel):
    """A courtesy, or a question about the assistant itself."""

    do: Literal["smalltalk"] = "smalltalk"
    kind: Literal["greeting", "thanks", "goodbye", "about", "other"] = "other"


class Unclear(BaseModel):
    """The message is not understood, or has nothing to do with the shop."""

    do: Literal["unclear"] = "unclear"
    guesses: list[str] = Field([], description="Up to three flows that might be meant, best first")


Command = (
    Start
    | Give
    | Confirm
    | Deny
    | Hold
    | Cancel
    | Back
    | Why
    | Progress
    | Ask
    | Remember
    | Recall
    | Forget
    | Human
    | Help
    | Foreign
    | Smalltalk
    | Unclear
)
COMMANDS: TypeAdapter[list[Command]] = TypeAdapter(list[Annotated[Command, Field(discriminator="do")]])


@dataclass(frozen=True)
class Usage:
    """What a turn asked of the language model."""

    input_tokens: int = 0
    output_tokens: int = 0
    failure: str = ""  # why the local side took over, in words that hold nothing of the customer's

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.failure or other.failure,
        )


class LookUp(TypedDict):
    """A read-only tool that a model called, and its one argument."""

    tool: str
    text: str


@dataclass(frozen=True)
class Understanding:
    commands: list[Command]
    confidence: float = 1.0
    usage: Usage = Usage()
    look_ups: list[LookUp] = field(default_factory=list)
