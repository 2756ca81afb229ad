"""The demo shop in memory, for the terminal and the reference server."""

from datetime import date
from decimal import Decimal

from shop.backends.in_memory import InMemoryShop
from shop.demo.orders import SAMPLES, demo_order
from shop.demo.products import demo_products


def sample_shop() -> InMemoryShop:
    """The demo catalogue, and orders D1001 to D1007 of demo@example.com."""
    orders = [
        demo_order(sample, f"D{number}", "demo@example.com", "USD", Decimal(50), date.today())
        for number, sample in enumerate(SAMPLES, 1001)
    ]
    return InMemoryShop(orders, demo_products("USD"))
