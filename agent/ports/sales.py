"""What the sales analyst reads, and where it puts what is too large for a checkpoint."""

from datetime import date
from decimal import Decimal
from typing import Any, Literal, Protocol, TypedDict

Grouping = Literal["product", "category", "day", "week", "month"]


class Figures(TypedDict):
    """Of the orders placed in a period and not cancelled: one currency, and one group if there are any."""

    currency: str
    key: str  # a SKU, a category, or the ISO date on which a day, week or month begins
    label: str
    revenue: Decimal  # after discounts, without tax and shipping
    refunded: Decimal  # the part of it that is for units since refunded
    units: int
    orders: int


class Sales(Protocol):
    def figures(
        self, first: date, last: date, by: Grouping | None, category: str, *, orders: bool
    ) -> list[Figures]:
        """Orders are slow to count, so they may be given as 0 unless they are asked for."""

    def span(self) -> tuple[date, date] | None:
        """The days of the first and the last order."""

    def categories(self) -> list[str]: ...


class ResultStore(Protocol):
    """Keeps what is too large for a checkpoint."""

    def put(self, key: str, value: Any) -> None: ...

    def get(self, key: str) -> Any:
        """None if it is not there."""


class InMemoryResultStore:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}

    def put(self, key: str, value: Any) -> None:
        self.values[key] = value

    def get(self, key: str) -> Any:
        return self.values.get(key)
