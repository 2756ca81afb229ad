"""What flows may ask of a shop, and how it can say no."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal, NoReturn, Protocol, cast

from agent.ports.shop.records import Order, Product, Refund, Settlement, Swap, Units

Refusal = Literal[
    "unknown_order", "wrong_status", "already_returned", "out_of_stock", "amount_changed", "unsupported"
]


class Refused(Exception):
    """The shop will not do this, and did nothing. Asking again would not help."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason)
        self.reason = reason


class Unsupported(Refused):
    """This shop lacks the operation, so a person must do it."""

    def __init__(self, reason: Refusal = "unsupported") -> None:
        super().__init__(reason)


class Unavailable(Exception):
    """No answer came, so the effect may or may not have happened. Ask again with the same key."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Shop(Protocol):
    """An effect checks its conditions as it acts. Given its key again, it repeats its first answer."""

    def order(self, order_id: str) -> Order | None:
        """Letter case and a leading "#" do not matter."""

    def orders_of(self, email: str) -> list[Order]:
        """The 20 newest, newest first."""

    def variants(self, sku: str) -> list[Product]:
        """Every product in this one's family, itself and sold-out ones included."""

    def categories(self) -> list[str]:
        """Those with something in stock."""

    def products(
        self, *, category: str = "", words: Sequence[str] = (), max_price: Decimal | None = None
    ) -> list[Product]:
        """Up to 200 that are in stock. With `words`, those that match any, most matches first."""

    def refund(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        """For delivered units, and for no more than was paid for them."""

    def cancel(self, key: str, order_id: str, amount: Decimal, reason: str) -> Settlement:
        """A pending order, for which the customer was promised `amount` back."""

    def change_items(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        """Of a pending order. `difference` is what the customer agreed to pay, or below zero to get back."""

    def exchange(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        """Delivered units, with `difference` as for `change_items`."""

    def change_address(self, key: str, order_id: str, address: str) -> None:
        """Of a pending order."""

    def open_credit(self, key: str, email: str, amount: Decimal, currency: str, months: int) -> str:
        """Let this customer pay up to `amount` in instalments. The answer is the shop's reference for it."""

    # A shop may leave out the operations below. Call them through `optional`.

    def listings(
        self,
        *,
        category: str = "",
        words: Sequence[str] = (),
        max_price: Decimal | None = None,
        cheapest_first: bool = False,
        offset: int = 0,
    ) -> list[Product]:
        """Like `products`, with sold-out ones too: up to 200 from `offset`."""
        raise Unsupported

    def remove_items(self, key: str, order_id: str, units: list[Units], amount: Decimal) -> Settlement:
        """Units that have not left, for `amount` back. Removing all of a pending order cancels it."""
        raise Unsupported

    def compensate(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        """Pay back with nothing returned: for sent units that are lost, or with no units a wrong charge."""
        raise Unsupported

    def replace(self, key: str, order_id: str, units: list[Units], reason: str) -> None:
        """Send shipped or delivered units again, at no price. They then count as exchanged."""
        raise Unsupported


def optional(shop: Shop) -> Shop:
    """The same shop, on which an operation that it lacks raises `Unsupported`."""
    return cast(Shop, _Optional(shop))


def days_in_view(shop: Shop) -> int | None:
    """How old an order can be and still be found, if the shop has a method of this name to say so."""
    return cast(int | None, getattr(shop, "days_in_view", lambda: None)())


class _Optional:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop

    def __getattr__(self, name: str) -> Any:
        return getattr(self._shop, name, _unsupported)


def _unsupported(*args: object, **kwargs: object) -> NoReturn:
    raise Unsupported
