"""Each effect happens once in the store's own books, whatever becomes of the answer."""

from contextlib import suppress
from decimal import Decimal as D

import pytest
from django.contrib.auth.models import User

from agent.ports.shop import Refused, Unavailable, Unsupported, order_total, refundable
from shop.signals import refund_paid
from shop.stores import attempts
from shop.stores.models import Attempt, Task
from tests.shop.backends.test_contract import at_once
from tests.shop.records import a_line, an_order
from tests.shop.stores.connecting import let_the_store_finish
from tests.shop.stores.stand_in import Answer

pytestmark = pytest.mark.django_db
on_shopify = pytest.mark.parametrize("platform", ["shopify"])
on_woocommerce = pytest.mark.parametrize("platform", ["woocommerce"])


def shirts(id="1042", **fields):
    return an_order(id, lines=[a_line("Shirt", "25.00", sku="M", quantity=2)], shipping="5.00", **fields)


def units(shop, quantity, **more):
    return [{"id": shop.order("1042")["lines"][0]["id"], "quantity": quantity, **more}]


@pytest.fixture
def told():
    keys = []
    refund_paid.connect(receiver := lambda key, **others: keys.append(key))
    yield keys
    refund_paid.disconnect(receiver)


@pytest.mark.parametrize("fault", ["lost", "500 after", Answer(500, "Error"), Answer(503, "Down")])
@pytest.mark.parametrize("a_day_later", [False, True])
def test_a_refund_with_no_usable_answer_is_paid_once(open_store, fault, a_day_later):
    store, shop = open_store(shirts())
    one = units(shop, 1)
    store.faults[store.REFUND].append(fault)

    with pytest.raises(Unavailable):
        shop.refund("k", "1042", one, D(25), "")
    if a_day_later:
        store.let_a_day_pass()
    let_the_store_finish()
    refund = shop.refund("k", "1042", one, D(25), "")

    assert (refund["amount"], refund["status"], store.effects()) == (25, "paid", ["refund 25.00"])


def test_no_second_try_begins_while_the_first_may_still_be_running(open_store):
    store, shop = open_store(shirts())
    one = units(shop, 1)
    store.faults[store.REFUND].append(Answer(504, "It is still at work"))

    for _ in range(2):
        with pytest.raises(Unavailable) as raised:
            shop.refund("k", "1042", one, D(25), "")

    assert store.calls.count(store.REFUND) == 1 and raised.value.retry_after > 10


def test_the_mark_in_the_store_is_enough_when_our_own_record_is_lost(open_store):
    store, shop = open_store(shirts())
    one = units(shop, 1)
    first = shop.refund("k", "1042", one, D(25), "")
    Attempt.objects.all().delete()  # as after restoring a backup
    store.let_a_day_pass()

    assert (shop.refund("k", "1042", one, D(25), "")["id"], store.effects()) == (
        first["id"],
        ["refund 25.00"],
    )


@pytest.mark.parametrize(("quantity", "reason"), [(2, "already_returned"), (0, "amount_changed")])
def test_what_staff_have_refunded_between_two_tries_is_not_paid_again(open_store, quantity, reason):
    store, shop = open_store(shirts())
    both = units(shop, 2)
    store.faults[store.REFUND].append(Answer(500, "Error"))
    with pytest.raises(Unavailable):
        shop.refund("k", "1042", both, D(50), "")

    store.refund_by_hand("1042", "50.00", quantity)

    with pytest.raises(Refused, match=reason):
        shop.refund("k", "1042", both, D(50), "")
    assert store.effects() == ["refund 50.00"]


@pytest.mark.django_db(transaction=True)
def test_racing_effects_act_once(open_store):
    store, shop = open_store(shirts())
    one = units(shop, 1)

    def patiently(key, which, amount):
        while True:
            with suppress(Unavailable):
                return shop.refund(key, "1042", which, D(amount), "")["id"]

    assert len(set(at_once(lambda n: patiently("one key", one, 25)))) == 1
    assert at_once(lambda n: patiently(n, one, 25)).count("already_returned") == 5
    assert store.effects() == ["refund 25.00"] * 2


WRITES = {
    "shopify": {"cancel": "Cancel", "address": "ChangeAddress", "change": "CommitEdit", "remove": "Refund"},
    "woocommerce": dict.fromkeys(["cancel", "address", "change"], "PUT orders/ID")
    | {"remove": "POST orders/ID/refunds"},
}


