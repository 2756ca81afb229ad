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
    until_done: bool = False  # nor do those of a case that has had its effect: the shop's records show it


class Ledger(Protocol):
    def reserve(self, case: str, claims: Sequence[Claim]) -> bool:
        """All of them, or none if one would pass its limit. A case's second claim replaces its first."""

    def claimed(self, subjects: Sequence[str], *, until_done: bool = False) -> dict[str, Decimal]: ...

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
        if any(self._taken(c.on, c.until_done, but=case) + c.amount > c.limit for c in claims):
            return False
        self.claims.setdefault(case, {}).update({claim.on: claim.amount for claim in claims})
        return True

    def claimed(self, subjects: Sequence[str], *, until_done: bool = False) -> dict[str, Decimal]:
        return {on: self._taken(on, until_done) for on in subjects}

    def release(self, case: str) -> None:
        self.claims.pop(case, None)

    def once(self, case: str, name: str, facts: dict[str, Any], act: Callable[[str], T]) -> T:
        key = effect_key(case, name)
        if key not in self.effects:
            self.effects[key] = act(key)
        result: T = self.effects[key]
        return result

    def _taken(self, on: str, until_done: bool, but: str = "") -> Decimal:
        shares = {case: own[on] for case, own in self.claims.items() if on in own and case != but}
        done = {key.partition(":")[0] for key in self.effects} if shares and until_done else set()
        return sum((share for case, share in shares.items() if case not in done), Decimal(0))
