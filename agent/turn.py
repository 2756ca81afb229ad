"""What comes out of the agent: plain data in the conversation's language."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from agent.cases import Case
from agent.dialogue.titles import title_of
from agent.flows.graph import CLOSE
from agent.understanding.commands import Usage
from agent.wording import Language, Text, verbatim


@dataclass(frozen=True)
class Failure:
    """A step raised. The case keeps its place, and a Retry input runs that step again."""

    failures: int
    retry_in: float | None  # seconds; None once it is for an operator to retry
    error: str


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
    wants_person: bool = False
    missed: bool = False  # the message was not understood, or no article answered it
