"""The shop for the tests of cancelling, changing and exchanging."""

from shop.backends.in_memory import InMemoryShop
from tests.agent.cast import SHIRTS
from tests.shop.records import a_line, a_product, an_order

ANN = "ann@example.com"
MUGS = [
    a_product(f"MUG-{colour}", "Mug", "12.00", attributes={"colour": colour})
    for colour in ("white", "red", "green")
]
COATS = [
    a_product("COAT-W", "Coat", "200.00", attributes={"material": "wool", "waterproof": "no"}),
    a_product("COAT-WP", "Coat", "230.00", attributes={"material": "wool", "waterproof": "yes"}),
    a_product("COAT-C", "Coat", "120.00", attributes={"material": "cotton", "waterproof": "no"}),
]


def an_outfitter(**fields):
    """Order 3001 holds a blue T-shirt in M; 3002 that, a white mug, a wool coat and a poster; 3003 three."""
    shirt = a_line("T-shirt", "20.00", sku="TS-BM")
    others = [
        a_line("Mug", "12.00", sku="MUG-white"),
        a_line("Coat", "200.00", sku="COAT-W"),
        a_line("Poster", "8.00"),
    ]
    orders = [
        an_order("3001", lines=[shirt], shipping="5.00", **fields),
        an_order("3002", lines=[shirt, *others], **fields),
        an_order("3003", lines=[shirt | {"quantity": 3}], **fields),
    ]
    return InMemoryShop(orders, [*SHIRTS, *MUGS, *COATS])


def taken_from_stock(shop):
    before = {product["sku"]: product["stock"] for product in [*SHIRTS, *MUGS, *COATS]}
    taken = {sku: before[sku] - product["stock"] for sku, product in shop.catalogue.items()}
    return {sku: units for sku, units in taken.items() if units > 0}
