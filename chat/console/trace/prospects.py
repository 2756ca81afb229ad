"""What a rewind would do to each case, and to the operators' decisions on it."""

from typing import Any, NamedTuple

from agent.history.rewind import CaseResult, Rewind
from chat.console.display import as_money
from chat.console.trace.timeline import abandoned_turns
from chat.models import Approval, Case, Conversation, Input


class Prospect(NamedTuple):
    case: Case
    fate: CaseResult
    revoked: list[tuple[Approval, str]]  # pending or decided, each with its amount


def prospects(rewind: Rewind, conversation: Conversation) -> list[Prospect]:
    fates, abandoned = rewind.foresee(), abandoned_turns(conversation)
    decisions = conversation.inputs.filter(kind="decision", state=Input.State.DONE).values_list("key", "pk")
    in_force = {key: turn for key, turn in decisions if not any(turn in stretch for stretch in abandoned)}

    def revoked(case: Case, fate: CaseResult) -> list[tuple[Approval, str]]:
        if fate not in ("restored", "closed"):
            return []
        kept: Any = rewind.returns_to(str(case.pk)).metadata.get("input", 0) if fate == "restored" else 0
        return [
            (each, as_money(each.approved_amount or each.amount, each.data.get("currency", "")))
            for each in case.approvals.select_related("decided_by").order_by("pk")
            if each.status == Approval.Status.PENDING or in_force.get(f"decision:{each.pk}", 0) > kept
        ]

    cases = conversation.cases.filter(pk__in=fates).order_by("opened_seq")
    return [Prospect(case, fates[str(case.pk)], revoked(case, fates[str(case.pk)])) for case in cases]
