"""The shop that Stillhere keeps in its own tables."""

from shop.backends.builtin.shop import BuiltinShop, records_of

__all__ = ["BuiltinShop", "records_of"]
