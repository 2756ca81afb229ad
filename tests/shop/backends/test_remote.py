import hashlib
import hmac
import json
import os
import subprocess
import sys
import time
from contextlib import closing
from decimal import Decimal as D
from email.utils import formatdate
from threading import Event

import httpx
import pytest
from pydantic_core import to_json

from agent.ports.shop import Refused, Unavailable
from shop.backends.in_memory import InMemoryShop
from shop.backends.remote import RemoteShop
from shop.backends.remote.server import ShopApplication
from tests.shop.records import a_line, an_order
from tests.shop.remote_shop import SECRET, remote_shop, serving


def answering(body, status=200, **headers):
    def application(request, start_response):
        request["wsgi.input"].read(int(request["CONTENT_LENGTH"]))
        start_response(f"{status} X", [(name.replace("_", "-"), value) for name, value in headers.items()])
        return [body if isinstance(body, bytes) else to_json(body)]

    return application


def refund(shop):
    return shop.refund("wf-1:refund", "1042", [{"id": "1", "quantity": 1}], D("129.00"), "坏了")


@pytest.mark.parametrize("loss", ["silence", "bad gateway", "cut short"])
def test_the_shop_pays_and_its_answer_is_lost(loss):
    theirs, paid, given_up = InMemoryShop([an_order()]), Event(), Event()
    application = ShopApplication(theirs, SECRET)

    def lossy(request, start_response):
        if paid.is_set():
            return application(request, start_response)
        [answer] = application(request, lambda *args: None)
        paid.set()
        if loss == "silence":
            given_up.wait()
        start_response("502 X" if loss == "bad gateway" else "200 OK", [("Content-Length", str(len(answer)))])
        return [answer[:20]]

    with serving(lossy) as url:
        with closing(RemoteShop(url, SECRET, timeout=0.5)) as shop, pytest.raises(Unavailable):
            refund(shop)
        given_up.set()
        assert paid.wait(30)

        with closing(RemoteShop(url, SECRET)) as shop:
            assert refund(shop)["amount"] == 129
    assert theirs.refunds == [("1042", 129)]


@pytest.mark.parametrize(
    ("status", "header", "seconds"),
    [(429, "7", 7), (409, "2", 2), (503, "9" * 400, 86400), (503, "soon", None), (503, formatdate(0), 0)],
)
def test_retry_after_is_passed_on(status, header, seconds):
    with remote_shop(answering(b"", status, Retry_After=header)) as shop, pytest.raises(Unavailable) as error:
        refund(shop)
    assert error.value.retry_after == seconds


def test_retry_after_may_be_a_date():
    busy = answering(b"", 503, Retry_After=formatdate(time.time() + 3600, usegmt=True))
    with remote_shop(busy) as shop, pytest.raises(Unavailable) as error:
        refund(shop)
    assert 3000 < error.value.retry_after <= 3600


@pytest.mark.parametrize(("given", "reason"), [("out_of_stock", "out_of_stock"), ("no", "wrong_status")])
def test_422_is_a_refusal(given, reason):
    with remote_shop(answering({"reason": given}, 422)) as shop, pytest.raises(Refused, match=reason):
        refund(shop)


@pytest.mark.parametrize(
    ("application", "cause"),
    [
        (answering(b"", 404), "status 404"),
        (answering(b"", 409), "status 409"),
        (answering(b"", 307, Location="/elsewhere"), "status 307"),
        (answering(b"<html>"), "not a JSON object"),
        (answering(b"[" * 100_000), "not a JSON object"),
        (answering(b" " * 5_000_000), "larger than"),
        (answering({"order": an_order("1043")}), "another order"),
        (answering({"order": an_order(status="ann's secret")}), "order.status"),
        (answering({"order": an_order(shipping="NaN")}), "order.shipping"),
        (answering({"order": an_order(lines=[a_line("Mug", "-1")])}), "money"),
        (answering({"order": an_order(lines=[a_line("Mug", "1", quantity=0)])}), "quantity"),
        (answering({"order": an_order(lines=[a_line("Mug", "1", refunded=2)])}), "refunded"),
        (answering({"order": an_order(lines=[a_line("Mug", "1", id="1")] * 2)}), "line ids"),
    ],
)
def test_a_wrong_answer_is_not_believed(application, cause):
    with remote_shop(application) as shop, pytest.raises(Unavailable, match=cause) as error:
        shop.order("1042")
    assert "secret" not in str(error.value)


def test_another_customers_orders_are_not_believed():
    with remote_shop(answering({"orders": [an_order()]})) as shop, pytest.raises(Unavailable):
        shop.orders_of("bob@example.com")


def test_an_answer_is_cleaned_and_completed():
    line = {"id": "1", "name": "M\x00u\ud800g", "quantity": 1, "unit_price": 0.1}
    order = {"id": "1042", "email": "Ann@example.com", "status": "pending", "placed_on": "2026-01-02"}
    order |= {"currency": "USD", "lines": [line], "demo": True, "tracking": None}

    with remote_shop(answering(json.dumps({"order": order}).encode())) as shop:
        found = shop.order("1042")

    assert found["lines"] == [a_line("Mug", "0.1", id="1", sku="")]
    assert (found["email"], found["demo"], found["tracking"]) == ("ann@example.com", False, "")


def test_the_signature_is_as_documented_and_covers_the_whole_request():
    theirs = InMemoryShop([an_order(status="pending")])
    body, now = '{"order_id": "1042", "amount": "129.00", "reason": ""}', int(time.time())
    sent = {"time": now, "method": "POST", "path": "/stillhere/cancel", "key": "k", "body": body}

    def post(signed, secret=SECRET, at=now):
        text = "\n".join(map(str, (sent | signed).values()))
        signature = "v1=" + hmac.new(secret.encode(), text.encode(), hashlib.sha256).hexdigest()
        headers = {"Stillhere-Timestamp": str(at), "Stillhere-Signature": signature, "Idempotency-Key": "k"}
        return http.post(f"{url}/cancel", content=body, headers=headers).status_code

    with serving(ShopApplication(theirs, SECRET)) as url, httpx.Client() as http:
        assert [post({part: "other"}) for part in sent] == [401] * 5
        assert post({}, secret="other") == post({"time": now - 600}, at=now - 600) == 401
        assert theirs.refunds == []
        assert post({}) == 200


@pytest.mark.parametrize(("url", "secret"), [("shop.example.com", SECRET), ("https://shop.example.com", "")])
def test_bad_settings_are_named_at_once(url, secret):
    with pytest.raises(ValueError, match=r"URL|SECRET"):
        RemoteShop(url, secret)


@pytest.mark.usefixtures("processes")
def test_the_reference_server_runs_by_itself():
    command = [sys.executable, "-m", "shop.remote.server", "--port", "0"]
    env = {"STILLHERE_SHOP_SECRET": SECRET, "PATH": os.environ["PATH"]}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip().removeprefix("STILLHERE_SHOP_URL=")
            with closing(RemoteShop(url, SECRET)) as shop:
                assert shop.order("d1001")["status"] == "delivered"
        finally:
            server.terminate()
