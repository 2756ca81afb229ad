"""A real SMTP server on this machine, which keeps what it is sent."""

import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from config.local.addresses import free_port


class Mailbox:
    def __init__(self):
        self.server = Controller(self, hostname="127.0.0.1", port=free_port(), ready_timeout=60)
        self.url, self.letters = f"smtp://127.0.0.1:{self.server.port}", []

    def __enter__(self):
        self.server.start()
        return self

    def __exit__(self, *error):
        self.server.stop()

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def code_for(self, address):
        """From the latest letter to that address."""
        letter = [letter for letter in self.letters if letter["To"] == address][-1]
        return re.search(r"is (\d{6})\b", letter.get_content())[1]
