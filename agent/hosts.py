"""Keeps an address that was typed into a page from reaching the server's own network."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address

import httpx


class PrivateHost(OSError):
    def __init__(self, host: str) -> None:
        super().__init__(
            f"{host} is on a private network. To allow that, set STILLHERE_PRIVATE_ADDRESSES=on "
            "in the server's environment."
        )


def public_address(host: str) -> str:
    """One that the name stands for now, if all of them are public."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [ip_address(str(one[4][0]).partition("%")[0]) for one in found]
    if not all((getattr(one, "ipv4_mapped", None) or one).is_global for one in addresses):
        raise PrivateHost(host)
    return str(addresses[0])


@contextmanager
def _pinned(request: httpx.Request, address: str) -> Iterator[None]:
    """To the very address that was checked, since a name can change between the two."""
    url = request.url
    request.url, request.extensions["sni_hostname"] = url.copy_with(host=address), url.host
    try:
        yield
    finally:
        request.url = url


def _address_for(request: httpx.Request) -> str:
    try:
        return public_address(request.url.host)
    except OSError as error:
        raise httpx.ConnectError(str(error), request=request) from error


class PublicOnly(httpx.HTTPTransport):
    def handle_request(self, request: httpx.Request) -> httpx.Response:
        with _pinned(request, _address_for(request)):
            return super().handle_request(request)


class AsyncPublicOnly(httpx.AsyncHTTPTransport):
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        with _pinned(request, await asyncio.to_thread(_address_for, request)):
            return await super().handle_async_request(request)
