"""A value that a flow asks for. Declaring it is all that correcting it or going back to it needs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any, NotRequired, TypedDict

from agent.flows.messages import Card, Question
from agent.understanding.choices import pick
from agent.wording import Reply, Text, listing, verbatim

MAX_FREE_TEXT = 1000
TIMES = Reply("{count} × {it}", zh="{count} × {it}")


class Option(TypedDict):
    id: str
    label: Text  # unique among its siblings
    detail: NotRequired[Text]  # shown beside the label
    words: NotRequired[list[str]]  # other things that a customer may call it: a SKU, a colour
    quantity: NotRequired[int]  # how many can be taken; one by default
    price: NotRequired[float]  # to tell "the cheaper one"
    hidden: NotRequired[bool]  # understood but not offered, such as a sold-out size; list these last


def free_text(text: str) -> str | None:
    return text.strip()[:MAX_FREE_TEXT] or None


@dataclass(frozen=True, eq=False)
class Value:
    name: str  # its key in the case's state
    about: str  # tells a language model what it is
    _: KW_ONLY
    why: Reply  # the answer to "why do you need that?"
    expects: Reply | None = None  # what to say of an answer that cannot be read
    depends_on: tuple[str, ...] = ()  # other values; it is asked again when one of them changes
    yields: tuple[str, ...] = ()  # state that steps work out from it, cleared when it changes
    shared: bool = False  # one answer serves every case that is waiting for it
    read: Callable[[str], Any] | None = free_text  # words to value, or None when they are not one
    spot: Callable[[str], str | None] | None = None  # finds its words, unasked, in any message
    options: Callable[[Any], Sequence[Option]] | None = None  # from the case's state
    several: bool = False  # of the options. The value is then [{"id", "quantity"}], else one id
    takes_files: bool = False  # the value is a list of `agent.inputs.File`
    called: tuple[str, ...] = ()  # what customers call it, as in "wrong email"
    # In place of picking among the options, where the words need the case's state to be read.
    # `state["asked"]` says whether they answer a question. None for words that are no such value.
    choose: Callable[[str, Any], Any] | None = None
    lacking: Callable[[Any], dict[str, Any]] | None = None  # the update for "I don't have it"
    # From the state and a case's title: a title that tells it from others, if this is what it is about.
    titled: Callable[[Any, Text], Text | None] | None = None
    shown: Callable[[Any], Text | None] | None = None  # from the state: its words in "I've changed it to …"

    @property
    def is_free_text(self) -> bool:
        return self.read is free_text

    def offered(self, state: Mapping[str, Any]) -> Sequence[Option]:
        return self.options(state) if self.options else ()

    def resolve(self, text: str, state: Mapping[str, Any], *, asked: bool) -> Any:
        """The value that these words stand for, or None."""
        if self.choose:
            if (chosen := self.choose(text, {**state, "asked": asked})) is not None:
                return chosen
        elif picked := pick(text, self.offered(state), several=self.several, asked=asked):
            return picked if self.several else picked[0]["id"]
        return self.read(text) if self.read else None

    def reads_as(self, state: Mapping[str, Any]) -> Text | None:
        """The value in words, as the customer would recognise it."""
        if self.shown:
            return self.shown(state)
        value, labels = state.get(self.name), {one["id"]: one["label"] for one in self.offered(state)}
        if isinstance(value, list):
            chosen = [(one.get("quantity", 1), labels[one["id"]]) for one in value if one.get("id") in labels]
            return listing(TIMES(count=n, it=it) if n > 1 else it for n, it in chosen) if chosen else None
        if isinstance(value, str) and self.choose and value not in labels:
            return None  # the customer's whole sentence, which the flow has yet to read
        return (
            labels.get(str(value), verbatim(str(value))) if isinstance(value, str | int | Decimal) else None
        )

    def known(self, state: Mapping[str, Any]) -> dict[str, Any]:
        """An update that lets the asking step pass, or nothing if it has to ask."""
        value = state.get(self.name)
        if value is None and (early := state.get("early", {}).get(self.name)):
            value = self.resolve(early, state, asked=False)
        return {} if value is None else {self.name: value}

    def question(
        self, state: Mapping[str, Any], text: Text, *, choices: Sequence[Text] = (), card: Card | None = None
    ) -> Question:
        options = [option for option in self.offered(state) if not option.get("hidden")]
        return Question(
            kind="value",
            name=self.name,
            text=text,
            card=card,
            choices=list(choices),
            takes_files=self.takes_files,
            picker={"options": options, "several": self.several} if options else None,
        )
