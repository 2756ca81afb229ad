from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from threading import Event

import pytest
from django.db import OperationalError, connection, transaction

from shop.imports.job import KINDS, Import
from shop.imports.storage import order_statements, orders
from tests.shop.imports.files import as_csv, exported, order_row
from tests.waiting import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def elsewhere():
    """Runs a function on a connection of its own."""

    def run(function):
        try:
            return function()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        yield lambda function: threads.submit(run, function)


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        )
        return cursor.rowcount


def paused_before_its_end(monkeypatch):
    """Makes the next import stop once it has read and staged every row."""
    staged, go_on = Event(), Event()

    def save(records):
        def pausing():
            yield from records
            staged.set()
            assert go_on.wait(60)

        return orders.save_orders(pausing())

    monkeypatch.setattr(orders, "ROWS_AT_ONCE", 1)
    monkeypatch.setitem(KINDS, "orders", KINDS["orders"]._replace(save=save))
    return staged, go_on


def test_customers_act_while_an_import_runs_and_what_they_did_stays(owner, shop, elsewhere, monkeypatch):
    owner.imports_orders(order_row(), order_row(order_id="7", status="pending"))
    staged, go_on = paused_before_its_end(monkeypatch)
    running = elsewhere(
        lambda: owner.imports_orders(order_row(quantity="1"), order_row(order_id="7", status="shipped"))
    )
    assert staged.wait(60)

    shop.refund("r", "1042", [{"id": "1", "quantity": 2}], Decimal(20), "")
    shop.cancel("c", "7", Decimal(20), "")
    go_on.set()

    assert "2 updated" in running.result()
    assert [(line["quantity"], line["refunded"]) for line in shop.order("1042")["lines"]] == [(2, 2)]
    assert shop.order("7")["status"] == "cancelled"


def test_an_import_waits_for_a_refund_that_has_not_committed_and_then_keeps_it(owner, shop, elsewhere):
    owner.imports_orders(order_row())
    with transaction.atomic():
        shop.refund("r", "1042", [{"id": "1", "quantity": 2}], Decimal(20), "")
        running = elsewhere(lambda: owner.imports_orders(order_row(status="pending", sku="POT", item="Pot")))
        wait_for(someone_waits_for_a_lock, "the import to wait")
    running.result()

    order = shop.order("1042")
    assert order["status"] == "delivered"
    assert [(line["sku"], line["refunded"]) for line in order["lines"]] == [("MUG", 2), ("POT", 0)]


def test_two_imports_of_the_same_new_order_take_turns(owner, elsewhere, monkeypatch):
    staged, go_on = paused_before_its_end(monkeypatch)
    owner.path.write_text(as_csv(order_row()))
    first = elsewhere(Import("orders", owner.path).save)
    assert staged.wait(60)
    second = elsewhere(Import("orders", owner.path).save)
    wait_for(someone_waits_for_a_lock, "the second import to wait")
    go_on.set()

    assert (first.result().counts.added, second.result().counts.unchanged) == (1, 1)


def test_an_import_that_loses_its_connection_at_the_last_moment_leaves_nothing(owner, monkeypatch):
    owner.imports_orders(order_row())
    before = exported("orders")
    dying = (*order_statements.UPDATE_LINES, "SELECT pg_terminate_backend(pg_backend_pid())")
    monkeypatch.setattr(order_statements, "UPDATE_LINES", dying)

    with pytest.raises(OperationalError):
        owner.imports_orders(order_row(quantity="9"), order_row(order_id="7"))

    assert exported("orders") == before
