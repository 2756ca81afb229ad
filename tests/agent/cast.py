"""The shop that the dialogue tests talk about."""

from shop.backends.in_memory import InMemoryShop
from tests.shop.records import a_line, a_product, an_order

SHIRTS = [
    a_product("TS-BM", "T-shirt", "20.00", attributes={"colour": "blue", "size": "M"}),
    a_product("TS-BL", "T-shirt", "20.00", attributes={"colour": "blue", "size": "L"}),
    a_product("TS-RM", "T-shirt", "24.00", attributes={"colour": "red", "size": "M"}),
    a_product("TS-GM", "T-shirt", "15.00", attributes={"colour": "green", "size": "M"}),
    a_product("TS-YM", "T-shirt", "20.00", attributes={"colour": "yellow", "size": "M"}, stock=0),
]


def a_shop():
    shirt = a_line("T-shirt", "20.00", sku="TS-BM")
    return InMemoryShop(
        [
            an_order("1042"),
            an_order("1043", status="shipped", tracking="ZX99"),
            an_order("1044", lines=[a_line("Mug", "12.00", quantity=3), a_line("Desk lamp", "45.00")]),
            an_order("1045", status="pending", lines=[shirt, a_line("Mug", "12.00")], shipping="5.00"),
            an_order("1046", lines=[shirt]),
            an_order("1047", lines=[a_line("马克杯", "30.00"), a_line("台灯", "80.00")], currency="CNY"),
            an_order("2001", email="bob@example.com", lines=[a_line("Telescope", "40.00")]),
        ],
        SHIRTS,
    )
