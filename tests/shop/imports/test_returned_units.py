"""A later file may reshape an order's lines in any way. What was refunded stays refunded."""

from decimal import Decimal as D

import pytest

from agent.ports.shop import Refused, order_total, refund_for, refundable, returnable
from shop.imports.records import LineRecord, OrderRecord
from shop.imports.storage.orders import save_orders
from tests.shop.imports.files import as_csv, exported, order_row, product_row
from tests.shop.records import days_ago


def row(item, quantity, price, **cells):
    return order_row(**{"sku": "", "item": item, "quantity": quantity, "unit_price": price} | cells)


def refund(shop, item, quantity):
    order = shop.order("1042")
    line = next(line for line in order["lines"] if line["name"] == item and returnable(line))
    units = [{"id": line["id"], "quantity": quantity}]
    shop.refund(f"r{len(order['refunds'])}", "1042", units, refund_for(order, units), "")


def left(shop):
    """What each line would still pay back."""
    order = shop.order("1042")
    everything = [
        (line["name"], [{"id": line["id"], "quantity": returnable(line)}]) for line in order["lines"]
    ]
    return sorted((name, amount) for name, units in everything if (amount := refund_for(order, units)))


TRAY, TRAYS, LAMP = row("Oak tray", 1, 20), row("Oak tray", 2, 20), row("Lamp", 1, 90)
SET = row("Tea set", 1, 30, sku="S")

# The first file, what is refunded, the second file, and what is left of it. Each also holds the lamp.
RESHAPED = {
    "letter case": ([TRAY], [("Oak tray", 1)], [row("Oak Tray", 1, 20)], []),
    "another name": ([TRAYS], [("Oak tray", 1)], [row("Board", 2, 20)], [("Board", 20)]),
    "a SKU appears": ([TRAY], [("Oak tray", 1)], [row("Tray, oak", 1, 20, sku="T")], []),
    "name and SKU": ([SET], [("Tea set", 1)], [row("Pot and cups", 1, 30, sku="P")], []),
    "name and price": ([TRAY], [("Oak tray", 1)], [row("Board", 1, 25)], [("Board", 5)]),
    "split": ([TRAYS], [("Oak tray", 2)], [TRAY, TRAY], []),
    "split, half refunded": ([TRAYS], [("Oak tray", 1)], [TRAY, TRAY], [("Oak tray", 20)]),
    "split and renamed": ([TRAYS], [("Oak tray", 2)], [row("Tray A", 1, 20), row("Tray B", 1, 20)], []),
    "merged": ([TRAY, TRAY], [("Oak tray", 1)] * 2, [TRAYS], []),
    "merged, half refunded": ([TRAY, TRAY], [("Oak tray", 1)], [TRAYS], [("Oak tray", 20)]),
    "unbundled": ([SET], [("Tea set", 1)], [row("Pot", 1, 20, sku="S"), row("Cups", 2, 5)], []),
    "bundled": ([TRAY, SET], [("Oak tray", 1)], [row("Hamper", 1, 50, sku="S")], [("Hamper", 30)]),
    "bundled into itself": ([TRAYS, SET], [("Oak tray", 2)], [row("Oak tray", 1, 70)], []),
    "dropped": ([TRAYS], [("Oak tray", 1)], [], []),
    "one added": ([TRAY], [("Oak tray", 1)], [TRAY, row("Vase", 1, 20)], [("Vase", 20)]),
    "dearer": ([TRAYS], [("Oak tray", 1)], [row("Oak tray", 2, 25)], [("Oak tray", 25)]),
    "renumbered": (
        [TRAY | {"line_id": "1"}, row("Vase", 1, 20, line_id="2")],
        [("Oak tray", 1)],
        [TRAY | {"line_id": "2"}, row("Vase", 1, 20, line_id="1")],
        [("Vase", 20)],
    ),
}


