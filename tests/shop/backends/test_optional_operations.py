"""A shop that lacks an operation says so in one way, however it is connected."""

from decimal import Decimal as D

import pytest

from agent.flows.effects import refused
from agent.ports.shop import Shop, Unavailable, Unsupported, optional
from shop.backends.in_memory import InMemoryShop
from shop.backends.remote.server import ShopApplication
from tests.shop.records import an_order
from tests.shop.remote_shop import SECRET, remote_shop

ONE = [{"id": "1", "quantity": 1}]


class Plain:
    def order(self, order_id: str):
        return InMemoryShop([an_order()]).order(order_id)


class Subclass(Plain, Shop):
    pass


class Proxy:
    def __getattr__(self, name):
        return getattr(Plain(), name)


def assert_lacks_them(shop):
    for operation, *arguments in [
        (optional(shop).remove_items, ONE, D(1)),
        (optional(shop).compensate, ONE, D(1), ""),
        (optional(shop).replace, ONE, ""),
    ]:
        with pytest.raises(Unsupported) as caught:
            operation("k", "1042", *arguments)
        assert refused(caught.value.reason)["said"][0]["handover"]


@pytest.mark.parametrize("own", [Plain, Subclass, Proxy])
def test_a_class_of_ones_own(own):
    assert_lacks_them(own())
    with remote_shop(ShopApplication(own(), SECRET)) as shop:
        assert_lacks_them(shop)
        assert shop.order("1042") == an_order()


@pytest.mark.parametrize("status", ["404 Not Found", "405 Method Not Allowed", "501 Not Implemented"])
def test_a_remote_shop_may_lack_only_the_optional_ones(status):
    def application(request, start_response):
        start_response(status, [])
        return [b"<h1>No</h1>"]

    with remote_shop(application) as shop:
        assert_lacks_them(shop)
        with pytest.raises(Unavailable):
            shop.refund("k", "1042", ONE, D(1), "")
