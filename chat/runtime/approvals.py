"""Settling approvals. A decision, a withdrawal and expiry compete in one conditional UPDATE."""

from decimal import Decimal
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from agent.ports.shop import smallest_coin
from chat.models import Approval
from chat.runtime import hooks, inbox


class BadAmount(Exception):
    pass


class NoSuchDocument(Exception):
    pass


class AboveLimit(Exception):
    def __init__(self, limit: Decimal | None) -> None:
        said = _("Your approval limit is %(limit)s %(currency)s. This needs someone with a higher one.")
        super().__init__(said % {"limit": limit, "currency": settings.STILLHERE_CURRENCY})


class AlreadySettled(Exception):
    def __init__(self, approval: Approval) -> None:
        approval.refresh_from_db()
        said = {
            "approved": _("%(name)s has already approved this."),
            "rejected": _("%(name)s has already rejected this."),
            "sent_back": _("%(name)s has already sent a document back."),
            "withdrawn": _("The customer has withdrawn this request."),
            "expired": _("This request has expired."),
        }
        super().__init__(said[approval.status] % {"name": approval.decided_by})


def decide(
    approval: Approval,
    operator: User,
    *,
    approved: bool,
    amount: Decimal | None = None,
    note: str = "",
    **more: Any,
) -> None:
    if approval.status != Approval.Status.PENDING:
        raise AlreadySettled(approval)
    lowered = lowered_amount(approval, amount) if approved and amount is not None else None
    if approved:
        hooks.decision_arriving.send(
            Approval, approval=approval, operator=operator, amount=lowered or approval.amount
        )
    status = Approval.Status.APPROVED if approved else Approval.Status.REJECTED
    _pass_on(approval, status, operator, lowered, note, approved=approved, **more)


def send_back(approval: Approval, operator: User, document: str, note: str) -> None:
    """The case asks for that document again, and then for a new approval."""
    if document not in [enclosure["id"] for enclosure in approval.data.get("enclosed", [])]:
        raise NoSuchDocument(_("This request has no such document."))
    _pass_on(approval, Approval.Status.SENT_BACK, operator, None, note, approved=False, sent_back=document)


@transaction.atomic
def _pass_on(
    approval: Approval, status: Approval.Status, by: User, lowered: Decimal | None, note: str, **decision: Any
) -> None:
    if not _settle(approval.question, status, decided_by=by, lowered_to=lowered, note=note):
        raise AlreadySettled(approval)
    decision |= {"question": approval.question, "amount": lowered, "note": note}
    inbox.accept_for_case(approval.case, f"decision:{approval.pk}", "decision", **decision)
    approval.refresh_from_db()


def withdraw(question: str) -> bool:
    """False if an operator got there first. True again for a turn that is run again."""
    _settle(question, Approval.Status.WITHDRAWN)
    return not Approval.objects.filter(question=question).exclude(status=Approval.Status.WITHDRAWN).exists()


@transaction.atomic
def expire(approval: Approval) -> None:
    if _settle(approval.question, Approval.Status.EXPIRED):
        key = f"decision:{approval.pk}"
        inbox.accept_for_case(approval.case, key, "timer", name="expire", question=approval.question)


@transaction.atomic
def _settle(question: str, status: Approval.Status, **decision: Any) -> bool:
    asked = Approval.objects.filter(question=question)
    won = asked.filter(status=Approval.Status.PENDING).update(status=status, decided_at=Now(), **decision)
    if won:
        hooks.approval_decided.send(Approval, approval=asked.get())
    return bool(won)


def lowered_amount(approval: Approval, amount: Decimal) -> Decimal | None:
    """None if it is the amount that was asked for."""
    asked = approval.amount
    if amount == asked:
        return None
    if asked is None or not approval.lowerable:
        raise BadAmount(_("This request has no amount that can be changed."))
    if not 0 < amount < asked:
        raise BadAmount(_("The amount must be above 0 and at most %(asked)s.") % {"asked": asked})
    coin = smallest_coin(approval.data["currency"])
    if amount != amount.quantize(coin):
        raise BadAmount(_("The amount must be a multiple of %(coin)s.") % {"coin": coin})
    return amount.quantize(coin)