@pytest.mark.parametrize("change", RESHAPED)
def test_only_what_was_never_refunded_is_left(owner, shop, change):
    first, refunds, second, rest = RESHAPED[change]
    owner.imports_orders(*first, LAMP)
    for item, quantity in refunds:
        refund(shop, item, quantity)

    owner.imports_orders(*second, LAMP)
    said_again = owner.imports_orders(*second, LAMP)

    assert left(shop) == sorted([*rest, ("Lamp", 90)])
    assert refundable(shop.order("1042")) == 90 + sum(amount for _, amount in rest)
    assert "1 unchanged" in said_again


def test_the_owner_is_told_when_a_line_counts_for_less_than_the_file_says(owner, shop):
    owner.imports_orders(TRAY)
    refund(shop, "Oak tray", 1)

    assert "may hold refunded items, such as 1042" in owner.imports_orders(row("Board", 1, 25))


def test_a_refunded_line_that_turns_out_cheaper_leaves_less_of_the_order(owner, shop):
    owner.imports_orders(TRAY, LAMP)
    refund(shop, "Oak tray", 1)

    owner.imports_orders(row("Oak tray", 1, 15), LAMP)

    assert left(shop) == [("Lamp", 85)]


def test_sums_in_another_currency_do_not_replace_those_that_were_refunded(owner, shop):
    owner.imports_orders(TRAY, LAMP)
    refund(shop, "Oak tray", 1)

    owner.imports_orders(row("Oak tray", 1, 3000, currency="JPY"), row("Lamp", 1, 13500, currency="JPY"))

    assert (shop.order("1042")["currency"], left(shop)) == ("USD", [("Lamp", 90)])


def test_an_order_that_paid_money_back_before_it_left_can_still_be_shipped(owner, shop):
    owner.imports("products", as_csv(product_row(size="L"), product_row(sku="S", size="S", price="6")))
    owner.imports_orders(order_row(status="pending"))
    shop.change_items("c", "1042", [{"id": "1", "quantity": 2, "sku": "S"}], D(-8))

    owner.imports_orders(order_row(status="shipped"))

    assert set(exported("orders", "status")) == {"shipped"}


def save(*lines, status="delivered", shipping=0, **fields):
    facts = ["ann@example.com", "Ann", status, days_ago(3), None, "USD", D(shipping), "", ""]
    save_orders([OrderRecord("1042", "1042", *facts, lines=list(lines), **fields)])


def line(name, **fields):
    return LineRecord("", fields.pop("sku", ""), name, fields.pop("quantity", 1), D(20), **fields)


def test_what_a_file_shows_as_refunded_is_not_paid_again_with_a_cancellation(shop):
    save(line("Tray", refunded=1), line("Vase"), status="pending")
    save(line("Tray"), line("Vase"), status="pending")

    assert shop.cancel("c", "1042", D(20), "")["refund"]["amount"] == 20


def test_a_line_that_has_not_left_can_be_removed_and_not_returned(shop):
    save(line("Tray"), line("Vase", unsent=True), line("Wok", unsent=True))
    tray, vase, wok = ([{"id": id, "quantity": 1}] for id in "123")

    with pytest.raises(Refused, match="wrong_status"):
        shop.refund("a", "1042", vase, D(20), "")
    with pytest.raises(Refused, match="wrong_status"):
        shop.remove_items("b", "1042", tray, D(20))
    shop.remove_items("c", "1042", vase, D(20))
    save(line("Tray"), line("Vase"), line("Wok"))

    assert shop.refund("d", "1042", wok, D(20), "")["amount"] == 20


def test_a_column_that_is_absent_keeps_what_is_stored(shop):
    save(line("Tray", sku="T", quantity=2, discount=D(6), gift_card=True), shipping=5)

    save(line("Tray"), absent=frozenset({"sku", "discount", "shipping", "paid_by_gift_card"}))

    order = shop.order("1042")
    assert (order["lines"][0]["sku"], order_total(order), order["gift_card"]) == ("T", 22, True)


def test_a_claim_that_comes_back_in_a_file_counts_once(shop):
    save(line("Tray"), net_paid=D(20))
    shop.compensate("c", "1042", [], D(5), "")

    save(line("Tray"), net_paid=D(15))

    assert left(shop) == [("Tray", 15)]
