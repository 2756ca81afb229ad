from contextlib import suppress
from decimal import Decimal as D
from random import Random

import pytest

from agent.ports.shop import Refused, order_total, paid_for, returnable
from shop import models
from shop.backends.builtin import BuiltinShop
from shop.backends.builtin.marks import mark_collected
from shop.exports import export_refunds
from tests.shop.random_orders import VARIANTS, a_random_order, do_something, refunded
from tests.shop.records import a_line, a_product, an_order, store

pytestmark = pytest.mark.django_db
shop = BuiltinShop()

LAMPS = [
    a_product("W", "Lamp", "40", attributes={"colour": "white"}),
    a_product("G", "Lamp", "50", attributes={"colour": "gold"}),
]


def lamps(status, **fields):
    return an_order(lines=[a_line("Lamp", "40", sku="W", quantity=2)], status=status, **fields)


def to_gold(quantity):
    return [{"id": "1", "quantity": quantity, "sku": "G"}]


def open_charges(**where):
    return models.Charge.objects.filter(collected_at=None, dropped_at=None, **where)


def test_changes_are_flagged_so_that_an_import_leaves_them_alone():
    store([lamps("pending")], LAMPS)
    flags = models.Order.objects.values_list("address_changed_here", "items_changed_here", "cancelled_here")

    shop.change_address("a", "1042", "2 Other Road")
    assert flags.get() == (True, False, False)
    shop.change_items("b", "1042", to_gold(2), D(20))
    assert flags.get() == (True, True, False)
    shop.cancel("c", "1042", D(80), "")
    assert flags.get() == (True, True, True)


def test_an_effect_and_its_key_commit_together(monkeypatch):
    store([lamps("pending")], LAMPS)
    monkeypatch.setattr(models.Effect, "save", lambda *args, **kwargs: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        shop.cancel("k", "1042", D(80), "")

    assert (shop.order("1042")["status"], shop.variants("W")[0]["stock"]) == ("pending", 10)
    assert not models.Refund.objects.exists()


def test_cancelling_drops_a_sum_that_was_not_collected(admin_user):
    store([lamps("pending")], LAMPS)
    shop.change_items("a", "1042", to_gold(2), D(20))
    seen_by_staff = open_charges().get()

    shop.cancel("b", "1042", D(80), "")

    assert not mark_collected(seen_by_staff, admin_user)


def test_a_difference_collected_after_a_partial_refund_goes_to_the_units_kept(admin_user):
    store([lamps("pending")], LAMPS)
    shop.change_items("a", "1042", to_gold(2), D(20))
    models.Order.objects.update(status="delivered")
    shop.refund("b", "1042", [{"id": "1", "quantity": 1}], D(40), "")

    assert open_charges().get().amount == 10
    assert mark_collected(open_charges().get(), admin_user)
    assert paid_for(shop.order("1042")["lines"][0], 1, "USD") == 50


def test_after_changes_and_collections_returning_everything_leaves_only_the_shipping(admin_user):
    chance = Random(7)
    orders = [a_random_order(chance, str(n), "pending") for n in range(12)]
    store(orders, VARIANTS)

    for order in orders:
        number, paid = order["id"], order_total(order)
        for step in range(4):
            do_something(chance, shop, f"{number}:{step}", shop.order(number))
            for charge in open_charges(order__number=number):
                if chance.random() < 0.5 and mark_collected(charge, admin_user):
                    paid += charge.amount
        models.Order.objects.filter(number=number).update(status="delivered")
        lines = [line for line in shop.order(number)["lines"] if returnable(line)]
        amount = sum(paid_for(line, returnable(line), "USD") for line in lines)
        with suppress(Refused):  # when the items came to nothing
            shop.refund(
                number, number, [{"id": x["id"], "quantity": returnable(x)} for x in lines], amount, ""
            )

        assert paid - refunded(shop.order(number)) == order["shipping"]


def test_an_exchange_lists_what_to_send_and_what_to_collect():
    store([lamps("delivered")], LAMPS)

    shop.exchange("k", "1042", to_gold(1), D(10))

    to_send = models.Exchange.objects.values_list("quantity", "item", "returned_item")
    assert to_send.get() == (1, "Lamp (gold)", "Lamp (white)")
    assert open_charges().get().amount == 10


def test_refunds_are_exported_in_their_currencys_precision():
    store([an_order(code, currency=code) for code in ("USD", "JPY", "KWD")])
    for code in ("USD", "JPY", "KWD"):
        shop.refund(code, code, [{"id": "1", "quantity": 1}], D(129), "")

    assert list(export_refunds()) == [
        {"order_id": code, "amount": amount, "currency": code}
        for code, amount in [("USD", "129.00"), ("JPY", "129"), ("KWD", "129.000")]
    ]


def test_a_line_has_the_attributes_in_which_its_family_differs():
    own = {"colour": "white", "plug": "EU", "dimmer": "yes"}
    family = [
        a_product("W", "Lamp", "40", attributes=own),
        a_product("G", "Lamp", "50", attributes={"colour": "gold", "plug": "EU"}),
        a_product("D", "Lamp", "50", attributes={"plug": "UK"}, demo=True),
    ]
    store([lamps("delivered")], family)

    assert shop.order("1042")["lines"][0]["options"] == {"colour": "white", "dimmer": "yes"}
    assert [variant["sku"] for variant in shop.variants("W")] == ["W", "G"]


def test_an_order_of_many_lines_is_read_in_four_queries(django_assert_num_queries):
    goods = [a_product(f"P{n}", f"Part {n // 2}", "2", attributes={"size": str(n)}) for n in range(60)]
    store([an_order(lines=[a_line(one["name"], "2", sku=one["sku"]) for one in goods])], goods)

    with django_assert_num_queries(4):
        lines = shop.order("1042")["lines"]

    assert [line["options"] for line in lines] == [one["attributes"] for one in goods]
