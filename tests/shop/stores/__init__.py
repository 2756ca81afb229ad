from tests.shop.stores.shopify import Shopify
from tests.shop.stores.woocommerce import WooCommerce

STAND_INS = {"shopify": Shopify, "woocommerce": WooCommerce}
