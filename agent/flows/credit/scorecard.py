from collections.abc import Mapping, Sequence
from decimal import Decimal

from agent.flows.credit.rules import Band
from agent.flows.credit.state import Application, Reason
from agent.wording import Text

MAIN_REASONS = 3


def factors(state: Application, past_orders: int) -> dict[str, Decimal | str]:
    instalment = state["amount"] / int(state["months"])
    return {
        "debt_percent": (state["debts"] + instalment) / state["income"] * 100,
        "months_of_income": state["amount"] / state["income"],
        "job_years": state["job_years"],
        "past_orders": Decimal(past_orders),
        "employment": state["employment"],
        "housing": state["housing"],
    }


def score(measured: Mapping[str, Decimal | str], scorecard: Sequence[Band]) -> list[Reason]:
    reasons = []
    for factor, value in measured.items():
        rows = [row for row in scorecard if row.factor == factor]
        if fit := next((row for row in rows if row.fits(value)), None):
            lost = max(row.points for row in rows) - fit.points
            reasons.append(Reason(text=fit.text, points=fit.points, lost=lost))
    return reasons


def main_reasons(reasons: Sequence[Reason]) -> list[Text]:
    """Those that cost the most points."""
    costly = sorted((reason for reason in reasons if reason["lost"]), key=lambda reason: -reason["lost"])
    return [reason["text"] for reason in costly[:MAIN_REASONS]]
