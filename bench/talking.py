"""Customers who ask where their orders are, and the clock on them."""

import asyncio
import json
import random
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from uuid import uuid4

import httpx
from websockets.asyncio.client import ClientConnection, connect

Ask = Callable[[str], Awaitable[str]]
Opener = Callable[[httpx.AsyncClient], AbstractAsyncContextManager[Ask]]  # of one conversation

FIRST_ORDER, ORDERS, TURNS = 880001, 1000, 10
PHRASES = [
    "Where is order {order}? My email is {email}",
    "can you track order {order} for me, I used {email}",
    "Has my order {order} shipped yet? {email}",
]


def messages(chance: random.Random, count: int = TURNS) -> list[str]:
    orders = [FIRST_ORDER + n for n in chance.sample(range(ORDERS), count)]
    return [chance.choice(PHRASES).format(order=order, email=f"{order}@example.com") for order in orders]


async def open_socket(http: httpx.AsyncClient, url: str) -> ClientConnection:
    opened = (await http.post(f"{url}/api/v1/conversations", json={})).raise_for_status().json()
    address = f"{url.replace('http', 'ws')}/ws/v1/conversations/{opened['id']}"
    return await connect(
        address, additional_headers={"Authorization": f"Bearer {opened['token']}"}, proxy=None
    )


def stillhere_at(url: str) -> Opener:
    @asynccontextmanager
    async def conversation(http: httpx.AsyncClient) -> AsyncIterator[Ask]:
        async with await open_socket(http, url) as socket:

            async def ask(text: str) -> str:
                await socket.send(json.dumps({"type": "message", "client_id": uuid4().hex, "text": text}))
                while True:
                    frame = json.loads(await socket.recv())
                    assert frame["type"] != "error", frame
                    event = frame.get("event", {})
                    if (event.get("type"), event.get("author")) == ("message", "assistant"):
                        return event["text"]

            yield ask

    return conversation


async def timed(ask: Ask, text: str) -> float:
    began = time.perf_counter()
    reply = await asyncio.wait_for(ask(text), 120)
    assert "delivered" in reply, reply
    return time.perf_counter() - began


async def talk(opener: Opener, conversations: Sequence[Sequence[str]], at_once: int = 1) -> list[float]:
    """The seconds from each message to its reply. A customer writes again as soon as they are answered."""
    seconds, waiting = [], iter(conversations)

    async def customer(http: httpx.AsyncClient) -> None:
        for texts in waiting:
            async with opener(http) as ask:
                seconds.extend([await timed(ask, text) for text in texts])

    async with httpx.AsyncClient(timeout=120, trust_env=False) as http:
        await asyncio.gather(*(customer(http) for _ in range(at_once)))
    return seconds


def percentile(values: Sequence[float], which: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[which - 1]
