"""Keeps an address that was typed into a page from reaching the server's own network."""

import socket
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


class PublicOnly(httpx.HTTPTransport):
    """Connects to the very address that it checked, since a name can change between the two."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        try:
            request.url = url.copy_with(host=public_address(url.host))
        except OSError as error:
            raise httpx.ConnectError(str(error), request=request) from error
        request.extensions["sni_hostname"] = url.host
        try:
            return super().handle_request(request)
        finally:
            request.url = url
