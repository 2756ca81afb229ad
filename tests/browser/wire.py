import json
import re


class Wire:
    """Sits between a page and the real server's websocket, to lose frames, cut the line or add frames."""

    def __init__(self, page):
        self.sent = []  # the page's message frames
        self.loses_sent = False
        self.loses_received = False
        self.seq = 0
        page.route_web_socket(re.compile("/ws/"), self._connect)

    def go_silent(self):
        """As a network does that has died without saying so. A new connection works again."""
        self.loses_sent = self.loses_received = True

    def cut(self):
        self._to_page.close()
        self._to_server.close()

    def push(self, **frame):
        self._to_page.send(json.dumps(frame))

    def push_event(self, type="message", author="assistant", text="", **data):
        """An event that the server does not know of, so it must send none of its own afterwards."""
        self.seq += 1
        event = {"seq": self.seq, "type": type, "author": author, "text": text, "data": data}
        self.push(type="event", event={**event, "at": "2030-01-01T12:00:00Z"})

    def _connect(self, to_page):
        self.loses_sent = self.loses_received = False
        self._to_page, self._to_server = to_page, to_page.connect_to_server()
        self._to_page.on_message(self._from_page)
        self._to_server.on_message(self._from_server)

    def _from_page(self, text):
        if (frame := json.loads(text))["type"] == "message":
            self.sent.append(frame)
        if not self.loses_sent:
            self._to_server.send(text)

    def _from_server(self, text):
        if (frame := json.loads(text))["type"] == "event":
            self.seq = frame["event"]["seq"]
        if not self.loses_received:
            self._to_page.send(text)
