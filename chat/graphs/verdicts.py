"""An operator's decision, with all that a graph's interrupt may be answered with."""

from decimal import Decimal
from typing import Any

from django.contrib.auth.models import User

from agent.adapter import decisions
from agent.adapter.decisions import BadDecision
from agent.inputs import Verdict
from chat.models import Approval
from chat.runtime import approvals


def decide(
    approval: Approval,
    operator: User,
    *,
    approved: bool,
    amount: Decimal | None = None,
    note: str = "",
    **answer: Any,
) -> None:
    """`answer` is `verdicts` or `value`. What the graph could not take is refused here, with BadDecision."""
    if approval.status == Approval.Status.PENDING:
        if review := approval.data.get("review"):
            decisions.answer_to(review, {"approved": approved, "note": note, **answer})
        elif answer:
            raise BadDecision(decisions.NO_VALUE() if "value" in answer else decisions.NO_CALL())
    approvals.decide(approval, operator, approved=approved, amount=amount, note=note, **answer)


def is_an_approval(verdicts: list[Verdict]) -> bool:
    return any(verdict["decision"] != "reject" for verdict in verdicts)


def given_to(approval: Approval) -> dict[str, Any]:
    """The decision, as the graph was given it."""
    row = approval.conversation.inputs.filter(key=f"decision:{approval.pk}").first()
    return row.payload if row else {}
