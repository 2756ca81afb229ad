"""A worker's side of a rewind. It holds the conversation's lock, as for any other input."""

from uuid import UUID

from django.db import transaction

from agent.assistant import Assistant
from agent.history.rewind import Rewind, cases_that_acted
from agent.history.steps import CheckpointGone
from chat.console.trace.models import Intervention
from chat.models import Effect, Input
from chat.runtime import inbox, publication, transcript


def rewind_of(assistant: Assistant, turn: int) -> Rewind:
    effects = Effect.objects.filter(conversation=UUID(assistant.conversation)).values_list("case_id", "name")
    return Rewind(assistant, str(turn), cases_that_acted((str(case), name) for case, name in effects))


@transcript.owners_wording()
def carry_out(row: Input, assistant: Assistant) -> None:
    still_pending = inbox.pending().filter(pk=row.pk)
    try:
        rewind = rewind_of(assistant, row.payload["to"])
    except CheckpointGone:
        # Pruned since it was asked for. Nothing has changed, so the customer need not hear of it.
        still_pending.update(state=Input.State.FAILED)
        return
    rewound = rewind.carry_out(str(row.pk))
    with transaction.atomic():
        with transcript.writing(row.conversation_id) as written:
            if not still_pending.exists():
                return
            text = rewound.notice[rewound.turn.language]
            written.add(type="notice", text=text, data={"rewound": True}, question=inbox.NO_QUESTION)
        Intervention.objects.filter(input=row).update(fates=rewound.fates)
        publication.publish(row, rewound.turn)
