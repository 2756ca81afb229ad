"""The route by which a customer rates a case."""

from typing import Any
from uuid import UUID

from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from chat.runtime import transcript
from chat.web import limits
from chat.web.callers import Request, TokenOrSession
from chat.web.ratings.models import HIGHEST, LOWEST, Invitation, Rating

router = Router(auth=TokenOrSession(), tags=["customers"])


class Score(BaseModel):
    case: UUID = Field(description="From an event of type `rating_request`")
    score: int = Field(ge=LOWEST, le=HIGHEST, strict=True)


@router.post("/conversations/{id}/ratings", response=Score)
def rate_case(request: Request, id: str, body: Score) -> Score:
    """A second score for a case replaces the first, since a finger can slip."""
    with transcript.writing(request.auth.own(id)) as written:
        about: dict[str, Any] = {"conversation": written.conversation, "case_id": body.case}
        if not Invitation.objects.filter(**about).exists():
            raise HttpError(404, "No rating was asked for this case.")
        if not Rating.objects.filter(**about, score=body.score).exists():
            limits.count_message(written.conversation)
            Rating.objects.update_or_create({"score": body.score}, **about)
            written.add(type="rating", author="customer", data=body.model_dump(mode="json"))
    return body
