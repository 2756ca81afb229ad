from decimal import Decimal
from typing import TypedDict

from agent.flows.messages import Terms
from agent.flows.orders.verification import Verifying
from agent.inputs import File
from agent.wording import Text


class Reason(TypedDict):
    text: Text
    points: int
    lost: int  # against the factor's best row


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
    by_code = order["email"].lower() if order and state.get("verified") == order["id"] else ""
    return state["customer"]["signed_email"] or by_code


def terms(state: Application) -> Terms:
    return {
        "email": applicant(state),
        "amount": state["amount"],
        "currency": state["currency"],
        "months": int(state["months"]),
    }
