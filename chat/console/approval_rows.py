"""An approval as a few lines: in the queue, and as a precedent."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from chat.console.display import as_money, name_of, worded
from chat.console.workspace import Row
from chat.desk.models import Timer
from chat.models import Approval, Enquiry

LINE = 200
ESCALATED = Exists(Timer.objects.filter(approval=OuterRef("pk"), kind=Timer.Kind.ESCALATE, due_at__lte=Now()))


def with_marks() -> QuerySet[Approval]:
    last = Enquiry.objects.filter(approval=OuterRef("pk")).order_by("-pk")[:1]
    answered = Subquery(last.values(answered=Q(answered_at__isnull=False)))
    return Approval.objects.select_related("decided_by").annotate(escalated=ESCALATED, answered=answered)


def as_row(approval: Approval) -> Row:
    data, currency = worded(approval.data), approval.data.get("currency", "")
    facts = " · ".join(str(value) for _label, value in data["facts"])
    row = Row(
        approval.pk,
        f"{data['title']} {data.get('order') or approval}",
        approval.decided_at or approval.created_at,
        figure=as_money(approval.approved_amount or approval.amount, currency),
        lines=[facts[:LINE], data["why"], data.get("email") or ""],
    )
    if data.get("trial"):
        row.tags.append(("", _("Trial")))
    if approval.status != Approval.Status.PENDING:
        row.tags.append((approval.status, approval.get_status_display()))
        if approval.lowered_to:
            row.tags.append(
                ("", _("Lowered from %(asked)s") % {"asked": as_money(approval.amount, currency)})
            )
        if approval.decided_by:
            row.tags.append(("", name_of(approval.decided_by)))
        return row
    if getattr(approval, "escalated", False):
        row.tags.append(("failed", _("Escalated")))
    if (answered := getattr(approval, "answered", None)) is not None:
        row.tags.append(("done", _("Answered")) if answered else ("pending", _("Asked the customer")))
    return row
