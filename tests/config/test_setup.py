"""The set-up page, in the test's own process."""

import hmac
import re
import socket
from base64 import urlsafe_b64encode

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from chat.desk.models import Timer
from chat.models import Claim, Effect
from chat.web import access
from config import connections, ports
from config.errors import Fault
from config.setup import saved
from shop.models import Order
from tests.chat.applicant import identity
from tests.chat.conftest import checkpoint_tables, database, orders, supervisor  # noqa: F401
from tests.chat.console.client import Teammate, fire, page_of
from tests.chat.in_process import Customer, refunds, transport
from tests.chat.web.attachments.samples import picture
from tests.mailbox import Mailbox
from tests.model_server import ModelServer, Reply, calls
from tests.shop.records import an_order, store
from tests.shop.stores.woocommerce import WooCommerce

PAGE = "/admin/setup/setting/"
LOOK = {"SHOP_NAME": "Kettle & Co", "COLOUR": "#0f766e", "CURRENCY": "eur", "TIME_ZONE": "Asia/Tokyo"}


@pytest.fixture
def owner(database):  # noqa: F811
    owner = Teammate("Olga", "supervisor")
    User.objects.filter(pk=owner.user.pk).update(is_superuser=True)
    before = settings.EMAIL_BACKEND
    yield owner
    saved.put_in_force({})
    settings.EMAIL_BACKEND = before


@pytest.fixture
def local_servers(monkeypatch):
    monkeypatch.setenv("STILLHERE_PRIVATE_ADDRESSES", "on")


def send(owner, step, form, **fields):
    named = {
        f"STILLHERE_{name}" if name.isupper() and "OPENAI" not in name else name: fields[name]
        for name in fields
    }
    return owner.post(f"{PAGE}?step={step}", {"form": form, **named}, follow=True).text


def woocommerce_at(url, **more):
    keys = {"WOOCOMMERCE_KEY": WooCommerce.key, "WOOCOMMERCE_SECRET": WooCommerce.secret}
    return {"SHOP": "woocommerce", "WOOCOMMERCE_URL": url, **keys, **more}


def test_the_first_sign_in_opens_the_checklist_and_only_for_a_superuser(owner, supervisor):  # noqa: F811
    assert [supervisor.get(path).status_code for path in ("/admin/", PAGE)] == [200, 403]
    assert supervisor.post(PAGE, {"form": "look", **LOOK}).status_code == 403

    assert owner.get("/admin/")["Location"] == PAGE
    assert "<b>6</b> Steps of set-up left" in owner.reads("")


def test_what_is_saved_is_in_force_at_once(owner):
    send(
        owner,
        "look",
        "look",
        **LOOK,
        GREETING="<b>Hej!</b>",
        logo=SimpleUploadedFile("a.png", picture(size=(900, 900))),
    )

    chat = owner.get("/").text
    assert "Kettle &amp; Co" in chat and "&lt;b&gt;Hej!" in chat and 'src="data:image/png;base64,' in chat
    assert (ports.for_shop().policy.currency, timezone.localtime().tzname()) == ("EUR", "JST")


