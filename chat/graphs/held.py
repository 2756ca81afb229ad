"""Messages that arrive while the graph is paused. They stay in the inbox, and keep their order."""

from typing import TYPE_CHECKING, Any

from django.db.models.functions import Now

from chat.models import Input
from chat.runtime.transcript import Transcript

if TYPE_CHECKING:
    from agent.turn import Turn


def note_turn(written: Transcript, turn: "Turn", row: Input, **kwargs: Any) -> None:
    inputs = written.conversation.inputs
    if turn.holds:
        inputs.filter(pk=row.pk).update(state=Input.State.HELD, payload=row.payload | {"held": True})
    elif turn.releases and not written.conversation.taken_over:  # handing back releases them too
        inputs.filter(state=Input.State.HELD).update(state=Input.State.PENDING, attempts=0, due_at=Now())
