from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T")


class Claim(NamedTuple):
    """A share of something that cases compete for: the units of an order line, a customer's allowance."""

    on: str
    amount: Decimal
    limit: Decimal  # for all cases together
    days: int | None = None  # claims older than this no longer count


class Ledger(Protocol):
    def reserve(self, case: str, claims: Sequence[Claim]) -> bool:
        """All of them, or none if one would pass its limit. A case's second claim replaces its first."""

    def claimed(self, subjects: Sequence[str]) -> dict[str, Decimal]: ...

    def release(self, case: str) -> None:
        """Give up the claims of a case that will not act on them."""

    def once(self, case: str, name: str, facts: dict[str, Any], act: Callable[[str], T]) -> T:
        """Call `act` with this effect's key, unless it has already answered.

        A crash between the two calls it again, so whoever `act` asks must honour the key.
        """


def effect_key(case: str, name: str) -> str:
    return f"{case}:{name}"


class InMemoryLedger:
    def __init__(self) -> None:
        self.claims: dict[str, dict[str, Decimal]] = {}  # by case, then by subject
        self.effects: dict[str, Any] = {}

    def reserve(self, case: str, claims: Sequence[Claim]) -> bool:
        taken, own = self.claimed([claim.on for claim in claims]), self.claims.get(case, {})
        if any(taken[c.on] - own.get(c.on, 0) + c.amount > c.limit for c in claims):
            return False
        self.claims[case] = own | {claim.on: claim.amount for claim in claims}
        return True

    def claimed(self, subjects: Sequence[str]) -> dict[str, Decimal]:
        return {
            on: sum((own[on] for own in self.claims.values() if on in own), Decimal(0)) for on in subjects
        }

    def release(self, case: str) -> None:
        self.claims.pop(case, None)

    def once(self, case: str, name: str, facts: dict[str, Any], act: Callable[[str], T]) -> T:
        key = effect_key(case, name)
        if key not in self.effects:
            self.effects[key] = act(key)
        result: T = self.effects[key]
        return result
