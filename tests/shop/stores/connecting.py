from django.db.models.functions import Now

from config import ports
from shop.stores import catalogue
from shop.stores.models import OrderVersion
from tests.shop.records import a_product
from tests.shop.stores import STAND_INS

PRODUCTS = [
    a_product(sku, "Shirt", price, category="Clothes", attributes={"size": sku})
    for sku, price in {"S": "20.00", "M": "25.00", "L": "25.00", "XL": "32.00"}.items()
]


def connect(servers, settings, platform, orders, products=PRODUCTS):
    store = servers.enter_context(STAND_INS[platform](orders, products).running())
    for name, value in store.environment.items():
        setattr(settings, name, value)
    settings.STILLHERE_HAS_STORE = True
    catalogue.copy_products((shop := ports.shop()).platform)
    store.calls.clear()
    return store, shop


def let_the_store_finish():
    """The time for which a request with no answer may still be running there."""
    OrderVersion.objects.update(busy_until=Now())
