"""A shop's endpoint, which checks signatures with the Standard Webhooks library."""

import base64
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from standardwebhooks import Webhook

SECRET = "whsec_" + base64.b64encode(b"a secret that is only for tests!").decode()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Webhook(SECRET).verify(body, dict(self.headers)))
        self.server.ids.append(self.headers["webhook-id"])
        status, headers = self.server.answers.pop(0) if self.server.answers else (204, {})
        if status == "trickle":
            self.trickle()
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def trickle(self):
        try:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            while not self.server.closing.wait(0.05):
                self.wfile.write(b".")
        except OSError:
            pass

    def log_message(self, *args):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks?token=private"
        self.received, self.ids, self.answers, self.closing = [], [], [], Event()

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()