@pytest.mark.parametrize(
    ("step", "form", "fields", "error"),
    [
        ("look", "look", LOOK | {"CURRENCY": "EUX"}, "no currency EUX"),
        ("look", "look", LOOK | {"COLOUR": "red;}"}, "a colour like"),
        ("store", "store", woocommerce_at("http://shop.example.com"), "an https:// address"),
        ("store", "store", {"SHOP": "shopify"}, "needs “Store address”"),
        ("rules", "rules", {"HOURS": "weekdays", "DELIVERY_DAYS": 5, "REPLY_HOURS": 24}, "like Mon-Fri"),
        ("widget", "widget", {"WIDGET_ORIGINS": "https://example.com; script-src *"}, "and no path"),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_saved(owner, step, form, fields, error):
    assert error in send(owner, step, form, **fields) and saved.stored() == {}


def test_the_environment_wins_and_the_page_says_so(owner, monkeypatch):
    monkeypatch.setenv("STILLHERE_SHOP_NAME", "Stillhere")
    monkeypatch.setenv("OPENAI_API_KEY", "the server's own")

    page = send(owner, "look", "look", **LOOK)
    send(owner, "rules", "model", OPENAI_BASE_URL="https://elsewhere.example.com")

    assert "STILLHERE_SHOP_NAME is set in the server" in page
    assert (settings.STILLHERE_SHOP_NAME, settings.STILLHERE_CURRENCY, settings.OPENAI_BASE_URL) == (
        "Stillhere",
        "EUR",
        "",
    )


def test_a_secret_is_encrypted_never_shown_and_never_sent_to_another_address(owner, local_servers):
    with WooCommerce().running() as store, WooCommerce().running() as other:
        assert "Nothing is saved yet" in send(owner, "store", "store", **woocommerce_at(store.url), test="")
        assert settings.STILLHERE_SHOP == "builtin"
        page = send(owner, "store", "store", **woocommerce_at(store.url))
        unchanged = send(owner, "store", "store", SHOP="woocommerce", WOOCOMMERCE_URL=store.url, test="")
        moved = send(owner, "store", "store", SHOP="woocommerce", WOOCOMMERCE_URL=other.url, test="")

    with connection.cursor() as cursor:
        stored = str(cursor.execute("SELECT encode(value, 'escape') FROM setup_setting").fetchall())
    assert store.secret not in page + unchanged + stored and "answers" in unchanged
    assert "Consumer secret”" in moved and other.calls == []
    assert ports.for_shop().policy.review_all


def test_review_is_lifted_by_the_owner_and_comes_back_with_another_store(owner, local_servers):
    with WooCommerce().running() as store, WooCommerce().running() as other:
        send(owner, "store", "store", **woocommerce_at(store.url))
        send(owner, "rules", "rules", DELIVERY_DAYS=5, REPLY_HOURS=24)
        assert not ports.for_shop().policy.review_all
        send(owner, "store", "store", **woocommerce_at(other.url))

    assert ports.for_shop().policy.review_all


def test_a_typed_address_does_not_reach_the_servers_own_network(owner):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        place = f"localhost:{ours.getsockname()[1]}"
        answers = [
            send(owner, "store", "store", **woocommerce_at(f"http://{place}")),
            send(owner, "rules", "mail", smtp=place, test=""),
            send(owner, "rules", "model", MODEL="m", OPENAI_BASE_URL=f"http://{place}", test=""),
        ]
        send(owner, "rules", "mail", imap=place, user="help", password="secret")
        with pytest.raises(Fault, match="private network"):
            connections.mailbox()
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()

    assert ["private network" in page for page in answers] == [True] * 3


def test_the_test_message_and_the_test_call(owner, local_servers):
    with Mailbox() as sent, ModelServer() as model:
        model.reply_to = lambda request: Reply("Hello") if request.streams else calls(human={})
        mailed = send(owner, "rules", "mail", smtp=sent.url, FROM_EMAIL="help@example.com", test="")
        url = model.environment["OPENAI_BASE_URL"]
        called = send(owner, "rules", "model", MODEL="small", OPENAI_BASE_URL=url, test="")

    assert "on its way to olga@example.com" in mailed and sent.letters[0]["From"] == "help@example.com"
    assert "small called a tool" in called and saved.stored() == {}


def test_the_lines_for_signed_in_customers_have_a_secret_that_is_shown_once(owner):
    page = send(owner, "widget", "widget", new_secret="on", WIDGET_ORIGINS="https://example.com")

    secret, again = re.findall(r"&#x27;([0-9a-f]{64})&#x27;", page)  # for each platform
    assert secret == again and "verbatim" not in page
    claims = urlsafe_b64encode(b'{"email":"ann@example.com","exp":9999999999}').decode().rstrip("=")
    signed = re.search(r"prepend: &#x27;(.+?)&#x27;", page)[1] + claims  # as the Liquid makes it
    assert access.verify(f"{signed}.{hmac.new(secret.encode(), signed.encode(), 'sha256').hexdigest()}")
    assert secret not in owner.reads("setup/setting/?step=widget")
    assert "https://example.com" in owner.get("/widget")["Content-Security-Policy"]


def test_a_trial_on_a_real_order_has_no_effect(owner, orders, mailoutbox):  # noqa: F811
    id = owner.post(f"{PAGE}?step=live", {"trial": "1042"})["Location"].partition("=")[2]
    own = {"Authorization": f"Bearer {access.pass_for(access.Customer(owner.session['visitor']))}"}
    customer = Customer.known("http://localhost", id, own, transport())

    customer.says("Refund order 1042, it arrived broken", "yes")
    assert "This is a trial" in owner.reads(page_of(customer))
    owner.decides(customer, "approve")
    customer.waits()
    fire(Timer.Kind.TELL_CUSTOMER)

    assert "DRY-RUN" in customer.bubbles()[-1][1]
    assert (refunds(), Effect.objects.count(), Claim.objects.count(), mailoutbox) == ([], 0, 0, [])


def test_the_home_lists_an_order_whose_address_was_changed_until_it_ships(owner):
    store([an_order(number, status="pending") for number in ("7001", "7002")])
    saved.save({"opened": "yes"}, owner.user)
    signed = identity("ann@example.com", settings.STILLHERE_IDENTITY_SECRET)
    Customer(identity=signed).says("Send order 7001 to 9 Elm Road, Austin, TX 78701 instead", "yes")

    assert "shop/order/?changed=unshipped" in owner.reads("")
    listed = owner.reads("shop/order/?changed=unshipped")
    assert ">7001<" in listed and ">7002<" not in listed

    Order.objects.update(status="shipped")
    assert "changed=unshipped" not in owner.reads("")
