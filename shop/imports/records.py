"""What every layout is read into."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

ZERO = Decimal(0)


@dataclass(slots=True)
class LineRecord:
    line_id: str  # empty if the file gives none
    sku: str
    name: str
    quantity: int
    unit_price: Decimal
    discount: Decimal = ZERO
    tax: Decimal = ZERO
    refunded: int = 0
    exchanged: int = 0
    unsent: bool = False  # though others of its order have left
    gift_card: bool = False

    @property
    def total(self) -> Decimal:
        return max(self.quantity * self.unit_price - self.discount + self.tax, ZERO)

    @property
    def gone(self) -> int:
        return self.refunded + self.exchanged

    @property
    def returnable(self) -> int:
        return max(self.quantity - self.refunded - self.exchanged, 0)


@dataclass(slots=True)
class OrderRecord:
    """A text is None if the file has no column for it, and then an import leaves it as it is."""

    key: str
    number: str
    email: str
    name: str | None
    status: str
    placed_on: date
    delivered_on: date | None
    currency: str
    shipping: Decimal
    address: str | None
    tracking: str | None
    lines: list[LineRecord] = field(default_factory=list)
    reports_delivery: bool = True  # if not, "shipped" may mean delivered as well
    # What the shop has received and not given back, and whether it gave back all, if the file says so.
    fully_refunded: bool = False
    net_paid: Decimal | None = None
    paid_by_gift_card: bool = False
    absent: frozenset[str] = (
        frozenset()
    )  # fields, of the order or its lines, for which the file has no column


@dataclass(slots=True)
class ProductRecord:
    """A field is None if the file has no column for it, and then an import leaves it as it is."""

    sku: str
    name: str | None
    family: str | None
    category: str | None
    price: Decimal | None
    currency: str | None
    stock: int | None
    attributes: dict[str, str]  # an empty one is removed
    url: str | None = None
    image: str | None = None
    listed: bool | None = None
    shown_in_its_shop: tuple[str, ...] = ()  # attributes that are no secret, whatever their names
