from decimal import Decimal

import pytest

from tests.agent.flows.outfitter import ANN, an_outfitter
from tests.agent.talk import Customer, Operator

CANCEL = f"Cancel order 3001, my email is {ANN}"


@pytest.fixture
def shop():
    return an_outfitter(status="pending")


@pytest.fixture
def customer(shop):
    return Customer(shop)


@pytest.mark.parametrize(
    ("asking", "yes", "done"),
    [(CANCEL, "yes", "is cancelled"), (f"帮我取消订单3001，邮箱{ANN}", "确认", "已取消")],
)
def test_it_confirms_the_amount_and_cancels_once(customer, shop, asking, yes, done):
    assert "25.00" in customer.says(asking)
    assert shop.orders["3001"]["status"] == "pending"

    assert done in customer.says(yes)
    customer.again()

    assert shop.orders["3001"]["status"] == "cancelled"
    assert shop.refunds == [("3001", Decimal("25.00"))]


@pytest.mark.parametrize("no", ["no, keep it", "算了"])
def test_no_leaves_the_order_alone(customer, shop, no):
    customer.says(CANCEL, no)

    assert (customer.case.status, shop.orders["3001"]["status"]) == ("cancelled", "pending")


def test_a_signed_in_customer_picks_the_order_by_what_is_in_it(shop):
    Customer(shop, signed_email=ANN).says("I want to cancel my order", "the one with the coat", "yes")

    assert shop.refunds == [("3002", Decimal("240.00"))]


@pytest.mark.parametrize(
    ("status", "why"),
    [("shipped", "already shipped"), ("delivered", "been delivered"), ("cancelled", "already been")],
)
def test_only_an_unshipped_order_can_be_cancelled(customer, shop, status, why):
    shop.orders["3001"]["status"] = status

    assert why in customer.says(CANCEL)
    assert customer.cases[0].status == "declined"


def test_the_order_ships_before_the_customer_confirms(customer, shop):
    customer.says(CANCEL)
    shop.orders["3001"]["status"] = "shipped"

    assert "already shipped" in customer.says("yes")
    assert shop.refunds == []


def test_a_stale_order_needs_an_operator_and_is_asked_for_only_once(customer, shop):
    shop.orders["3001"]["stale"] = True
    customer.says(CANCEL, "yes")
    assert "already a request" in customer.elsewhere().says(CANCEL, "yes")
    assert shop.refunds == []

    assert "is cancelled" in Operator(customer).approves()
    customer.again()
    assert shop.refunds == [("3001", Decimal("25.00"))]


def test_the_order_ships_while_an_operator_decides(customer, shop):
    shop.orders["3001"]["stale"] = True
    customer.says(CANCEL, "yes")
    shop.orders["3001"]["status"] = "shipped"

    assert "Nothing has been changed" in Operator(customer).approves()
    assert shop.refunds == []


def test_after_a_rejection_the_customer_may_ask_again(customer, shop):
    shop.orders["3001"]["stale"] = True
    customer.says(CANCEL, "yes")

    assert "It is being packed" in Operator(customer).rejects("It is being packed")
    customer.says(CANCEL, "yes")
    assert [status for _, status in customer.statuses] == ["rejected", "awaiting_approval"]


def test_after_a_cheaper_change_only_the_rest_is_paid_back(customer, shop):
    customer.says(f"Order 3001 hasn't shipped, change the t-shirt to green. {ANN}", "yes")
    customer.says("now cancel order 3001", "yes")

    assert shop.refunds == [("3001", Decimal("5.00")), ("3001", Decimal("20.00"))]
