"""The whole catalogue, page by page. A shop may offer this besides `Shop.products`."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Protocol, runtime_checkable

from agent.ports.shop import Product


@runtime_checkable
class Catalogue(Protocol):
    def listings(
        self,
        *,
        category: str = "",
        words: Sequence[str] = (),
        max_price: Decimal | None = None,
        cheapest_first: bool = False,
        offset: int = 0,
    ) -> list[Product] | None:
        """Like `Shop.products`, with sold-out ones too: up to 200 from `offset`. None if it cannot."""
