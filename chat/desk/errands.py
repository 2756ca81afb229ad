"""An operator refunds, cancels or replaces from beside the transcript. It is an input like any other."""

from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from agent.ports.shop import Order
from agent.understanding.commands import Usage
from chat.models import Contact, Conversation, Input
from chat.models.secrets import token_hash
from chat.runtime import inbox, publication, queue, transcript
from chat.runtime.transcript import Transcript

if TYPE_CHECKING:
    from agent.assistant import Assistant

KIND = "errand"
MOST_ORDERS = 10


def proven_orders(conversation: Conversation) -> list[Order]:
    """Those that its cases have proved, then the newest of an email that is proved. Raises Unavailable."""
    if settings.STILLHERE_SHOP == "off" or is_unproved(conversation):
        return []
    shop = import_string(settings.STILLHERE_SHOP_PORT)()
    mailboxes = Contact.objects.filter(conversation=conversation, proved=True).values_list(
        "address", flat=True
    )
    email = conversation.identity.get("email") or mailboxes.first()
    listed = {order["id"].lstrip("#").upper(): order for order in shop.orders_of(email)} if email else {}
    cases = conversation.cases.order_by("-opened_seq")[:20]
    typed = (case.details["order"] for case in cases if "order" in case.details)
    numbers = {number.lstrip("#").upper(): number for number in typed}
    talked_of = [listed.pop(key, None) or shop.order(number) for key, number in numbers.items()]
    return [*filter(None, talked_of), *listed.values()][:MOST_ORDERS]


def is_unproved(conversation: Conversation) -> bool:
    """Anyone can put an address in a From header."""
    return (
        conversation.began_elsewhere and not Contact.objects.filter(pk=conversation.pk, proved=True).exists()
    )


def ask_for(conversation_id: UUID, operator: User, client_id: str, **request: Any) -> None:
    """`request` is an `agent.errands.Request`. A resend with the same `client_id` changes nothing."""
    with transcript.writing(conversation_id) as written:
        defaults = {"kind": KIND, "payload": {**request, "by": operator.pk}}
        written.conversation.inputs.get_or_create(key=f"{KIND}:{token_hash(client_id)}", defaults=defaults)
        queue.wake_after_commit(conversation_id)


def take(row: Input, assistant: "Assistant", **kwargs: Any) -> bool:
    """The customer hears nothing until it is approved. If it cannot be done, a private note says why."""
    if row.kind != KIND:
        return False
    from agent.errands import prepare  # these load LangGraph
    from agent.turn import CaseReport, Turn

    prepared = prepare(assistant, str(row.pk), row.payload)
    if not isinstance(prepared, dict):
        language = Transcript(row.conversation).language
        publication.publish(row, Turn(language, Usage(), cases=[CaseReport(prepared)]))
        return True
    with transcript.writing(row.conversation_id) as written:
        if inbox.pending().filter(pk=row.pk).update(state=Input.State.DONE, done_at=Now()):
            by = User.objects.filter(pk=row.payload["by"]).first()
            why_not = prepared["zh" if settings.STILLHERE_TEAM_LANGUAGE == "zh" else "en"]
            written.conversation.notes.create(author=by, text=why_not)
    return True
