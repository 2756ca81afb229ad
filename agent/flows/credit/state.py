from decimal import Decimal
from typing import TypedDict

from agent.emails import canonical_email
from agent.flows.messages import Terms
from agent.flows.orders.state import mailboxes
from agent.flows.orders.verification import Verifying, is_verified
from agent.inputs import File
from agent.wording import Text


class Reason(TypedDict):
    text: Text
    points: int
    lost: int  # against the factor's best row


class Rate(TypedDict):
    """A sum as it was given, until `validate` has made it a monthly one."""

    amount: Decimal
    period: str  # of `rates.PERIODS`


class Document(TypedDict):
    name: Text
    files: list[File]  # none until the customer has sent it


class Application(Verifying, total=False):
    amount: Decimal
    months: str
    full_name: str
    phone: str
    address: str
    housing: str
    employment: str
    job_years: Decimal
    income: Decimal
    debts: Decimal

    currency: str
    score: int
    reasons: list[Reason]
    needs_person: Text
    needs_documents: bool
    documents: dict[str, Document]  # by the id with which an operator sends one back
    upload: list[File] | None  # the answer to the last request for a document
    credit_line: str


def applicant(state: Application) -> str:
    """The email that the customer has shown to be theirs, or nothing yet."""
    order = state.get("found")
    by_code = canonical_email(order["email"]) if order and is_verified(state) else ""
    return state["customer"]["signed_email"] or by_code or next(iter(mailboxes(state)), "")


def terms(state: Application) -> Terms:
    return {
        "email": applicant(state),
        "amount": state["amount"],
        "currency": state["currency"],
        "months": int(state["months"]),
    }
