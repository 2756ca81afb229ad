"""Orders, the catalogue, webhooks, and the store's ways of failing."""

import json
import re
from pathlib import Path

import pytest
from graphql import parse, validate

from agent.ports.shop import Unavailable, line_total, order_total
from config import diagnosis, ports
from config.errors import Fault
from shop.knowledge.models import Article
from shop.stores import catalogue, chores, tasks
from shop.stores.models import Chore
from shop.stores.shopify import client as shopify_client
from shop.stores.wire import signature
from tests.shop.records import a_line, a_product, an_order, days_ago
from tests.shop.stores import shopify, woocommerce
from tests.shop.stores.admin_schema import schema
from tests.shop.stores.stand_in import Answer

pytestmark = pytest.mark.django_db
on_shopify = pytest.mark.parametrize("platform", ["shopify"])
THROTTLED = {"shopify": shopify.THROTTLED, "woocommerce": woocommerce.THROTTLED}


def test_every_operation_fits_shopifys_schema():
    source = Path(shopify_client.__file__).with_name("operations.graphql").read_text()
    names = re.findall(r"^(?:query|mutation) (\w+)", source, re.MULTILINE)

    assert len(names) > 15
    assert [
        error for name in names for error in validate(schema(), parse(shopify_client.document(name)))
    ] == []
    assert validate(schema(), parse(shopify_client.document("Orders").replace("cancelledAt", "canceledAt")))


def test_an_order_has_what_was_really_paid_and_the_carriers_link(open_store):
    line = a_line("Shirt", "25.00", sku="M", quantity=3, discount="9.00", tax="4.00")
    _, shop = open_store(an_order(lines=[line], shipping="5.00", status="shipped", tracking="T1"))

    order = shop.order("#1042")

    assert (order["status"], order["tracking"], order["tracking_url"]) == (
        "shipped",
        "T1",
        "https://carrier.example.com/T1",
    )
    assert (line_total(order["lines"][0]), order_total(order), order["lines"][0]["options"]) == (
        70,
        75,
        {"size": "M"},
    )
    assert order["address"] == "1 Example Street, Springfield, IL 62701"


def test_a_search_that_finds_the_like_is_compared_exactly(open_store):
    others = [an_order(f"A1042{n}", email="joann@example.com", placed_on=days_ago(1)) for n in range(7)]
    _, shop = open_store(an_order("A1042"), *others)

    assert shop.order("a1042")["email"] == "ann@example.com"
    assert shop.order("A104") is None
    assert [order["id"].lstrip("#") for order in shop.orders_of("ann@example.com")] == ["A1042"]


def test_an_order_of_many_lines_comes_whole(open_store):
    _, shop = open_store(an_order(lines=[a_line(f"Part {n}", "1.00") for n in range(320)]))

    assert order_total(shop.order("1042")) == len(shop.order("1042")["lines"]) == 320


@pytest.mark.parametrize(("days", "status"), [(4, "delivered"), (8, "shipped")])
def test_a_delivery_that_nobody_reports_follows_the_owners_rule(open_store, settings, days, status):
    store, shop = open_store(an_order(status="pending"))
    store.ship("1042", days_ago(6), is_reported=False)
    settings.STILLHERE_DELIVERY_DAYS = days

    order = shop.order("1042")

    assert (order["status"], order["delivered_on"]) == (status, days_ago(2) if days == 4 else None)


def test_a_failure_names_its_cause_and_is_never_no_such_order(open_store, platform):
    store, shop = open_store(an_order())
    for fault, cause in [
        (THROTTLED[platform], "slow down"),
        (Answer(503, "Down"), "down or overloaded"),
        (Answer(500, "Error"), "status 500"),
        (Answer(404, "<html>"), "at that address"),
        (Answer(200, "<html>A firewall's page"), "status 200"),
        (
            Answer(301, "", {"Location": "https://www.example.com/?secret=1"}),
            r"redirects to https://www.example.com/\. ",
        ),
        ("lost", "did not answer"),
    ]:
        store.faults[store.READ].append(fault)
        with pytest.raises(Unavailable, match=cause):
            shop.order("1042")


