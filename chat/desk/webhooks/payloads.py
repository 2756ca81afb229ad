"""Each webhook's payload, written in the transaction of its cause. Nobody's own words are in one."""

from decimal import Decimal
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.utils import timezone

from chat.desk import handovers
from chat.desk.webhooks import endpoints
from chat.desk.webhooks.models import Delivery
from chat.models import Approval, Case, Conversation
from chat.runtime.inbox import Message
from chat.runtime.transcript import Transcript


def approval_requested(approval: Approval, **kwargs: Any) -> None:
    if settings.STILLHERE_WEBHOOK_URLS:
        write("approval.requested", approval.conversation_id, about_approval(approval))


def approval_decided(approval: Approval, **kwargs: Any) -> None:
    if settings.STILLHERE_WEBHOOK_URLS:
        data = about_approval(approval) | {"approved_amount": as_text(approval.approved_amount)}
        write("approval.decided", approval.conversation_id, data)


def case_finished(case: Case, **kwargs: Any) -> None:
    if settings.STILLHERE_WEBHOOK_URLS and not case.conversation.staff:
        ending = {"status": case.status, "passed_to": case.passed_to or None}
        write("case.finished", case.conversation_id, about_case(case) | ending)


def handoff_requested(conversation: Conversation, **kwargs: Any) -> None:
    if settings.STILLHERE_WEBHOOK_URLS:
        write("handoff.requested", conversation.pk, {"urgent": handovers.is_urgent(conversation)})


def message_created(written: Transcript, message: Message, seq: int, **kwargs: Any) -> None:
    conversation = written.conversation
    if settings.STILLHERE_WEBHOOK_URLS and not (conversation.staff or message.values):
        data = {"seq": seq, "channel": message.channel, "with_team": conversation.with_team}
        write("message.created", conversation.pk, data)


def about_case(case: Case) -> dict[str, Any]:
    # `details` has the order only once it has been found: before that it is whatever the customer typed.
    return {"case": str(case.pk), "flow": case.flow, "order": case.details.get("order")}


def about_approval(approval: Approval) -> dict[str, Any]:
    return about_case(approval.case) | {
        "approval": approval.pk,
        "status": approval.status,
        "amount": as_text(approval.amount),
        "currency": approval.data.get("currency"),
    }


def as_text(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:f}"


def write(type: str, conversation: UUID, data: dict[str, Any]) -> None:
    if Conversation.objects.filter(pk=conversation, trial=True).exists():
        return
    webhook_id = f"msg_{uuid4().hex}"
    payload = {
        "type": type,
        "timestamp": timezone.now().isoformat(),
        "data": {"conversation": str(conversation), **data},
    }
    Delivery.objects.bulk_create(
        Delivery(
            webhook_id=webhook_id,
            type=type,
            conversation_id=conversation,
            payload=payload,
            endpoint=endpoint,
            host=endpoints.host_of(url),
        )
        for endpoint, url in endpoints.configured().items()
    )
