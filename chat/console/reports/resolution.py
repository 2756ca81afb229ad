"""Whether a conversation counts as resolved."""

from typing import TYPE_CHECKING, Any

from agent.flows.messages import PERSON
from chat.runtime.transcript import Transcript

if TYPE_CHECKING:
    from agent.turn import Turn


def note_turn(written: Transcript, turn: "Turn", **kwargs: Any) -> None:
    """Resolved: the last thing that the customer asked for was done, or answered from an article.

    Small talk changes nothing, so a greeting alone is not resolved and a thank-you does not undo it.
    """
    person = PERSON()[turn.language]
    ways_on = [message.get("choices", []) for message in turn.messages]
    # A case that went on as another leaves the verdict to that one.
    statuses = {report.status for report in turn.cases if not report.case.successor}
    if turn.missed or turn.handover or statuses - {"done"} or [person] in ways_on:
        written.conversation.resolved = False
    elif statuses or any("sources" in message for message in turn.messages):
        written.conversation.resolved = not any("question" in message for message in turn.messages)
    elif any(person in choices for choices in ways_on):
        written.conversation.resolved = False
