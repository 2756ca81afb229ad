"""What the sales analyst reads, and where it puts what is too large for a checkpoint."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Literal, Protocol, TypedDict

Grouping = Literal["product", "category", "day", "week", "month", "quarter", "year"]
Cancelled = Literal["without", "with", "only"]


@dataclass(frozen=True)
class Selection:
    """Which lines of orders count. A product is given by its name or its SKU, and None is any."""

    cancelled: Cancelled
    skipped: list[tuple[date, date]]
    categories: list[str] | None
    products: list[str] | None
    without_categories: list[str]
    without_products: list[str]


class Figures(TypedDict):
    """Of the orders placed in a period: one currency, and one group if there are any."""

    currency: str
    key: str  # a SKU, a category, or the ISO date on which a day, week, month, quarter or year begins
    label: str
    revenue: Decimal  # after discounts, without tax and shipping
    tax: Decimal
    refunded: Decimal  # what was paid back
    units: int
    orders: int


class Sales(Protocol):
    def figures(
        self, first: date, last: date, by: Grouping | None, selection: Selection, *, orders: bool
    ) -> list[Figures]:
        """Orders are slow to count, so they may be given as 0 unless they are asked for."""

    def span(self) -> tuple[date, date] | None:
        """The days of the first and the last order."""

    def categories(self) -> list[str]: ...

    def currencies(self) -> list[str]: ...

    def products(self) -> list[tuple[str, str]]:
        """The SKU and name of everything that was ever ordered."""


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
