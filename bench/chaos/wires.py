"""A TCP relay between the product and one of its servers, whose connections can be cut or slowed."""

import asyncio
import random
from contextlib import suppress
from urllib.parse import urlsplit


class Wire:
    def __init__(self, url: str) -> None:
        self.target = urlsplit(url)
        self.delay = 0.0
        self.open: list[asyncio.StreamWriter] = []

    async def start(self) -> str:
        """The same server's URL, through this."""
        self.server = await asyncio.start_server(self.relay, "127.0.0.1", 0)
        port = self.server.sockets[0].getsockname()[1]
        return self.target.geturl().replace(f":{self.target.port}/", f":{port}/")

    def cut(self, chance: random.Random, share: float) -> None:
        for client in [client for client in self.open if chance.random() < share]:
            client.transport.abort()

    async def relay(self, asked: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        self.open.append(client)
        with suppress(OSError, asyncio.CancelledError):
            answered, server = await asyncio.open_connection("127.0.0.1", self.target.port)
            await asyncio.gather(self.copy(asked, server), self.copy(answered, client))
        self.open.remove(client)
        client.close()

    async def copy(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(OSError, RuntimeError):
            while data := await source.read(2**16):
                if self.delay:
                    await asyncio.sleep(self.delay)
                sink.write(data)
        sink.close()
