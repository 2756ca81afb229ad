"""What comes out of the agent: plain data in the conversation's language."""

from dataclasses import dataclass, field
from datetime import timedelta
from traceback import format_exception
from typing import Any

from agent.cases import Case
from agent.dialogue import replies
from agent.dialogue.handover import Handover
from agent.dialogue.titles import title_of
from agent.dialogue.turn_end import Closing
from agent.flows.graph import CLOSE
from agent.flows.messages import PERSON, Message
from agent.understanding.commands import Usage
from agent.wording import Language, Text, localise, sentences, verbatim, without_question

SHOWN_OF_A_QUESTION = (*Message.__annotations__, "picker", "form", "takes_files")
TEAM = "team"
OWN = "own"  # marks the conversation's own words, whose question gives way to a later one
ASIDE = "aside"  # the customer's question, on a message that stands in for a model's answer to it


@dataclass(frozen=True)
class Failure:
    """A step raised. The case keeps its place, and a Retry input runs that step again."""

    failures: int
    retry_in: float | None  # seconds; None once it is for an operator to retry
    error: str
    traceback: str = ""

    @classmethod
    def of(cls, error: Exception, failures: int, retry_in: float | None) -> "Failure":
        return cls(failures, retry_in, f"{type(error).__name__}: {error}", "".join(format_exception(error)))


@dataclass(frozen=True)
class CaseReport:
    case: Case
    failure: Failure | None = None
    # While it asks the customer: when to give it each `agent.inputs.Timer`, by name.
    timers: dict[str, timedelta] = field(default_factory=dict)

    @property
    def status(self) -> str:
        return "failed" if self.failure and self.failure.retry_in is None else self.case.status

    @property
    def passed_to(self) -> str | None:
        """The flow that it went on as, or TEAM. Its status is then no outcome of the customer's request."""
        if successor := self.case.state.get("successor"):
            return str(successor["flow"])
        called = any("handover" in message for message in self.case.state.get("said", []))
        return TEAM if called and not self.case.is_open else None

    @property
    def title(self) -> Text:
        return title_of(self.case)

    @property
    def stages(self) -> list[dict[str, Any]]:
        """For the step tracker."""
        flow = self.case.flow
        steps = [step for step in flow.graph.nodes if step != CLOSE]
        if flow.stages is None:
            labels = {step: verbatim(step.replace("_", " ").capitalize()) for step in steps}
        else:
            labels = {step: label() for step, label in flow.stages.items()}
        if self.case.status == "done":
            return [{"label": label, "state": "done"} for label in labels.values()]
        done = [step for step in self.case.state.get("completed_steps", []) if step in steps]
        at = (
            self.case.current_step.partition("/")[0] if self.case.current_step else next(reversed(done), None)
        )
        reached = sum(steps.index(step) <= steps.index(at) for step in labels) if at in steps else 0
        current = max(reached, 1) - 1
        return [
            {"label": label, "state": "done" if n < current else "current" if n == current else "todo"}
            for n, label in enumerate(labels.values())
        ]


@dataclass
class Turn:
    language: Language
    usage: Usage
    # Each has "text", and may have "card", "choices", "picker", "question", "markdown" and "sources".
    messages: list[dict[str, Any]] = field(default_factory=list)
    cases: list[CaseReport] = field(default_factory=list)  # those that this input moved
    handover: Handover | None = None
    missed: bool = False  # the message was not understood, or no article answered it
    catalogue: str = ""  # the code of a further language that it is said in
    holds: bool = False  # the message cannot be taken yet, so the caller is to keep it
    releases: bool = False  # the messages that were kept can be offered again

    @property
    def wants_person(self) -> bool:
        return self.handover is not None

    def close(self, closing: Closing) -> None:
        """End on the one open question, so that the customer always knows what a "yes" would mean."""
        if closing.way_out:
            self.messages = [*([] if closing.instead else self.messages), dict(closing.way_out)]
        if (case := closing.case) and (question := case.waits_for):
            message: dict[str, Any] = {key: question.get(key) for key in SHOWN_OF_A_QUESTION}
            if closing.returns:
                message["text"] = sentences(replies.BACK_TO(title=title_of(case)), question["text"])
            # Only the last message's quick replies are live.
            earlier = self.messages[-1].pop("choices", []) if self.messages else []
            choices = message["choices"] or []
            message["choices"] = choices + [PERSON()] * (PERSON() in earlier and PERSON() not in choices)
            asked = {"id": case.question, "case": case.id, "name": case.asking, "kind": question["kind"]}
            self.messages.append({**message, "question": asked})
        elif closing.offer and self.messages:
            self.messages.sort(key=lambda message: bool(message.get(OWN) and message.get("choices")))
            asked = {"id": closing.offer["id"], "case": None, "name": "offer", "kind": "confirm"}
            self.messages[-1]["question"] = asked

        self.messages = localise(self.messages, self.catalogue or self.language)
        for message in self.messages:
            message["tongue"] = self.catalogue
            if message.pop(OWN, False) and message is not self.messages[-1]:
                message["text"] = without_question(message["text"])
        self.messages = [{key: value for key, value in one.items() if value} for one in self.messages]
