"""An operator's side of a rewind or a retry: each becomes an input, and is audited with it."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from agent.wording import Reply
from chat.console.trace.errors import Refusal
from chat.console.trace.models import Intervention
from chat.models import Case
from chat.runtime import inbox, queue, transcript

MAX_WHY = 1000

TRYING_AGAIN = Reply("Our team is trying this again: {title}.", zh="客服人员正在重新处理：{title}。")


def rewind(conversation_id: UUID, turn: int, operator: User, why: str) -> Intervention:
    """Back to the end of that turn. A worker carries it out, after the inputs that are ahead of it."""
    from chat.console.trace import replays  # it loads the agent, which a retry does without

    replays.foresee(conversation_id, turn)
    with transcript.writing(conversation_id) as written:
        conversation = written.conversation
        if inbox.pending().filter(conversation=conversation, kind="rewind").exists():
            raise Refusal(409, _("A rewind of this conversation is already under way."))
        key = f"rewind:{conversation.interventions.count()}"
        row = conversation.inputs.create(key=key, kind="rewind", payload={"to": turn})
        queue.wake_after_commit(conversation_id)
        return conversation.interventions.create(kind="rewind", input=row, operator=operator, why=why)


@transaction.atomic
@transcript.owners_wording()
def retry(case: Case, operator: User, why: str = "") -> Intervention:
    with transcript.writing(case.conversation_id) as written:
        case.refresh_from_db()
        if case.status != Case.Status.FAILED:
            raise Refusal(409, _("Only a failed case can be retried."))
        earlier = Intervention.objects.filter(case=case, input__in=inbox.pending())
        if under_way := earlier.first():
            return under_way
        text = TRYING_AGAIN(title=case.details["title"])[written.language]
        written.add(type="notice", text=text, data={"retried": str(case.pk)})
    inbox.retry(case)
    row = written.conversation.inputs.filter(kind="retry").latest("pk")
    audit = {
        "conversation": written.conversation,
        "kind": "retry",
        "case": case,
        "operator": operator,
        "why": why,
    }
    return Intervention.objects.get_or_create(input=row, defaults=audit)[0]
