from decimal import Decimal

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.ports.shop import line_total, order_total, paid_for, returnable
from shop.imports.amounts import shares
from tests.shop.imports.files import as_csv, exported, sample


def export(**facts):
    """An order for a shirt at 60 and a bag at 40. A fact's name has _ for each space."""
    item = {"Name": "#1001", "Email": "ana@example.com", "Created at": "2026-01-13 10:00:00 -0500"}
    item |= {"Lineitem quantity": 1, "Lineitem name": "Shirt", "Lineitem price": "60.00"}
    first = {
        "Financial Status": "paid",
        "Fulfillment Status": "fulfilled",
        "Currency": "USD",
        "Total": "100.00",
    }
    first |= {name.replace("_", " "): value for name, value in facts.items()}
    return as_csv(item | first, item | {"Lineitem name": "Bag", "Lineitem price": "40.00"})


def left_to_refund(shop):
    order = shop.order("1001")
    return [paid_for(line, returnable(line), "USD") for line in order["lines"]]


def test_an_export_is_read_with_its_continuation_rows(owner):
    owner.imports("orders", sample("shopify_orders.csv"))

    assert exported("orders", "order_id", "status", "sku", "quantity", "discount", "tax", "shipping") == [
        ("#1001", "shipped", "TEE-BL-M", 2, "6.00", "4.32", "5.00"),
        ("#1001", "shipped", "", 1, "4.00", "2.88", "5.00"),
        ("#1002", "pending", "0042", 1, "0.00", "0.00", "0.00"),
        ("#1003", "cancelled", "", 1, "0.00", "0.00", "5.00"),
    ]
    assert exported("orders", "name", "placed_on", "address")[1] == (
        "Ana Silva",
        "2026-01-13",
        "4 Elm Street, Apt 2, Boston, MA, 02110, US",
    )


SUMS = {
    "tax on top": ({"Subtotal": 100, "Taxes": 20, "Total": 120}, [72, 48], 0),
    "tax included": ({"Subtotal": 100, "Shipping": 5, "Taxes": "17.50", "Total": 105}, [60, 40], 5),
    "included tax equals shipping": ({"Subtotal": 100, "Shipping": 5, "Taxes": 5, "Total": 105}, [60, 40], 5),
    "one item untaxed": ({"Taxes": 4, "Total": 104, "Lineitem_taxable": "false"}, [60, 44], 0),
    "free shipping": ({"Subtotal": 100, "Shipping": 5, "Discount_Amount": 5, "Total": 100}, [60, 40], 0),
    "free shipping, no subtotal": ({"Shipping": 5, "Discount_Amount": 5, "Total": 100}, [57, 38], 5),
    "item discount": (
        {"Subtotal": 90, "Discount_Amount": 10, "Lineitem_discount": 10, "Total": 90},
        [50, 40],
        0,
    ),
    "subtotal before discount": ({"Subtotal": 100, "Discount_Amount": 10, "Total": 90}, [54, 36], 0),
    "duties": ({"Subtotal": 100, "Total": 112}, [60, 40], 0),
    "partly refunded": ({"Financial_Status": "partially_refunded", "Refunded_Amount": 25}, [45, 30], 0),
    "partly paid": ({"Financial_Status": "partially_paid", "Outstanding_Balance": 50}, [30, 20], 0),
    "not paid": ({"Financial_Status": "pending", "Shipping": 5, "Total": 105}, [0, 0], 0),
}


@pytest.mark.parametrize("case", SUMS)
def test_each_line_is_worth_what_was_paid_for_it(owner, shop, case):
    facts, lines, shipping = SUMS[case]
    owner.imports("orders", export(**facts))

    order = shop.order("1001")
    assert (list(map(line_total, order["lines"])), order["shipping"]) == (lines, shipping)
    assert order_total(order) <= Decimal(facts.get("Total", 100))


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.lists(st.integers(0, 10**5), min_size=1).filter(any))
def test_shares_add_up_and_none_is_off_by_more_than_a_coin(cents, weights):
    amount = Decimal(cents) / 100
    parts = shares(amount, [Decimal(weight) for weight in weights], "USD")

    assert sum(parts) == amount
    for part, weight in zip(parts, weights, strict=True):
        assert part >= 0 and abs(part - amount * weight / sum(weights)) <= Decimal("0.01")


@pytest.mark.parametrize(
    ("facts", "status", "delivered_on"),
    [
        ({"Fulfilled_at": "2026-01-15 09:00:00 -0500"}, "delivered", "2026-01-18"),
        ({"Fulfilled_at": timezone.localdate().isoformat()}, "shipped", None),
        ({"Fulfillment_Status": "partial"}, "shipped", None),
        ({"Fulfillment_Status": "unfulfilled"}, "pending", None),
        ({"Fulfillment_Status": "unfulfilled", "Financial_Status": "refunded"}, "cancelled", None),
        ({"Fulfillment_Status": "unfulfilled", "Financial_Status": "voided"}, "cancelled", None),
    ],
)
def test_the_status_follows_payment_fulfilment_and_delivery_days(owner, facts, status, delivered_on):
    owner.imports("orders", export(**facts), "--delivery-days", "3")

    assert exported("orders", "status", "delivered_on")[0] == (status, delivered_on)


