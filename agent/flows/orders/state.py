"""What a case knows of which order it is about, and of whose that is."""

from datetime import date, datetime
from typing import Any, TypedDict

from agent.emails import canonical_email, same_email
from agent.flows.state import CaseState, Proof
from agent.flows.value import Option
from agent.ports.shop import Order


class Challenge(TypedDict):
    id: str
    code: str
    expires: datetime


class Listed(TypedDict):
    """As much of an order as a customer describes it by."""

    id: str
    status: str
    placed_on: date
    names: list[str]


class Lookup(CaseState, total=False):
    order: str
    email: str
    found: Order
    variant_words: list[str]  # the colours, sizes and so on that its items come in
    left_as: str  # its status once this case has acted, if that changed it
    missed: Proof | None  # the last pair that matched nothing
    misses: int

    own_orders: list[Option]
    listed: list[Listed]  # the same orders, newest first
    listed_for: str  # the proved email that they are of, or empty
    listed_on: date
    description: str  # words for the order, in place of its number
    none_of_these: bool
    by_code: bool  # the customer has no number
    email_stands_in: bool  # an email that comes next is given in place of the number
    barred: bool  # there have been too many misses for a number and an email to be tried

    code: str
    challenge: Challenge | None
    challenged: str  # what the code proves: an email, or one order's id
    verified: str  # what a code has proved


def in_focus(state: Lookup, topic: str) -> Any:
    return state.get("focus", {}).get(topic, {"value": None})["value"]


def mailboxes(state: Lookup) -> list[str]:
    """The emails that are proved to be the customer's, by a code or by the host site. The latest first."""
    proved = (state.get("verified"), in_focus(state, "mailbox"), state["customer"]["signed_email"])
    return [canonical_email(email) for email in proved if isinstance(email, str) and "@" in email]


def owns(state: Lookup, email: str) -> bool:
    return any(same_email(email, mailbox) for mailbox in mailboxes(state))


def email_at_hand(state: Lookup) -> str | None:
    """The one given for this case, or else the best that the conversation has."""
    missed, proofs = state.get("missed"), state["customer"]["proofs"]
    known = [
        state.get("email"),
        missed and missed["email"],
        *mailboxes(state),
        proofs and proofs[-1]["email"],
    ]
    return next((email for email in known if isinstance(email, str) and email), None)
