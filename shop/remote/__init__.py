"""The shop port over HTTP. docs/remote-shop.md describes the protocol."""

from shop.remote.client import RemoteShop

__all__ = ["RemoteShop"]
