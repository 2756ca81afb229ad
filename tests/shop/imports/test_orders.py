from datetime import timedelta
from decimal import Decimal
from itertools import permutations

import pytest
from django.utils import timezone

from agent.ports.shop import Refused
from shop.models import Order
from tests.shop.imports.files import as_csv, exported, order_row, product_row


def refund(shop, amount, *, sku="MUG", quantity=1, price=None):
    lines = shop.order("1042")["lines"]
    line = next(line for line in lines if line["sku"] == sku and price in (None, line["unit_price"]))
    key = f"refund-{len(exported('refunds'))}"
    shop.refund(key, "1042", [{"id": line["id"], "quantity": quantity}], Decimal(amount), "")


def lines(shop, *fields):
    return sorted(tuple(line[field] for field in fields) for line in shop.order("1042")["lines"])


@pytest.fixture
def mugs(owner):
    owner.imports("products", as_csv(product_row(colour="white"), product_row(sku="RED", colour="red")))


def test_an_orders_rows_may_lie_apart_and_leave_its_facts_to_one_of_them(owner, shop):
    owner.imports_orders(
        order_row(order_id="#w1", email="Ann@Example.com", currency="EUR", shipping="4.90", tracking="B"),
        order_row(order_id="W2"),
        order_row(order_id="W1", email="", status="", placed_on="", currency="", sku="POT", tracking="A"),
    )

    order = shop.order("w1")
    assert [line["sku"] for line in order["lines"]] == ["MUG", "POT"]
    assert (order["email"], order["currency"]) == ("ann@example.com", "EUR")
    assert (order["shipping"], order["tracking"]) == (Decimal("4.90"), "A, B")


@pytest.mark.parametrize(
    ("column", "other"),
    [("email", "bo@example.com"), ("status", "pending"), ("currency", "EUR"), ("line_id", "7")],
)
def test_rows_of_one_order_must_agree(owner, column, other):
    content = as_csv(order_row(line_id="7"), order_row(order_id="2"), order_row(**{column: other}))

    refusal = owner.is_refused("orders", content)
    assert f"Line 4, column {column}" in refusal and "line 2" in refusal


def test_a_second_import_updates_and_leaves_other_orders_alone(owner, shop):
    owner.imports_orders(
        order_row(status="pending", address="1 Old Road"),
        order_row(status="", sku="POT"),
        order_row(order_id="7"),
    )
    said = owner.imports_orders(order_row(quantity="3"), order_row(sku="LID"), order_row(order_id="8"))

    assert "1 added, 1 updated, 0 unchanged" in said
    assert exported("orders", "order_id", "status", "sku", "quantity", "address") == [
        ("1042", "delivered", "MUG", 3, "1 Old Road"),
        ("1042", "delivered", "LID", 2, "1 Old Road"),
        ("7", "delivered", "MUG", 2, ""),
        ("8", "delivered", "MUG", 2, ""),
    ]


def test_a_dry_run_imports_nothing_and_names_unused_columns(owner):
    said = owner.imports("orders", as_csv(order_row(remarks="gift")), "--dry-run")

    assert "not used: remarks" in said and exported("orders") == []


@pytest.mark.parametrize("name", ["Ann Lee", "Ann Smith"])
def test_an_order_goes_stale_until_it_is_imported_again_changed_or_not(owner, shop, name):
    owner.imports_orders(order_row(), order_row(order_id="7"))
    Order.objects.update(imported_at=timezone.now() - timedelta(hours=25))

    owner.imports_orders(order_row(name=name))

    assert (shop.order("1042")["stale"], shop.order("7")["stale"]) == (False, True)


def test_line_ids_do_not_depend_on_the_order_of_the_rows(owner, shop):
    rows = [order_row(), order_row(unit_price="8.00"), order_row(sku="", item="Gift wrap")]
    seen = set()
    for shuffled in permutations(rows):
        Order.objects.all().delete()
        owner.imports_orders(*shuffled)
        seen.add(tuple(lines(shop, "id", "name", "unit_price")))

    assert [len(ids) for ids in seen] == [3]


def test_a_refund_stays_with_its_line_among_others_of_the_same_sku(owner, shop):
    owner.imports_orders(order_row(), order_row(unit_price="8.00"))
    refund(shop, "10", price=10)

    owner.imports_orders(order_row(unit_price="8.00"), order_row(unit_price="1.00"), order_row(quantity="3"))

    assert lines(shop, "unit_price", "quantity", "refunded") == [(1, 2, 0), (8, 2, 0), (10, 3, 1)]


@pytest.mark.parametrize(
    "later",
    [
        {},
        {"sku": "MUG-2"},
        {"unit_price": "9.00"},
        {"line_id": "new"},
        {"quantity": "1"},
        {"status": "pending"},
    ],
)
def test_a_second_import_never_makes_refunded_units_refundable(owner, shop, later):
    owner.imports_orders(order_row())
    refund(shop, "20", quantity=2)

    owner.imports_orders(order_row(**later))

    assert lines(shop, "quantity", "refunded") == [(2, 2)]
    assert shop.order("1042")["status"] == "delivered"
    assert exported("refunds") == [{"order_id": "1042", "amount": "20.00", "currency": "USD"}]


def test_an_exchanged_line_stays_when_the_file_drops_it(owner, shop, mugs):
    owner.imports_orders(order_row())
    shop.exchange("x", "1042", [{"id": "1", "quantity": 1, "sku": "RED"}], Decimal(0))

    owner.imports_orders(order_row(sku="POT", item="Pot"))

    assert lines(shop, "sku", "exchanged") == [("MUG", 1), ("POT", 0)]


def test_a_cancellation_made_here_stays(owner, shop):
    owner.imports_orders(order_row(status="pending"))
    shop.cancel("c", "1042", Decimal(20), "")

    owner.imports_orders(order_row(status="pending", quantity="5"))

    assert exported("orders", "status", "quantity") == [("cancelled", 2)]
    with pytest.raises(Refused):
        shop.cancel("again", "1042", Decimal(20), "")


def test_the_owner_is_told_of_an_order_that_shipped_although_it_was_cancelled_here(owner, shop):
    owner.imports_orders(order_row(status="pending"))
    shop.cancel("c", "1042", Decimal(20), "")

    assert "cancelled here, but that the file shows as sent, such as 1042" in owner.imports_orders(
        order_row(status="shipped")
    )


def test_changed_items_and_a_changed_address_stay_while_the_rest_updates(owner, shop, mugs):
    owner.imports_orders(order_row(status="pending", address="1 Old Road"))
    shop.change_items("i", "1042", [{"id": "1", "quantity": 2, "sku": "RED"}], Decimal(0))
    shop.change_address("a", "1042", "2 New Road")

    owner.imports_orders(order_row(status="shipped", address="1 Old Road", tracking="T1"))

    assert exported("orders", "sku", "address", "status", "tracking") == [
        ("RED", "2 New Road", "shipped", "T1")
    ]


def test_a_real_order_with_a_demo_orders_number_is_no_demo(owner):
    owner.imports_orders(order_row(email="demo@example.com"))
    Order.objects.update(demo=True)

    owner.imports_orders(order_row())

    assert not Order.objects.get().demo
