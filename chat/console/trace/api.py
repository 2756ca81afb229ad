"""The routes for traces, replays and rewinds. What loads LangGraph is imported on first use."""

from typing import Any, TypeVar
from uuid import UUID

from ninja import Router, Status
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, Field

from chat.console.trace import interventions
from chat.console.trace.graph_turns import trace_of
from chat.models import Case, Conversation
from chat.web import access
from chat.web.callers import Request, TokenOrSession
from chat.web.messages import CleanText

router = Router(auth=TokenOrSession(), tags=["trace"])

Subject = TypeVar("Subject", Case, Conversation)
Json = dict[str, Any]


class Replay(BaseModel):
    checkpoint: UUID = Field(description="That of a step in the trace")
    state: Json = Field({}, description="The keys to change before it runs")


class ReplayOfCase(Replay):
    alone: bool = Field(False, description="Run only the subgraph that the checkpoint is in")


class Reason(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    why: CleanText = Field(min_length=1, max_length=interventions.MAX_WHY, description="For the audit")


class Rewind(Reason):
    turn: int = Field(ge=1, description="The id of the turn whose end it goes back to")


@router.get("/conversations/{id}/trace", response=Json)
def trace_conversation(request: Request, id: UUID, before: UUID | None = None) -> Json:
    """The latest turns. Pass `earlier` as `before` for the page before."""

    request.auth.permitted("trace.view_trace")
    return trace_of(find(request, Conversation, id), str(before or ""))


@router.get("/cases/{id}/trace", response=Json)
def trace_case(request: Request, id: UUID, before: UUID | None = None) -> Json:

    request.auth.permitted("trace.view_trace")
    return trace_of(find(request, Case, id), str(before or ""))


@router.post("/conversations/{id}/replay", response=Json)
def replay_conversation(request: Request, id: UUID, body: Replay) -> Json:
    """A dry run from a turn, beside what really happened."""
    from chat.console.trace import replays

    request.auth.permitted("trace.travel")
    return replays.replay(find(request, Conversation, id), str(body.checkpoint), body.state)


@router.post("/cases/{id}/replay", response=Json)
def replay_case(request: Request, id: UUID, body: ReplayOfCase) -> Json:
    """A dry run from a step, beside what really happened."""
    from chat.console.trace import replays

    request.auth.permitted("trace.travel")
    return replays.replay(find(request, Case, id), str(body.checkpoint), body.state, alone=body.alone)


@router.post("/conversations/{id}/rewind", response={202: Json})
def rewind(request: Request, id: UUID, body: Rewind) -> Status[Json]:
    """The conversation is `busy` until it is done."""
    operator = request.auth.permitted("trace.travel")
    return Status(
        202, interventions.rewind(find(request, Conversation, id).pk, body.turn, operator, body.why).as_json()
    )


@router.post("/cases/{id}/retry", response={202: Json})
def retry(request: Request, id: UUID, body: Reason) -> Status[Json]:
    operator = request.auth.permitted("chat.advance_case")
    return Status(202, interventions.retry(find(request, Case, id), operator, body.why).as_json())


def find(request: Request, model: type[Subject], key: UUID) -> Subject:
    found = model.objects.filter(pk=key).first()
    if found is None or access.is_hidden_from(request.auth.operator, found):
        raise HttpError(404, f"There is no such {model._meta.model_name}.")
    return found