@pytest.mark.parametrize(
    ("kind", "books"),
    [
        ("cancel", ["cancelled", "refund 55.00"]),
        ("address", ["moved"]),
        ("change", ["changed"]),
        ("remove", ["refund 25.00"]),
    ],
)
def test_every_other_effect_survives_a_lost_answer(open_store, platform, kind, books):
    store, shop = open_store(shirts(status="pending"))
    effect, *arguments = {
        "cancel": (shop.cancel, D(55), ""),
        "address": (shop.change_address, "9 Elm Road, Apt 2, Austin, Texas 73301"),
        "change": (shop.change_items, units(shop, 2, sku="L"), D(0)),
        "remove": (shop.remove_items, units(shop, 1), D(25)),
    }[kind]
    store.faults[WRITES[platform][kind]].append("lost")

    with pytest.raises(Unavailable):
        effect("k", "1042", *arguments)
    let_the_store_finish()
    effect("k", "1042", *arguments)

    order = shop.order("1042")
    assert sorted(store.effects()) == books and not Task.objects.exists()
    assert (order["status"] == "cancelled") == (kind == "cancel")
    assert (order["address"] == "9 Elm Road, Apt 2, Austin, TX 73301") == (kind == "address")
    assert [line["sku"] for line in order["lines"]] == ["L" if kind == "change" else "M"]


@pytest.mark.parametrize("address", ["9 Elm Road", "10 Downing Street, London SW1A 2AA, UK"])
def test_an_address_that_lacks_parts_or_is_abroad_is_left_to_staff(open_store, address):
    store, shop = open_store(shirts(status="pending"))

    with pytest.raises(Refused):
        shop.change_address("k", "1042", address)

    assert store.effects() == [] and Task.objects.get().kind == "address"


def test_what_the_platform_cannot_do_becomes_one_task_with_a_link(open_store):
    store, shop = open_store(shirts())

    for _ in range(2):
        with pytest.raises(Unsupported):
            shop.replace("k", "1042", units(shop, 1), "broken")

    task = Task.objects.get()
    assert (task.kind, task.details, store.effects()) == ("replace", "1 × Shirt [M]", [])
    assert task.url == shop.order("1042")["staff_url"] and task.url.startswith(store.url)


@on_shopify
@pytest.mark.parametrize(
    ("sku", "difference", "books"),
    [("S", -5, ["changed", "refund 5.00"]), ("XL", 7, ["changed", "invoiced"])],
)
def test_a_change_of_price_is_paid_back_or_invoiced(open_store, sku, difference, books):
    store, shop = open_store(shirts(status="pending"))

    settlement = shop.change_items("k", "1042", units(shop, 1, sku=sku), D(difference))

    assert (store.effects(), settlement["due"]) == (books, max(difference, 0))
    order = shop.order("1042")
    assert (order_total(order), refundable(order)) == (55, 55 + min(difference, 0))


@on_shopify
def test_an_exchange_opens_one_return_for_staff_to_process(open_store):
    store, shop = open_store(shirts())
    swap = units(shop, 1, sku="S")
    store.faults["OpenReturn"].append("lost")
    with pytest.raises(Unavailable):
        shop.exchange("k", "1042", swap, D(-5))
    let_the_store_finish()

    refund = shop.exchange("k", "1042", swap, D(-5))["refund"]

    assert (store.effects(), refund["status"], Task.objects.get().kind) == (
        ["exchanged"],
        "issued",
        "process",
    )
    assert shop.order("1042")["lines"][0]["exchanged"] == 1


@on_shopify
@pytest.mark.parametrize("ending", ["SUCCESS", "FAILURE"])
def test_paid_is_said_only_when_the_gateway_has_paid(open_store, told, ending):
    store, shop = open_store(shirts())
    store.gateway = "PENDING"

    assert shop.refund("k", "1042", units(shop, 1), D(25), "")["status"] == "issued"
    assert (attempts.watch_refunds(shop.platform), told) == (1, [])
    store.settle("1042", ending)
    attempts.watch_refunds(shop.platform)
    attempts.watch_refunds(shop.platform)

    assert (told, Task.objects.count()) == ((["k"], 0) if ending == "SUCCESS" else ([], 1))


@on_woocommerce
def test_a_gateway_that_declines_is_not_tried_again(open_store):
    store, shop = open_store(shirts())
    store.gateway = "declines"

    for _ in range(2):
        with pytest.raises(Unsupported):
            shop.refund("k", "1042", units(shop, 1), D(25), "")

    assert store.calls.count(store.REFUND) == 1 and "payment gateway" in Task.objects.get().why


@on_woocommerce
def test_a_refund_that_the_gateway_never_answered_is_for_staff_to_look_into(open_store, told):
    store, shop = open_store(shirts())
    store.gateway, one = "hangs", units(shop, 1)
    for _ in range(2):
        with pytest.raises(Unavailable):
            shop.refund("k", "1042", one, D(25), "")
        let_the_store_finish()
    store.let_a_day_pass()

    assert shop.refund("k", "1042", one, D(25), "")["status"] == "issued"
    assert store.calls.count(store.REFUND) == 1
    assert attempts.mark_done(Task.objects.get(kind="pay"), User.objects.create()) and told == ["k"]


@on_woocommerce
def test_a_cancellation_stands_when_the_gateway_declines(open_store):
    store, shop = open_store(shirts(status="pending"))
    store.gateway = "declines"

    refund = shop.cancel("k", "1042", D(55), "")["refund"]

    assert (refund["status"], store.effects(), Task.objects.get().kind) == ("issued", ["cancelled"], "pay")
