"""The platform that the settings name."""

from functools import lru_cache
from typing import Any

from django.conf import settings

from shop.stores.platform import Platform
from shop.stores.shopify import Shopify
from shop.stores.woocommerce import WooCommerce

# What each is made from, after STILLHERE_<ITS NAME>_.
SETTINGS = {
    "shopify": ("URL", "TOKEN", "CLIENT_ID", "CLIENT_SECRET"),
    "woocommerce": ("URL", "KEY", "SECRET"),
}


def connected(values: Any = settings) -> Platform | None:
    if (kind := values.STILLHERE_SHOP) not in SETTINGS:
        return None
    names = [f"STILLHERE_{kind.upper()}_{part}" for part in SETTINGS[kind]]
    return _platform(kind, names[0] in values.STILLHERE_GUARDED, *(getattr(values, name) for name in names))


@lru_cache(2)
def _platform(kind: str, public_only: bool, *given: str) -> Platform:
    """Kept, with its connections and its token."""
    return (Shopify if kind == "shopify" else WooCommerce)(*given, public_only=public_only)
