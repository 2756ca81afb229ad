"""Whether a conversation counts as resolved."""

from typing import TYPE_CHECKING, Any

from chat.runtime.transcript import Transcript

if TYPE_CHECKING:
    from agent.turn import Turn

ANSWERED = {"done", "declined", "rejected"}


def note_turn(written: Transcript, turn: "Turn", **kwargs: Any) -> None:
    """Resolved: the last thing that the customer asked for got an outcome or an article's answer.

    Small talk changes nothing, so a greeting alone is not resolved and a thank-you does not undo it.
    """
    if turn.missed or any(report.status not in ANSWERED for report in turn.cases):
        written.conversation.resolved = False
    elif turn.cases or any("sources" in message for message in turn.messages):
        written.conversation.resolved = not any("question" in message for message in turn.messages)
