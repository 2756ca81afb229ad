"""The operator who decides what a customer's conversation waits for."""

from decimal import Decimal
from typing import Any

from agent.adapter.decisions import answer_to
from agent.cases import Case
from stillhere.testing.customer import Customer


class Operator:
    """Each action returns what the customer is told."""

    def __init__(self, customer: Customer) -> None:
        self.customer = customer

    def waiting(self, status: str = "awaiting_approval") -> Case:
        """The oldest case with that status. Its `waits_for` has the terms."""
        cases = self.customer.cases
        found = [case for case in cases if case.status == status]
        assert found, f"No case is {status}: {[(case.flow.name, case.status) for case in cases]}"
        return found[0]

    def approves(self, amount: Decimal | str | None = None, note: str = "", **answer: Any) -> str:
        """For a graph, `answer` may be a `value` for its interrupt, or `verdicts` on several calls."""
        lowered = None if amount is None else Decimal(amount)
        return self._decides(approved=True, amount=lowered, note=note, **answer)

    def edits(self, **args: Any) -> str:
        """Approves a tool call with these of its arguments changed."""
        calls = _review(self.waiting()).get("calls") or [{"args": {}}]
        return self.approves(verdicts=[{"decision": "edit", "args": calls[0]["args"] | args}])

    def responds(self, message: str) -> str:
        """In place of a tool call."""
        return self.approves(verdicts=[{"decision": "respond", "message": message}])

    def rejects(self, note: str = "") -> str:
        return self._decides(approved=False, amount=None, note=note)

    def signals(self, name: str, case: Case | None = None) -> str:
        """Word from the shop, such as "parcel_received", or "due" for a case that waits until a time."""
        return self.customer.offer(kind="signal", case=(case or self.waiting("waiting")).ref, name=name)

    def _decides(self, **decision: object) -> str:
        case = self.waiting()
        if review := _review(case):
            answer_to(review, decision)  # refuses what the console would
        return self.customer.offer(kind="decision", case=case.ref, question=case.question, **decision)


def _review(case: Case) -> Any:
    return (case.waits_for or {}).get("shown", {}).get("review", {})
