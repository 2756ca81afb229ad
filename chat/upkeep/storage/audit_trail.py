"""What is left of an erased conversation: amounts, order numbers, times and who decided."""

from typing import Any

from agent.wording import Reply
from chat.encryption import EncryptedField
from chat.models import Approval, Case, Claim, Conversation, Input, digest
from chat.runtime import approvals, hooks

ERASED = Reply("The customer's data has been erased.", zh="该客户的数据已删除。")
# Any other row that points at the conversation is deleted, those of later apps too.
KEPT = {"chat.Approval", "chat.Case", "chat.Claim", "chat.Effect", "chat.Input", "trace.Intervention"}
KEPT |= {"ratings.Rating", "team.Spell"}
IMPERSONAL = ("title", "amount", "currency", "judged_by", "order")


def keep_only(conversation: Conversation) -> None:
    """Its open cases are cancelled too, which webhooks hear of as of any other ending."""
    conversation.inputs.filter(intervention=None).delete()
    conversation.inputs.update(state=Input.State.DONE)
    for relation in Conversation._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.auto_created and model and not model._meta.proxy:
            rows = model.objects.filter(**{relation.remote_field.name: conversation})  # type: ignore[union-attr]
            if model._meta.label in KEPT:
                for row in rows:
                    _make_impersonal(row)
            else:
                rows.delete()
    for approval in conversation.approvals.all():
        approval.data |= {"why": ERASED(), "facts": []}
        approval.save(update_fields=["data"])
        if approval.status == Approval.Status.PENDING:
            approvals.withdraw(approval.question)
    for case in conversation.cases.all():
        _close(case)


def _make_impersonal(row: Any) -> None:
    sealed = [field for field in row._meta.fields if isinstance(field, EncryptedField)]
    for field in sealed:
        if isinstance(value := getattr(row, field.name), dict) and not field.null:
            setattr(row, field.name, {name: value[name] for name in IMPERSONAL if name in value})
        else:
            setattr(row, field.name, field.get_default() if field.null or field.has_default() else "")
    row.save(update_fields=[field.name for field in sealed])


def _close(case: Case) -> None:
    was_open = bool(case.current_step)
    case.digests = [digest(case.details["order"])] if "order" in case.details else []
    case.remind_at = case.expire_at = None
    case.current_step = case.asking = case.signal = case.question = ""
    case.status = Case.Status.CANCELLED if was_open else case.status
    case.save()
    if was_open:
        if not case.conversation.effects.filter(case_id=case.pk).exists():
            Claim.objects.filter(case_id=case.pk).delete()
        hooks.case_finished.send(Case, case=case)
