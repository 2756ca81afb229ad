"""The route that gives the widget its pass."""

from ninja import Router, Schema
from pydantic import BaseModel, Field

from chat.models.secrets import token_hash
from chat.web import access
from chat.web.callers import Request
from chat.web.messages import CleanText

router = Router(tags=["customers"])


class Bearer(BaseModel):
    secret: CleanText = Field(
        min_length=20, max_length=200, description="Random, and kept by the host's page"
    )
    identity: CleanText | None = Field(None, max_length=4096, description="A JWT from the host site")


class Pass(Schema):
    token: str


@router.post("/passes", response=Pass)
def issue_pass(request: Request, body: Bearer) -> Pass:
    """For the widget: a bearer token for all the conversations of this identity, or else of this secret."""
    if body.identity is None:
        customer = access.Customer(visitor=token_hash(f"widget:{body.secret}")[:32])
    else:
        customer = access.Customer(identity=access.verify(body.identity))
    return Pass(token=access.pass_for(customer))
