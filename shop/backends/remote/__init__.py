"""The shop port over HTTP. docs/remote-shop.md describes the protocol."""

from shop.backends.remote.client import RemoteShop

__all__ = ["RemoteShop"]
