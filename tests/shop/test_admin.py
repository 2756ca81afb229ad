from decimal import Decimal as D

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client
from django.utils import translation

from shop.backends.builtin import BuiltinShop
from shop.backends.builtin.marks import mark_paid
from shop.models import Charge, Exchange, Order, Product, Refund
from shop.signals import refund_paid
from tests.shop.records import a_line, a_product, an_order, store

pytestmark = pytest.mark.django_db
shop = BuiltinShop()


@pytest.fixture(autouse=True)
def work():
    lamps = [a_line("Lamp", "40", sku="W", quantity=3)]
    orders = [an_order(lines=lamps, name="<b>Ann</b>"), an_order("1043", status="pending")]
    store(orders, [a_product("W", "Lamp", "40"), a_product("G", "Lamp", "50")])
    shop.refund("first", "1042", [{"id": "1", "quantity": 1}], D(31), "")
    shop.refund("second", "1042", [{"id": "1", "quantity": 1}], D(32), "")
    shop.exchange("third", "1042", [{"id": "1", "quantity": 1, "sku": "G"}], D(10))


@pytest.fixture
def notices():
    heard = []

    def listen(key, refund, **rest):
        heard.append((key, refund["status"]))

    refund_paid.connect(listen)
    yield heard
    refund_paid.disconnect(listen)


def operator(name, *permissions):
    user = User.objects.create(username=name, is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client = Client()
    client.force_login(user)
    return client


def mark_url(row):
    return f"/admin/shop/{row._meta.model_name}/{row.pk}/mark/"


def mark_all(client):
    selected = list(Refund.objects.values_list("pk", flat=True))
    return client.post("/admin/shop/refund/", {"action": "mark_selected", "_selected_action": selected})


def test_the_first_mark_wins_and_the_customer_is_told_once(notices):
    pat, sam = operator("pat", "pay_refund"), operator("sam", "pay_refund")
    url = mark_url(Refund.objects.first())

    pat.post(url)
    assert "Already closed" in sam.post(url, follow=True).text
    mark_all(sam)

    assert sorted(notices) == [("first", "paid"), ("second", "paid")]
    assert [refund.paid_by.username for refund in Refund.objects.all()] == ["pat", "sam"]


def test_a_refund_stays_unpaid_when_its_notice_fails(admin_user):
    def fail(**signal):
        raise ConnectionError

    refund_paid.connect(fail)
    try:
        with pytest.raises(ConnectionError):
            mark_paid(Refund.objects.first(), admin_user)
    finally:
        refund_paid.disconnect(fail)

    assert Refund.objects.filter(paid_at=None).count() == 2


def test_marking_needs_its_own_permission_and_a_post(notices):
    reader = operator("reader", "view_refund", "view_charge", "view_exchange")

    assert "Mark paid" not in reader.get("/admin/shop/refund/").text
    for model in (Refund, Charge, Exchange):
        assert reader.post(mark_url(model.objects.first())).status_code == 403
    mark_all(reader)
    assert operator("pat", "pay_refund").get(mark_url(Refund.objects.first())).status_code == 405
    assert notices == []


def test_unpaid_refunds_come_first_with_a_way_to_their_cases(admin_client):
    admin_client.post(mark_url(Refund.objects.first()))

    page = admin_client.get("/admin/shop/refund/").text

    assert page.index("$32.00") < page.index("$31.00")
    assert "/admin/chat/case/?q=1042" in page
    assert "$31.00" not in admin_client.get("/admin/shop/refund/?status=open").text


def test_sums_are_marked_collected_and_exchanges_sent():
    pat = operator("pat", "collect_charge", "send_exchange")

    assert "Collected" in pat.post(mark_url(Charge.objects.get()), follow=True).text
    assert "Sent" in pat.post(mark_url(Exchange.objects.get()), follow=True).text
    assert Charge.objects.get().collected_by == Exchange.objects.get().sent_by == User.objects.get()


def test_staff_see_what_to_send_again_and_what_not_to_pack(admin_client):
    lines, belt = [a_line("Belt", "9"), a_line("Hat", "7")], [{"id": "1", "quantity": 1}]
    store([an_order("7001", lines=lines, status="shipped"), an_order("7002", lines=lines, status="pending")])

    BuiltinShop().replace("again", "7001", belt, "lost")
    BuiltinShop().remove_items("off", "7002", belt, D(9))

    for page, words in [("exchange/?q=7001", "a replacement"), ("refund/?q=7002", "do not send")]:
        text = admin_client.get(f"/admin/shop/{page}").text
        assert "1 × Belt" in text and words in text


@pytest.mark.parametrize("model", [Order, Product, Refund, Charge, Exchange])
def test_pages_show_text_as_text(admin_client, model):
    url = f"/admin/shop/{model._meta.model_name}/"
    for page in (url, f"{url}?q=ann", f"{url}{model.objects.first().pk}/change/"):
        answer = admin_client.get(page)
        assert answer.status_code == 200
        assert "<b>Ann" not in answer.text


def save_order(client, number, **fields):
    forms = {f"{name}-{count}_FORMS": 0 for name in ("lines", "refunds") for count in ("TOTAL", "INITIAL")}
    return client.post(f"/admin/shop/order/{Order.objects.get(number=number).pk}/change/", forms | fields)


def test_staff_record_a_delivery_with_its_date(admin_client):
    assert "return window" in save_order(admin_client, "1043", status="delivered").text
    save_order(admin_client, "1043", status="delivered", delivered_on="2026-01-02")
    assert shop.order("1043")["status"] == "delivered"


def test_a_form_opened_before_a_cancellation_does_not_undo_it(admin_client):
    shop.cancel("k", "1043", D(129), "")
    assert save_order(admin_client, "1043", status="shipped").status_code == 302
    assert shop.order("1043")["status"] == "cancelled"


def test_a_product_is_added_only_with_usable_fields(admin_client):
    good = {"sku": "N", "name": "Net", "family": "Net", "price": 1, "currency": "usd", "stock": 1}
    for bad in [{"price": -1}, {"currency": "$"}, {"attributes": "[1]"}]:
        assert admin_client.post("/admin/shop/product/add/", good | bad).context["errors"]

    admin_client.post("/admin/shop/product/add/", good)

    assert shop.variants("N") == [a_product("N", "Net", "1", stock=1)]


def test_the_list_speaks_chinese(admin_client):
    with translation.override("en"):  # a request leaves its language active in the thread
        page = admin_client.get("/admin/shop/refund/", headers={"Accept-Language": "zh-CN"}).text
    assert "标记为已付款" in page
