"""The core's only way to call outward: Django signals. `chat/receivers.py` says who listens to each."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from django.dispatch import Signal

# Questions. A receiver answers by what it returns, or refuses by raising.
message_arriving = Signal()  # written, message, seq: it may add to the message, or keep it from the agent
decision_arriving = Signal()  # approval, operator, amount: before an operator's yes counts
archive_wanted = Signal()  # conversation_id: bring its rows back
ports_wanted = Signal()  # conversation, ports: a dict of the ports to replace
assistant_wanted = Signal()  # row, saver, ports, made_by: another agent to run that input
wording_wanted = Signal()  # the owner's wordings, by the key of the reply
input_taken = Signal()  # row, assistant: True if it has done and published that input itself

# Facts. Each is sent once, inside the transaction that makes it true, so a receiver only writes rows.
approval_requested = Signal()  # approval
approval_decided = Signal()  # approval; also when it is withdrawn or expires
case_finished = Signal()  # case; also when it has failed
person_wanted = Signal()  # conversation, and perhaps why
events_added = Signal()  # written; only while the customer is on another channel than the web
enquiry_answered = Signal()  # enquiry
turn_published = Signal()  # written, turn, row; a receiver may add an event to `written`

# Afterwards, outside any transaction. A crash can lose these.
transcript_changed = Signal()  # conversation_id, events, seq, busy
attempt_ended = Signal()  # row, and turn, which is None if it raised

# In the scheduler. A receiver must be quick.
tick = Signal()  # twice a second
slow_tick = Signal()  # once a minute

# About what else the installation holds of the customer with that `email`. Each answer is a dict.
exporting = Signal()
erasure_planned = Signal()  # lines for an operator: "goes", "goes_too" if anything does, and "in_progress"
erasing = Signal()  # inside its transaction: counts of what was erased

# Whose turn this thread is running, for the logs.
running: ContextVar[UUID | None] = ContextVar("running", default=None)


def merged(answers: Iterable[tuple[object, Any]]) -> dict[str, Any]:
    """The dicts that a question's receivers returned, as one."""
    return {key: value for _, answer in answers for key, value in answer.items()}
