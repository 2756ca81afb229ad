"""What is paid is what was confirmed, and no more goes out unreviewed than the owner allows."""

from decimal import Decimal as D

import pytest

from agent.ports import Policy
from shop.backends.in_memory import InMemoryShop
from tests.agent.talk import Customer, Operator
from tests.shop.records import a_line, a_product, an_order

ANN = "ann@example.com"
ALL_REVIEWED = Policy(refund_auto_limit=D(0))


def ann_with(*lines, products=(), policy=None, **fields):
    shop = InMemoryShop([an_order(lines=list(lines), **fields)], products)
    return shop, Customer(shop, signed_email=ANN, policy=policy or Policy())


def asks_for_one(customer, *, confirms=True):
    """In a conversation of its own."""
    there = customer.elsewhere()
    there.says("Refund one mug from order 1042, it arrived broken")
    assert there.case.asking == "confirm"
    if confirms:
        there.says("yes")
    return there


def mugs(total, quantity):
    return a_line("Mug", "10", quantity=quantity, discount=10 * quantity - D(total))


@pytest.mark.parametrize(("total", "quantity"), [("20.00", 3), ("10.02", 4)])
def test_waiting_refunds_of_one_line_add_up_in_whatever_order_they_are_approved(total, quantity):
    shop, ann = ann_with(mugs(total, quantity), policy=ALL_REVIEWED)
    waiting = [asks_for_one(ann) for _ in range(quantity)][::-1]

    for there in waiting:
        Operator(there).approves()

    assert [paid for _, paid in shop.refunds] == [there.case.state["confirm"]["amount"] for there in waiting]
    assert sum(paid for _, paid in shop.refunds) == D(total)


def test_of_refunds_quoted_at_once_the_last_goes_without_the_odd_cent():
    shop, ann = ann_with(mugs("10.02", 4))
    asks_for_one(ann)

    for there in [asks_for_one(ann, confirms=False) for _ in range(3)]:
        said = there.says("yes")

    assert [str(paid) for _, paid in shop.refunds] == ["2.50", "2.51", "2.51", "2.50"]
    assert "$2.50" in said


def test_the_quote_is_no_more_than_is_left_of_the_order():
    shop, ann = ann_with(a_line("Mug", "30"))
    shop.compensate("earlier", "1042", [], D(12), "")

    asks_for_one(ann)

    assert shop.refunds[-1] == ("1042", 18)


@pytest.mark.parametrize(
    ("currency", "limits", "status"),
    [
        ("KWD", {}, "awaiting_approval"),
        ("KWD", {"JPY": D(7000)}, "awaiting_approval"),
        ("KWD", {"KWD": D("39.999")}, "awaiting_approval"),
        ("KWD", {"KWD": D(40)}, "done"),
        ("USD", {"USD": D(1)}, "done"),
    ],
)
def test_each_currency_has_its_own_limit_or_needs_an_operator(currency, limits, status):
    _, ann = ann_with(a_line("Mug", "40"), currency=currency, policy=Policy(foreign_auto_limits=limits))

    assert asks_for_one(ann).case.status == status


def test_money_for_an_order_with_a_gift_card_needs_an_operator():
    _, delivered = ann_with(a_line("Mug", "5"), gift_card=True)
    _, pending = ann_with(a_line("Mug", "5"), gift_card=True, status="pending")

    pending.says("Cancel order 1042", "yes")

    assert asks_for_one(delivered).case.status == pending.case.status == "awaiting_approval"


def test_what_has_not_been_sent_is_not_offered_for_return():
    _, ann = ann_with(a_line("Mug", "5", unsent=True), a_line("Lamp", "9", refunded=1))

    assert "has not been sent yet" in ann.says("Refund order 1042, I changed my mind")


MUG, LAMP = a_line("Mug", "10", id="1"), a_line("Lamp", "10", id="2")


@pytest.mark.parametrize(
    ("later", "refunded"),
    [
        ([MUG | {"id": "2"}, LAMP | {"id": "1"}], ["Mug"]),
        ([MUG | {"name": "Beaker", "sku": ""}, LAMP], ["Beaker"]),
        ([MUG | {"id": "7", "quantity": 2}, LAMP], ["Mug"]),
        ([LAMP | {"id": "1"}], []),
        ([MUG | {"unit_price": D(8)}, LAMP], []),
    ],
)
def test_a_waiting_refund_follows_its_item_or_says_that_the_order_has_changed(later, refunded):
    shop, ann = ann_with(MUG, LAMP, policy=ALL_REVIEWED)
    there = asks_for_one(ann)

    shop.orders["1042"]["lines"] = later
    said = Operator(there).approves()

    assert [line["name"] for line in shop.order("1042")["lines"] if line["refunded"]] == refunded
    assert ("has changed since you confirmed" in said) == (not refunded)


def test_a_waiting_refund_is_not_paid_in_another_currency():
    shop, ann = ann_with(MUG, policy=ALL_REVIEWED)
    there = asks_for_one(ann)

    shop.orders["1042"]["currency"] = "KWD"
    Operator(there).approves()

    assert shop.refunds == []


def test_a_finished_refund_does_not_hold_what_later_has_its_line_id():
    shop, ann = ann_with(MUG)
    asks_for_one(ann)

    shop.orders["1042"]["lines"] = [MUG | {"id": "2", "refunded": 1}, MUG]

    assert asks_for_one(ann).case.status == "done"


def lamps(**prices):
    return [
        a_product(colour, "Lamp", price, attributes={"colour": colour}) for colour, price in prices.items()
    ]


@pytest.mark.parametrize("today", ["25", "45"])
def test_the_same_item_again_costs_nothing_whatever_its_price_is_today(today):
    shop, ann = ann_with(a_line("Lamp", "30", sku="white"), products=lamps(white=today, gold="60"))

    assert "price stays the same" in ann.says(
        "Exchange the lamp in order 1042 for the same one, it is broken"
    )
    said = ann.says("yes")

    assert (shop.sent, shop.refunds, "to pay" in said) == ([("1042", "white", 1)], [], False)


def test_changing_back_promises_nothing_that_was_never_collected():
    lamp = a_line("Lamp", "30", sku="white")
    shop, ann = ann_with(lamp, products=lamps(white="30", gold="60"), status="pending")
    ann.says("Change the lamp in order 1042 to gold", "yes")

    assert " back" not in ann.says("Change the lamp in order 1042 to white")
    ann.says("yes")
    assert "$30.00 back" in ann.says("Cancel order 1042")
    ann.says("yes")

    assert shop.refunds == [("1042", 30)]
