"""A shop's own site, with the widget on every page. To a browser it is another site than localhost."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.browser.chat_page import ChatPage

PAGE = """<!doctype html><html lang="en"><title>Shop</title>
<meta name="viewport" content="width=device-width">
<main><h1>Shop</h1></main><script src="{chat}/widget.js" data-identity="{identity}" async></script>"""


@contextmanager
def host_site(chat, address="127.0.0.1"):
    """Yields its URL. `?identity=` stands for being signed in."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            identity = dict(parse_qsl(urlsplit(self.path).query)).get("identity", "")
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header(
                "Content-Security-Policy", f"default-src 'self'; script-src {chat}; frame-src {chat}"
            )
            self.end_headers()
            self.wfile.write(PAGE.format(chat=chat, identity=identity).encode())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer((address, 0), Page) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://{address}:{server.server_port}"
        server.shutdown()


class Widget(ChatPage):
    def __init__(self, host, url):
        super().__init__(host.frame_locator("stillhere-chat iframe"))
        self.host = host
        self.launcher = host.locator("stillhere-chat button")
        host.goto(url)

    def open(self):
        self.launcher.click()
        self.wait_until("online")
        return self
