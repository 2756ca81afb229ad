"""The opening message of a conversation as one intent and its values, which is how benchmarks see it."""

from collections.abc import Iterable, Sequence
from datetime import date

from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.state import CaseState
from agent.understanding import examples
from agent.understanding.classifier import UNKNOWN
from agent.understanding.commands import (
    Ask,
    Command,
    Confirm,
    Deny,
    Forget,
    Help,
    Hold,
    Human,
    Recall,
    Remember,
    Smalltalk,
    Start,
)
from agent.understanding.values import spot_amount, spot_date, spot_email, spot_order, spot_reason
from agent.wording import Reply


def with_every_intent(installed: Iterable[Flow]) -> list[Flow]:
    """The flows, and an empty one for each other intent, which the chat would pass to the knowledge base."""
    flows = list(installed)
    known = {flow.name for flow in flows}
    return flows + [_empty(name, said) for name, said in examples.of_flows().items() if name not in known]


def intent_of(commands: Sequence[Command]) -> str:
    for command in commands:
        match command:
            case Start(flow=flow):
                return flow
            case Human():
                return "human"
            case Ask():
                return "knowledge"
    chat = Smalltalk | Remember | Recall | Forget | Confirm | Deny | Hold | Help
    return "smalltalk" if any(isinstance(command, chat) for command in commands) else UNKNOWN


def slots_in(text: str, today: date) -> dict[str, str]:
    slots = {
        "order": spot_order(text),
        "email": spot_email(text),
        "amount": spot_amount(text),
        "date": spot_date(text, today),
        "reason": spot_reason(text),
    }
    return {name: str(value) for name, value in slots.items() if value is not None}


def _empty(name: str, said: Sequence[str]) -> Flow:
    title = Reply(name, zh=name)
    about = f"Requests such as: {'; '.join(said[:3])}"
    return Flow(
        name=name,
        title=title,
        about=about,
        request=title,
        examples=(),
        values=(),
        graph=CaseGraph(CaseState),
    )
