"""What was paid, as plain files and marketplaces say it."""

import pytest

from agent.ports.shop import line_total, order_total, returnable
from tests.shop.imports.files import as_csv, as_workbook, exported, order_row

HEADER, ROW = as_csv(order_row(quantity="1", unit_price="60.00", discount="25")).splitlines()


def worth(shop, number="1042"):
    """What can still come back for each line."""
    return [line_total(line) if returnable(line) else 0 for line in shop.order(number)["lines"]]


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}\n,,,,,,,,pcs,USD,,%\n{ROW}",
        f"{HEADER}\n,,,,,,,,,,,[percent]\n{ROW}",
        f"{HEADER} (%)\n{ROW}",
        f"{HEADER}_pct\n{ROW}",
        f"{HEADER}\n{ROW} %",
        as_workbook({"L2": "0%"}, Orders=[order_row(quantity=1, unit_price=60, discount=0.25)]),
    ],
    ids=range(6),
)
def test_a_discount_in_percent_is_a_share_of_the_price(owner, shop, content):
    owner.imports("orders", content)

    assert worth(shop) == [45]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{HEADER}\n,,,,,,,,,cents,,\n{ROW}", "must hold amounts of money"),
        (f"{HEADER}\n,,,,,,,,dozen,,,\n{ROW}", "must count single pieces"),
        (f"{HEADER}\n,,,,,,,,,€,,\n{ROW}", "is not in the row's currency"),
        (f"{HEADER},tax\n,,,,,,,,,,,,%\n{ROW},20", "must hold amounts of money"),
        (f"{HEADER} %\n{ROW.removesuffix('25')}0.25", "a percentage or a fraction"),
        (
            as_csv(order_row(order_id="305-1234567-1234567")).replace("unit_price", "Item Price"),
            "row's total",
        ),
    ],
    ids=range(6),
)
def test_a_unit_that_would_change_a_figure_is_asked_about(owner, content, cause):
    assert cause in owner.is_refused("orders", content)


def test_a_rows_total_serves_in_place_of_a_price_to_the_cent(owner, shop):
    owner.imports("orders", as_csv(order_row(quantity="3")).replace("unit_price", "Line total"))

    assert worth(shop) == [10]


def test_a_word_for_nothing_in_place_of_an_amount_is_pointed_out(owner):
    assert '"discount" that say "nan"' in owner.imports_orders(order_row(discount="NaN"))


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ({"status": "Refunded", "delivered_on": "2026-03-05"}, "delivered"),
        ({"status": "wc-refunded"}, "cancelled"),
        ({"status": "returned"}, "delivered"),
        ({"status": "已退款"}, "cancelled"),
        ({"status": "failed"}, "cancelled"),
        ({"status": "on-hold"}, "pending"),
        ({"status": "Pending payment"}, "pending"),
        ({"status": "partially_refunded", "delivered_on": "2026-03-05"}, "delivered"),
        ({"payment_status": "refunded"}, "delivered"),
        ({"refund_amount": "20.00"}, "delivered"),
    ],
)
@pytest.mark.parametrize("imported_before", [False, True])
def test_money_that_went_back_or_never_came_cannot_be_refunded(owner, shop, cells, status, imported_before):
    if imported_before:
        owner.imports_orders(order_row())
    owner.imports_orders(order_row(**cells))

    assert shop.order("1042")["status"] == status
    assert status == "cancelled" or worth(shop) == [0]


def test_one_returned_line_leaves_the_others_refundable(owner, shop):
    owner.imports_orders(order_row(status="returned"), order_row(sku="POT"))

    assert (shop.order("1042")["status"], worth(shop)) == ("delivered", [0, 20])


def test_an_orders_absent_columns_keep_what_is_stored(owner):
    owner.imports_orders(
        order_row(currency="EUR", discount="5", tax="1", shipping="3", delivered_on="2026-03-05")
    )
    short = {
        name: cell for name, cell in order_row().items() if name not in ("currency", "delivered_on", "sku")
    }

    assert "1 unchanged" in owner.imports_orders(short)


def amazon_row(**cells):
    row = {"order-id": "305-1", "purchase-date": "2026-03-02T09:00:00+00:00", "buyer-email": "a@example.com"}
    row |= {
        "order-status": "Shipped",
        "item-status": "Shipped",
        "product-name": "Tea",
        "quantity-purchased": 4,
    }
    row |= {"currency": "USD", "item-price": "30.00", "item-tax": "2.40", "shipping-price": "1.50"}
    return row | {name.replace("_", "-"): value for name, value in cells.items()}


@pytest.mark.parametrize(("currency", "lines"), [("USD", ["32.40", "27.40"]), ("EUR", ["30.00", "25.00"])])
def test_amazons_sums_are_for_the_whole_row_and_include_vat(owner, shop, currency, lines):
    rows = [
        amazon_row(currency=currency),
        amazon_row(currency=currency, product_name="Rice", item_promotion_discount="-5.00"),
        amazon_row(currency="", item_status="Cancelled", quantity_purchased=0, item_price=""),
    ]
    owner.imports("orders", as_csv(*rows, separator="\t"), "--delivery-days", "3")

    assert [f"{amount:.2f}" for amount in worth(shop, "305-1")] == lines
    assert exported("orders", "unit_price", "shipping", "delivered_on")[0] == ("7.50", "3.00", "2026-03-05")


def test_a_report_with_no_status_or_email_does_not_take_them_away(owner):
    owner.imports("orders", as_csv(amazon_row()))
    short = {
        name: cell for name, cell in amazon_row().items() if "status" not in name and "email" not in name
    }

    assert "1 unchanged" in owner.imports("orders", as_csv(short))


def test_etsys_sums_are_for_the_whole_order(owner, shop):
    content = (
        "Sale Date,Item Name,Buyer,Quantity,Price,Discount Amount,Order Shipping,Item Total,"
        "Date Shipped,Order ID\n"
        "03/15/26,Vase,Ann,2,15.00,4.00,5.00,30.00,03/16/26,77\n"
        "03/15/26,Card,Ann,1,10.00,0.00,0.00,10.00,03/16/26,77\n"
    )

    assert "Orders with no email" in owner.imports("orders", content)
    assert (worth(shop, "77"), order_total(shop.order("77"))) == ([27, 9], 41)


def test_ebays_report_has_a_row_for_an_order_of_several_items_and_a_footer(owner, shop):
    content = (
        ",,,\n"
        "Order Number,Buyer Email,Item Title,Quantity,Sold For,Shipping And Handling,Total Price,Sale Date\n"
        ",,,,,,,\n"
        "12-345,a@example.com,,3,$26.00,$4.00,$30.00,Mar-05-26\n"
        "12-345,,Lens cap,2,$8.00,$2.00,,Mar-05-26\n"
        "12-345,,Strap,1,$10.00,$2.00,,Mar-05-26\n"
        "\n1,record(s) downloaded,\nSeller ID : shop\n"
    )
    owner.imports("orders", content)

    assert worth(shop, "12-345") == [16, 10]
    assert exported("orders", "status", "placed_on", "shipping")[0] == ("pending", "2026-03-05", "4.00")
