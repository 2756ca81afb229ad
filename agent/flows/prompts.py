"""Questions in one line. A prompt is a value together with the step that asks for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from langgraph.types import interrupt

from agent.flows.state import Update
from agent.flows.value import Option, Value
from agent.understanding import answers
from agent.understanding.patterns import pattern, plain
from agent.wording import Reply, Text

YES, NO = Reply("Yes", zh="是"), Reply("No", zh="否")
NEEDED = Reply("I need it to deal with your request.", zh="处理您的申请需要这项信息。")
WHICH_IS_IT = Reply("Please answer yes or no.", zh="请回答“是”或“否”。")

# A question of fact is also answered by its own verb: "I have", "it didn't", "没有".
_SHORT_ANSWER = pattern(
    r"(?:i|it|we|they|there) (?:am|is|are|was|were|has|have|had|does|did|do)(?P<no>nt| not| never)?|有|有过",
    r"(?P<never>never|not at all|没有?过?|从来?没有?过?)",
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Prompt(Value):
    """Give it to `CaseGraph.add_steps`. Its step is `ask_<name>`, and the answer is `state[name]`."""

    text: Reply
    is_yes_or_no: bool = False

    @property
    def step(self) -> Callable[[Any], Update]:
        def ask(state: Any) -> Update:
            return self.known(state) or interrupt(self.question(state, self.text()))

        ask.__name__ = f"ask_{self.name}"
        return ask


def in_words(name: str, question: str | Reply, *, why: str | Reply = NEEDED) -> Prompt:
    """The answer is the customer's own words."""
    return _prompt(name, question, why)


def one_of(
    name: str,
    question: str | Reply,
    choices: Sequence[str] | Mapping[str, str | Reply],
    *,
    why: str | Reply = NEEDED,
) -> Prompt:
    """The answer is one of the choices, or its key if they are a mapping to their labels."""
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    if isinstance(choices, str) or not labels:
        raise ValueError(f"The question {name!r} needs a list of choices.")

    def options(state: Any) -> list[Option]:
        return [Option(id=key, label=_said(label), words=[key]) for key, label in labels.items()]

    return _prompt(name, question, why, read=None, options=options)


def yes_or_no(name: str, question: str | Reply, *, why: str | Reply = NEEDED) -> Prompt:
    """The answer is True or False. A yes to an effect's terms is `confirmation` instead."""

    def options(state: Any) -> list[Option]:
        return [Option(id="yes", label=YES()), Option(id="no", label=NO())]

    def shown(state: Any) -> Text:
        return YES() if state[name] else NO()

    traits = {"options": options, "choose": _truth, "shown": shown, "expects": WHICH_IS_IT}
    return _prompt(name, question, why, read=None, is_yes_or_no=True, **traits)


def _truth(text: str, state: Mapping[str, Any]) -> bool | None:
    if not state["asked"]:
        return None
    if short := _SHORT_ANSWER.fullmatch(plain(text)):
        return not (short["no"] or short["never"])
    return {"yes": True, "no": False}.get(answers.yes_or_no(text) or "")


def _prompt(name: str, question: str | Reply, why: str | Reply, **traits: Any) -> Prompt:
    text, called = _reply(question), (name.replace("_", " "),)
    return Prompt(name, f"the answer to: {text.en}", text=text, why=_reply(why), called=called, **traits)


def _reply(words: str | Reply) -> Reply:
    if isinstance(words, Reply):
        return words
    return Reply(words.replace("{", "{{").replace("}", "}}"))


def _said(words: str | Reply) -> Text:
    return _reply(words)()
