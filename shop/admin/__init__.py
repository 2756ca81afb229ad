from shop.admin import orders, products, worklists

__all__ = ["orders", "products", "worklists"]
