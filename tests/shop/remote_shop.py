"""The reference server on a port of its own, standing in for a shop's system."""

from contextlib import contextmanager
from threading import Thread
from wsgiref.simple_server import WSGIRequestHandler, make_server

from shop.backends.remote import RemoteShop
from shop.backends.remote.server import Server

SECRET = "a secret for tests"


class Quiet(WSGIRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def serving(application):
    """Gives the URL of a WSGI application."""
    with make_server("127.0.0.1", 0, application, Server, Quiet) as server:
        Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/stillhere"
        finally:
            server.shutdown()


@contextmanager
def remote_shop(application, secret=SECRET, **options):
    with serving(application) as url:
        shop = RemoteShop(url, secret, **options)
        try:
            yield shop
        finally:
            shop.close()
