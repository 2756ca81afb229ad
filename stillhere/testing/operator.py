"""The operator who decides what a customer's conversation waits for."""

from decimal import Decimal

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

    def approves(self, amount: Decimal | str | None = None, note: str = "") -> str:
        return self._decides(approved=True, amount=None if amount is None else Decimal(amount), note=note)

    def rejects(self, note: str = "") -> str:
        return self._decides(approved=False, amount=None, note=note)

    def signals(self, name: str, case: Case | None = None) -> str:
        """Word from the shop, such as "parcel_received", or "due" for a case that waits until a time."""
        return self.customer.offer(kind="signal", case=(case or self.waiting("waiting")).ref, name=name)

    def _decides(self, **decision: object) -> str:
        case = self.waiting()
        return self.customer.offer(kind="decision", case=case.ref, question=case.question, **decision)
