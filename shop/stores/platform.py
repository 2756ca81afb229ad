"""What a platform must be able to do, and the records that pass between it and `StoreShop`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple, Protocol

from agent.ports.shop import Address, Order, Refund, Units
from shop.imports.records import ProductRecord

Json = dict[str, Any]
Kind = Literal["refund", "cancel", "remove", "change", "exchange", "replace", "address"]
ZERO = Decimal(0)


class CannotDo(Exception):
    """The platform has done none of it, and will not. The message tells staff why."""


class Swapped(NamedTuple):
    line: str
    quantity: int
    variant: str
    product: str


@dataclass
class Plan:
    """An effect, with all that is needed to finish it after the order has begun to change."""

    key: str
    kind: Kind
    units: list[Units] = field(default_factory=list)
    refund: Decimal = ZERO
    due: Decimal = ZERO
    swaps: list[Swapped] = field(default_factory=list)
    details: str = ""  # for staff
    lines_before: dict[str, int] = field(default_factory=dict)  # the units that each had left
    refunds_before: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        """Written into the platform's own record, which outlasts any idempotency key."""
        return f"[Stillhere {self.key}]"


class Outcome(NamedTuple):
    refund: Refund | None = None
    task: Literal["", "pay", "process"] = ""  # that is left for staff
    why: str = ""


class Variant(NamedTuple):
    id: str
    product: str
    record: ProductRecord  # its SKU may be empty, or another's too


class Platform(Protocol):
    """An order is passed around as the platform's own JSON, which a write brings up to date."""

    name: str

    def find(self, number: str) -> Json | None: ...

    def find_by_email(self, email: str, most: int) -> list[Json]:
        """Newest first."""

    def days_in_view(self) -> int | None: ...

    def as_order(self, raw: Json) -> tuple[Order, dict[str, str]]:
        """With the variant of each line."""

    def has_begun(self, raw: Json, plan: Plan) -> bool: ...

    def carry_out(
        self, raw: Json, plan: Plan, address: Address | None, writing: Callable[[], None]
    ) -> Outcome:
        """Does what the order shows no mark of, and calls `writing` before each write."""

    def outcome(self, raw: Json, plan: Plan) -> Outcome: ...

    def variants(self, product: str = "") -> Iterator[Variant]:
        """Of one product, or of all."""

    def pages(self) -> Iterator[tuple[str, str]]:
        """Titles and HTML."""

    def subscribe(self, url: str) -> str: ...

    def news_in(self, headers: Mapping[str, str], body: bytes) -> list[str] | None:
        """The chores that a webhook calls for. None if it is not the store's."""

    def check(self) -> str:
        """It only reads."""
