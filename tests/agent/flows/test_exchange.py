from decimal import Decimal

import pytest

from agent.ports import Policy
from shop.backends.in_memory import InMemoryShop
from tests.agent.flows.outfitter import ANN, an_outfitter, taken_from_stock
from tests.agent.talk import Customer, Operator
from tests.shop.records import a_line, a_product, an_order, days_ago

CHEAPER_COAT = "Exchange the coat in order 3002 for a cotton one"


@pytest.fixture
def shop():
    return an_outfitter()


@pytest.fixture
def customer(shop):
    return Customer(shop, signed_email=ANN)


@pytest.mark.parametrize(
    ("asking", "yes"),
    [
        (f"exchange the blue t-shirt in order 3002 for a red one, {ANN}", "yes"),
        (f"订单3002收到了，我要换货，蓝色T恤换红色的，邮箱{ANN}", "确认"),
    ],
)
def test_all_in_one_message_it_only_confirms_and_exchanges_once(shop, asking, yes):
    customer = Customer(shop)
    assert "4.00" in customer.says(asking)
    assert taken_from_stock(shop) == {}

    customer.says(yes)
    customer.again()

    assert taken_from_stock(shop) == {"TS-RM": 1}
    assert shop.orders["3002"]["lines"][0]["exchanged"] == 1


@pytest.mark.parametrize(
    "messages",
    [
        ["Exchange the shirt for a red one and the mug for a green one, order 3002"],
        ["Exchange an item from order 3002", "the shirt for a red one, and the mug for a green one"],
        ["我要换货", "3002", "T恤换成红色的，杯子换成绿色的"],
        ["订单 3002 申请换货", "T恤换红色，杯子换绿色"],
    ],
)
def test_each_item_gets_the_variant_that_was_named_with_it(customer, shop, messages):
    customer.says(*messages, "yes")

    assert taken_from_stock(shop) == {"TS-RM": 1, "MUG-green": 1}


@pytest.mark.parametrize(
    "asking",
    [
        "I need an exchange for the blue t-shirt in order 3001",
        "Exchange the blue t-shirt in order 3001, it's too small",
        "Exchange the t-shirt in order 3001 for a purple one in L",
        "Exchange the t-shirt in order 3001 for another colour",
    ],
)
def test_it_asks_rather_than_guess_the_variant(customer, asking):
    customer.says(asking)

    assert customer.case.asking == "variant"


def test_a_variant_by_a_property_that_it_has_or_lacks(customer, shop):
    customer.says("Exchange the coat in order 3002 for a waterproof one", "yes")

    assert taken_from_stock(shop) == {"COAT-WP": 1}


@pytest.mark.parametrize(
    ("answer", "sku"),
    [("bigger", "TS-BL"), ("大一号", "TS-BL"), ("the same one", "TS-BM"), ("一样的", "TS-BM")],
)
def test_the_next_size_or_a_new_one_of_the_same(customer, shop, answer, sku):
    customer.says("Exchange an item from order 3001", answer, "yes")

    assert taken_from_stock(shop) == {sku: 1}


def test_going_back_asks_for_a_variant_that_was_given_at_the_start(customer):
    customer.says("Exchange the t-shirt in order 3001 for a red one", "wrong colour")

    assert customer.case.asking == "variant"


def test_a_sold_out_variant_is_named_and_not_offered(customer, shop):
    assert "(yellow, M) is out of stock" in customer.says("Exchange the shirt in order 3001 for a yellow one")
    assert not any("yellow" in option["label"] for option in customer.last["picker"]["options"])

    customer.says("ok, green then", "yes")
    assert taken_from_stock(shop) == {"TS-GM": 1}


def test_money_back_above_the_refund_limit_needs_an_operator(customer, shop):
    assert "get $80.00 back" in customer.says(CHEAPER_COAT)
    customer.says("yes")
    assert (customer.case.status, shop.refunds) == ("awaiting_approval", [])

    Operator(customer).approves()
    customer.again()
    assert shop.refunds == [("3002", Decimal("80.00"))]


def test_money_back_from_exchanges_counts_towards_the_limit_of_refunds(shop):
    customer = Customer(shop, signed_email=ANN, policy=Policy(refund_auto_limit=Decimal(90)))
    customer.says(CHEAPER_COAT, "yes")
    customer.requests_refund("3001")

    assert customer.statuses == [("exchange", "done"), ("refund", "awaiting_approval")]


def test_a_rejected_exchange_frees_the_item(customer, shop):
    customer.says(CHEAPER_COAT, "yes")
    Operator(customer).rejects()
    assert taken_from_stock(shop) == {}

    customer.says(CHEAPER_COAT)
    assert customer.case.asking == "confirm"


@pytest.mark.parametrize(("stock", "status"), [(10, "done"), (0, "declined")])
def test_a_shop_can_want_the_goods_back_first_and_may_sell_out_meanwhile(shop, stock, status):
    customer = Customer(shop, signed_email=ANN, policy=Policy(return_instructions="Post it to 1 Depot Road."))
    assert "1 Depot Road" in customer.says("Exchange the shirt in order 3001 for a green one", "yes")
    assert (customer.case.status, shop.refunds) == ("waiting", [])

    shop.catalogue["TS-GM"]["stock"] = stock
    Operator(customer).signals("parcel_received")

    assert customer.case.status == status
    assert shop.refunds == ([("3001", Decimal("5.00"))] if stock else [])


def test_an_exchanged_item_cannot_also_be_refunded(customer):
    customer.says("Exchange the shirt in order 3001 for a red one", "yes")

    assert "already been refunded or exchanged" in customer.says("I want a refund for order 3001")


def test_the_return_window_applies(customer, shop):
    shop.orders["3001"]["delivered_on"] = days_ago(40)

    assert "退换期限" in customer.says("订单3001我要换货")


@pytest.mark.parametrize("asking", ["Exchange an item from order 3001", "订单 3001 申请换货"])
def test_an_unshipped_order_goes_on_as_a_change(customer, shop, asking):
    shop.orders["3001"]["status"] = "pending"
    customer.says(asking)

    assert customer.statuses == [("exchange", "declined"), ("change_order", "asking")]


KEYBOARDS = [
    a_product(
        f"88{n:08}", "Keyboard", "90", attributes={"colour": colour, "backlight": light, "memory": memory}
    )
    for n, (colour, light, memory) in enumerate(
        [
            ("black", "RGB", "32GB"),
            ("white", "RGB", "32GB"),
            ("black", "white", "32GB"),
            ("black", "none", "32GB"),
            ("white", "none", "64GB"),
        ]
    )
]


@pytest.mark.parametrize(
    ("wish", "place"),
    [
        ("a white one with RGB backlight", 1),
        ("one with white backlight", 2),
        ("one with no backlight", 3),
        ("a white one with 64 gb", 4),
        ("a white one with 128GB memory", None),
    ],
)
@pytest.mark.parametrize("when_asked", [False, True])
def test_every_stated_attribute_counts_and_the_others_stay(wish, place, when_asked):
    order = an_order("3004", lines=[a_line("Keyboard", "90", sku=KEYBOARDS[0]["sku"])])
    customer = Customer(InMemoryShop([order], KEYBOARDS), signed_email=order["email"])
    asking = "Exchange the keyboard in order 3004"

    customer.says(*([asking, wish] if when_asked else [f"{asking} for {wish}"]))

    swaps = customer.cases[0].waits_for.get("terms", {}).get("swaps", [])
    assert [swap["sku"] for swap in swaps] == ([] if place is None else [KEYBOARDS[place]["sku"]])