def test_an_export_does_not_take_back_a_delivery_that_it_cannot_know_of(owner):
    owner.imports("orders", export(), "--delivery-days", "3")
    owner.imports("orders", export())

    assert exported("orders", "status", "delivered_on")[0] == ("delivered", "2026-01-16")


@pytest.mark.parametrize("imported_before", [False, True])
def test_an_order_that_shopify_refunded_cannot_be_refunded_here(owner, shop, imported_before):
    if imported_before:
        owner.imports("orders", export())
    owner.imports("orders", export(Financial_Status="refunded", Refunded_Amount=100))

    assert left_to_refund(shop) == [0, 0]


@pytest.mark.parametrize(("refunded_there", "left"), [(0, 40), (60, 40), (70, 30)])
def test_our_own_refund_counts_once_when_it_comes_back_in_an_export(owner, shop, refunded_there, left):
    owner.imports("orders", export(), "--delivery-days", "3")
    shop.refund("r", "1001", [{"id": shop.order("1001")["lines"][0]["id"], "quantity": 1}], Decimal(60), "")

    for _again in range(2):
        owner.imports("orders", export(Refunded_Amount=refunded_there), "--delivery-days", "3")
        assert left_to_refund(shop) == [0, left]


def with_lines(*lines, **facts):
    """Each line is a name, a price, its fulfilment, and whether it is goods that are taxed and sent."""
    order = {"Name": "#1001", "Email": "ana@example.com", "Created at": "2026-01-13"}
    columns = ["Lineitem name", "Lineitem price", "Lineitem fulfillment status", "Lineitem requires shipping"]
    rows = [
        order | dict(zip(columns, line, strict=True)) | {"Lineitem quantity": 1, "Lineitem taxable": line[3]}
        for line in lines
    ]
    rows[0] |= {"Financial Status": "paid", "Fulfillment Status": "fulfilled"}
    rows[0] |= {name.replace("_", " "): value for name, value in facts.items()}
    return as_csv(*rows)


SHIRT, WAITING_BAG = ("Shirt", 60, "fulfilled", "true"), ("Bag", 40, "pending", "true")
TIP = ("Trinkgeld", 5, "fulfilled", "false")
NO_ITEMS = {
    "a tip": (TIP, {"Subtotal": 60, "Total": 65}, 60),
    "a tip in the subtotal": (TIP, {"Subtotal": 59, "Discount_Amount": 6, "Total": 59}, 54),
    "a tip, with tax included": (TIP, {"Subtotal": 60, "Taxes": 10, "Total": 65}, 60),
    "a tip, with tax on top": (TIP, {"Subtotal": 54, "Discount_Amount": 6, "Taxes": 4, "Total": 63}, 58),
    "a line edited out": (WAITING_BAG, {"Subtotal": 60, "Total": 60}, 60),
    "a line refunded unsent": (WAITING_BAG, {"Subtotal": 100, "Total": 100, "Refunded_Amount": 40}, 60),
}


@pytest.mark.parametrize("case", NO_ITEMS)
def test_a_row_that_is_no_item_takes_no_share_of_what_was_paid(owner, shop, case):
    other, facts, shirt = NO_ITEMS[case]
    owner.imports("orders", with_lines(other, SHIRT, **facts))

    assert left_to_refund(shop) == [shirt]


def test_cancelling_an_order_pays_its_tip_back(owner, shop):
    owner.imports(
        "orders", with_lines(WAITING_BAG, TIP, Fulfillment_Status="unfulfilled", Subtotal=40, Total=45)
    )

    assert order_total(shop.order("1001")) == 45


def test_of_a_partly_sent_order_what_arrived_can_be_returned_and_the_rest_has_not_left(owner, shop):
    content = with_lines(SHIRT, WAITING_BAG, Fulfillment_Status="partial", Subtotal=100, Total=100)
    owner.imports("orders", content, "--delivery-days", "3")

    order = shop.order("1001")
    assert (order["status"], [bool(line.get("unsent")) for line in order["lines"]]) == (
        "delivered",
        [False, True],
    )


@pytest.mark.parametrize(
    ("line", "payment", "marked"),
    [
        (("E-Gift Card - $25", 25, "fulfilled", "false"), "Shopify Payments", True),
        (("Gift card holder", 25, "fulfilled", "true"), "Shopify Payments", False),
        (SHIRT, "gift_card + Shopify Payments", True),
    ],
)
def test_an_order_that_bought_or_spent_a_gift_card_is_marked(owner, shop, line, payment, marked):
    owner.imports("orders", with_lines(line, Payment_Method=payment))

    assert bool(shop.order("1001").get("gift_card")) == marked
