from decimal import Decimal

import pytest

from tests.agent.flows.outfitter import ANN, an_outfitter, taken_from_stock
from tests.agent.talk import Customer, Operator


@pytest.fixture
def shop():
    return an_outfitter(status="pending")


@pytest.fixture
def customer(shop):
    return Customer(shop, signed_email=ANN)


def change(order):
    return f"Change an item in order {order}"


def contents(shop, order):
    return [(line["sku"], line["quantity"]) for line in shop.orders[order]["lines"] if line["sku"]]


@pytest.mark.parametrize(
    ("asking", "yes"),
    [
        ("Order 3001 hasn't shipped yet, can you change the size from M to L?", "yes"),
        ("订单3001还没发货，帮我把T恤改成L码", "好的"),
    ],
)
def test_it_confirms_and_changes_once(customer, shop, asking, yes):
    assert "T-shirt (blue, L)" in customer.says(asking)
    assert contents(shop, "3001") == [("TS-BM", 1)]

    customer.says(yes)
    customer.again()

    assert contents(shop, "3001") == [("TS-BL", 1)]
    assert (taken_from_stock(shop), shop.refunds) == ({"TS-BL": 1}, [])


def test_a_dearer_variant_leaves_a_sum_to_pay(customer, shop):
    assert "pay $4.00 more" in customer.says(change(3001), "red")
    assert "$4.00 more to pay" in customer.says("yes")
    assert shop.refunds == []


def test_a_cheaper_variant_pays_the_difference_back(customer, shop):
    assert "退还差价" in customer.says("修改订单 3001 的商品", "绿色的")
    customer.says("确认")

    assert shop.refunds == [("3001", Decimal("5.00"))]


def test_several_items_are_asked_about_in_turn_and_can_be_corrected(customer, shop):
    assert "instead of T-shirt" in customer.says(change(3002), "the shirt and the mug")
    assert "instead of Mug" in customer.says("large")
    customer.says("green", "actually make the mug red", "yes")

    assert taken_from_stock(shop) == {"TS-BL": 1, "MUG-red": 1}


def test_some_units_of_a_line(customer, shop):
    customer.says(change(3003), "two of them", "red", "yes")

    assert contents(shop, "3003") == [("TS-BM", 1), ("TS-RM", 2)]


def test_an_item_with_no_other_variant_is_left_out(customer, shop):
    assert "no other variant of Poster" in customer.says(change(3002), "the poster and the mug")
    customer.says("red", "yes")

    assert taken_from_stock(shop) == {"MUG-red": 1}


def test_a_variant_that_sells_out_before_the_yes(customer, shop):
    customer.says(change(3001), "red")
    shop.catalogue["TS-RM"]["stock"] = 0

    assert "just sold out" in customer.says("yes")
    assert contents(shop, "3001") == [("TS-BM", 1)]


def test_a_price_that_rises_before_the_yes_is_not_charged(customer, shop):
    customer.says(change(3001), "red")
    shop.catalogue["TS-RM"]["price"] = Decimal(99)

    assert "amount has changed" in customer.says("yes")
    assert contents(shop, "3001") == [("TS-BM", 1)]


@pytest.mark.parametrize(("meanwhile", "sku"), [("pending", "TS-RM"), ("shipped", "TS-BM")])
def test_a_stale_order_waits_for_an_operator_and_may_ship_meanwhile(customer, shop, meanwhile, sku):
    shop.orders["3001"]["stale"] = True
    customer.says(change(3001), "red", "yes")
    assert contents(shop, "3001") == [("TS-BM", 1)]

    shop.orders["3001"]["status"] = meanwhile
    Operator(customer).approves()

    assert contents(shop, "3001") == [(sku, 1)]


def test_a_rejected_change_is_not_made(customer, shop):
    shop.orders["3001"]["stale"] = True
    customer.says(change(3001), "red", "yes")
    Operator(customer).rejects()

    assert (customer.case.status, taken_from_stock(shop)) == ("rejected", {})


def test_a_delivered_order_goes_on_as_an_exchange(customer, shop):
    shop.orders["3001"]["status"] = "delivered"
    customer.says(change(3001))

    assert customer.statuses == [("change_order", "declined"), ("exchange", "asking")]


def test_the_line_of_a_difference_that_was_paid_back_reads_in_chinese(customer):
    customer.says(change("3001"), "green", "yes", "订单 3001 到哪了")

    assert [line["name"] for line in customer.last["card"]["lines"]][-1] == "差价"


@pytest.mark.parametrize(
    ("wish", "step"), [("blue L", "confirm"), ("蓝色L码", "confirm"), ("red L", "choose_variant")]
)
def test_a_colour_that_every_variant_has_may_be_named_too(customer, shop, wish, step):
    for sku in ("TS-RM", "TS-GM", "TS-YM"):
        del shop.catalogue[sku]
    shop.orders["3001"]["lines"][0]["options"] = {"size": "M"}

    customer.says(change("3001"), wish)

    assert customer.case.current_step == step
