"""The order flows in the running product, with a shop's own system and a mail server behind it."""

from decimal import Decimal

import pytest

from shop.backends.remote.server import ShopApplication
from tests.agent.flows.outfitter import ANN, an_outfitter
from tests.client import Customer
from tests.mailbox import Mailbox
from tests.shop.remote_shop import SECRET, serving
from tests.stack import Stack
from tests.waiting import wait_for

pytestmark = pytest.mark.usefixtures("processes")


class ForgetfulShop:
    """It carries out every cancellation, and its answer to the first is lost."""

    def __init__(self):
        self.shop, self.keys = an_outfitter(status="pending"), []
        self.application = ShopApplication(self.shop, SECRET)

    def __call__(self, request, start_response):
        if request["PATH_INFO"].endswith("/cancel"):
            self.keys.append(request["HTTP_IDEMPOTENCY_KEY"])
            if len(self.keys) == 1:
                self.application(request, lambda *args: None)
                start_response("502 Bad Gateway", [])
                return []
        return self.application(request, start_response)


@pytest.fixture(scope="module")
def remote():
    return ForgetfulShop()


@pytest.fixture(scope="module")
def mailbox():
    with Mailbox() as running:
        yield running


@pytest.fixture(scope="module")
def product(remote, mailbox):
    with serving(remote) as url:
        env = {"STILLHERE_SHOP_URL": url, "STILLHERE_SHOP_SECRET": SECRET, "EMAIL_URL": mailbox.url}
        with Stack(env, ["--no-demo", "--workers", "1"]) as running:
            yield running


def test_the_code_comes_by_mail_and_is_in_no_reply_or_log(product, remote, mailbox):
    customer = Customer(product.url)
    customer.says(f"Change the address of order 3002 to 22 Baker Street, London. My email is {ANN}")
    code = mailbox.code_for(ANN)
    assert not any(code in event["text"] or "card" in event["data"] for event in customer.events())

    customer.says(code, "yes")

    assert remote.shop.orders["3002"]["address"] == "22 Baker Street, London"
    assert len(mailbox.letters) == 1 and code not in product.logs()


def test_a_shop_that_pays_and_loses_its_answer_pays_once(product, remote):
    customer = Customer(product.url)
    customer.says(f"Cancel order 3001, my email is {ANN}", "yes")
    wait_for(lambda: customer.case["status"] == "done", "the second try")

    assert remote.shop.refunds == [("3001", Decimal("25.00"))]
    assert remote.keys == [remote.keys[0]] * 2
    assert sum("is cancelled" in event["text"] for event in customer.events()) == 1
