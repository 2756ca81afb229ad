"""The routes for operators, and for the shop's own systems."""

from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, Self, cast
from uuid import UUID

from ninja import Query, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import BaseModel, Field, JsonValue, model_validator

from agent.inputs import Verdict
from agent.wording import localise
from chat import models
from chat.graphs import verdicts
from chat.runtime import approvals, shop_signals
from chat.web import limits, messages
from chat.web.callers import Request, TokenOrSession

router = Router(auth=TokenOrSession(), tags=["operators"])

PAGE = 200
MAX_ID = 2**63 - 1


class Approval(Schema):
    id: int
    conversation: UUID
    case: UUID
    status: str
    data: dict[str, Any]
    created_at: datetime
    decided_at: datetime | None
    decided_by: str | None
    approved_amount: str | None
    note: str


class Approvals(Schema):
    items: list[Approval]
    more: bool


class ApprovalFilter(Schema):
    status: Literal["pending", "approved", "rejected", "sent_back", "withdrawn", "expired"] | None = None
    conversation: UUID | None = None
    after: int = Field(0, ge=0, le=MAX_ID, description="The last id of the page before")


class CallDecision(BaseModel):
    decision: Literal["approve", "edit", "reject", "respond"]
    args: dict[str, JsonValue] | None = Field(None, description="To edit a tool call: all its arguments")
    message: messages.CleanText = Field(
        "", max_length=limits.MAX_NOTE, description="To the agent: why a call is rejected, or its result"
    )

    def as_verdict(self) -> Verdict:
        verb = "edit" if self.decision == "approve" and self.args is not None else self.decision
        given = self.model_dump(include={"args", "message"}, exclude_defaults=True)
        return cast(Verdict, {"decision": verb, **given})


class Decision(CallDecision):
    decision: Literal["approve", "edit", "reject", "respond", "send_back"]  # type: ignore[assignment]
    calls: list[CallDecision] | None = Field(
        None, max_length=100, description="For several tool calls: a decision on each, in order"
    )
    value: JsonValue = Field(None, description="What a plain `interrupt` returns, in place of true or false")
    document: messages.CleanText = Field(
        "", max_length=200, description="To send back: an id in `data.enclosed`"
    )
    amount: Decimal | None = Field(None, max_digits=15, description="To approve less than was asked for")
    note: messages.CleanText | None = Field(
        None, max_length=limits.MAX_NOTE, description="The customer reads it"
    )


class Signal(BaseModel):
    name: str = Field(pattern=r"^\w{1,60}$")
    order: messages.CleanText | None = Field(
        None, max_length=100, description="For the cases that wait for it"
    )
    key: messages.CleanText | None = Field(
        None, max_length=200, description="The Idempotency-Key of an effect"
    )

    @model_validator(mode="after")
    def names_one(self) -> Self:
        if (self.order is None) == (self.key is None):
            raise ValueError("needs either order or key")
        return self


class Signalled(Schema):
    cases: list[UUID]


@router.get("/approvals", response=Approvals)
def list_approvals(request: Request, which: Query[ApprovalFilter]) -> Approvals:
    """Oldest first."""
    request.auth.permitted("chat.view_approval", "chat.decide_approval")
    found = models.Approval.objects.filter(
        pk__gt=which.after, **which.model_dump(exclude={"after"}, exclude_none=True)
    )
    page = list(found.select_related("decided_by").order_by("pk")[: PAGE + 1])
    return Approvals(items=[shown(approval) for approval in page[:PAGE]], more=len(page) > PAGE)


@router.post("/approvals/{id}/decision", response=Approval)
def decide(request: Request, id: int, body: Decision) -> Approval:
    """The first decision wins. Any later one gets 409, and one above the operator's limit 403."""
    operator = request.auth.permitted("chat.decide_approval")
    approval = models.Approval.objects.filter(pk=id).first()
    if approval is None:
        raise HttpError(404, "There is no such approval.")
    note = (body.note or "").strip()
    if body.decision == "send_back":
        approvals.send_back(approval, operator, body.document, note)
    else:
        verdicts.decide(approval, operator, amount=body.amount, note=note, **answer_in(body))
    return shown(approval)


def answer_in(body: Decision) -> dict[str, Any]:
    is_bare = body.decision in ("approve", "reject") and body.args is None and not body.message
    each = [call.as_verdict() for call in body.calls or ([] if is_bare else [body])]
    answer: dict[str, Any] = {
        "approved": verdicts.is_an_approval(each) if each else body.decision == "approve"
    }
    if body.decision == "reject" and answer["approved"]:
        raise HttpError(422, "A rejection cannot approve one of its calls.")
    return (
        answer | ({"verdicts": each} if each else {}) | body.model_dump(include={"value"}, exclude_unset=True)
    )


@router.post("/signals", response={202: Signalled})
def send_signal(request: Request, body: Signal) -> Status[Signalled]:
    """Word from the shop, such as `parcel_received` for an order or `refund_paid` for a key."""
    request.auth.permitted("chat.advance_case")
    cases = (
        shop_signals.about_effect(body.key, body.name)
        if body.key
        else shop_signals.about_order(body.order or "", body.name)
    )
    if not cases:
        raise HttpError(404, f"No case expects {body.name} for that order or key.")
    return Status(202, Signalled(cases=[case.id for case in cases]))


def shown(approval: models.Approval) -> Approval:
    amount = approval.approved_amount
    return Approval(
        id=approval.pk,
        conversation=approval.conversation_id,
        case=approval.case_id,
        status=approval.status,
        data=localise(approval.data, "en")
        | {key: approval.data[key] for key in {"review"} & {*approval.data}},
        created_at=approval.created_at,
        decided_at=approval.decided_at,
        decided_by=approval.decided_by.username if approval.decided_by else None,
        approved_amount=None if amount is None else str(amount),
        note=approval.note,
    )