def test_doctor_only_reads_and_names_a_wrong_secret(open_store, settings):
    store, _ = open_store(an_order())

    assert "answers" in diagnosis.shop()
    assert not [call for call in store.calls if call.split()[0] not in ("GET", "Store", "Orders", "Variants")]
    settings.STILLHERE_SHOPIFY_TOKEN = settings.STILLHERE_WOOCOMMERCE_SECRET = "wrong"
    with pytest.raises(Fault, match=r"does not accept the (token|key)"):
        diagnosis.shop()


@on_shopify
def test_a_token_is_fetched_kept_and_renewed(open_store, settings):
    store, _ = open_store(an_order())
    settings.STILLHERE_SHOPIFY_TOKEN = ""
    settings.STILLHERE_SHOPIFY_CLIENT_ID, settings.STILLHERE_SHOPIFY_CLIENT_SECRET = (
        store.client_id,
        store.secret,
    )

    assert ports.shop().order("1042") and ports.shop().order("1042")
    store.let_a_day_pass()
    assert ports.shop().order("1042")

    assert store.calls == ["token", "Orders", "Orders", "Orders", "token", "Orders"]


@on_shopify
def test_a_missing_scope_is_named(open_store):
    store, shop = open_store(an_order())
    store.scopes = ["read_products"]

    with pytest.raises(Unavailable, match="write_orders"):
        shop.order("1042")
    with pytest.raises(Fault, match="write_orders, write_order_edits, write_returns"):
        diagnosis.shop()


def test_the_catalogue_is_copied_page_by_page_through_a_throttle(open_store, platform):
    store, shop = open_store(products=[a_product(f"P{n}", f"Sock {n}", "2.00") for n in range(260)])
    store.add_product(a_product("P0", "Twin", "3.00"))  # a store lets two share a SKU
    store.faults[{"shopify": "Variants", "woocommerce": "GET products"}[platform]] += [
        None,
        THROTTLED[platform],
    ]

    assert catalogue.copy_products(shop.platform) == 261
    assert [product["price"] for product in shop.products(words=["twin"])] == [3]


def do_chores():
    while names := chores.take_due():
        for name in names:
            tasks.do_chore(name)


def test_a_webhook_refreshes_its_product_and_a_forged_one_nothing(open_store, platform, settings, client):
    store, shop = open_store()
    settings.STILLHERE_PUBLIC_URL, settings.STILLHERE_SHOPIFY_CLIENT_SECRET = (
        "https://help.example.com",
        store.secret,
    )
    for _ in range(2):
        chores.ask_for("webhooks")
        do_chores()
    assert len({hook["topic"] for hook in store.webhooks}) == len(store.webhooks) >= 3
    variant = store.variant("M")
    variant["price"] = "19.00"
    body = json.dumps(
        {"id": variant.get("parent_id") or int(variant["product"]["id"].rpartition("/")[2])}
    ).encode()

    def post(secret):
        signed = signature(secret, body)
        headers = {"X-Shopify-Hmac-SHA256": signed, "X-Shopify-Topic": "products/update"}
        headers |= {"X-WC-Webhook-Signature": signed, "X-WC-Webhook-Topic": "product.updated"}
        status = client.post("/store/webhook", body, "application/json", headers=headers).status_code
        do_chores()
        return status, {product["sku"]: product["price"] for product in shop.variants("M")}["M"]

    secret = store.webhooks[0].get("secret", store.secret)
    assert [post("a guess"), post(secret), post(secret)] == [(401, 25), (200, 19), (200, 19)]


def test_a_product_that_the_store_has_dropped_is_no_longer_offered(open_store):
    store, shop = open_store()
    store.products.clear()

    chores.keep_timers()
    do_chores()

    assert shop.products() == [] and not Chore.objects.filter(failed=True).exists()


def test_the_stores_pages_become_articles(open_store):
    _, shop = open_store()

    assert catalogue.copy_pages(shop.platform) == 1
    assert list(Article.objects.values_list("title", "body")) == [
        ("Refund policy", "Return anything within **45 days** of its delivery.")
    ]
