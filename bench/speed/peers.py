"""Starting the plain stack and Aegra on the same servers as Stillhere, each with a database of its own."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from websockets.asyncio.client import connect

from bench.talking import FIRST_ORDER, ORDERS, Ask, Opener, stillhere_at
from config.home import Home
from config.local import record
from config.local.addresses import free_port
from config.local.product import ROOT
from tests.orders import Orders
from tests.stack import Stack
from tests.waiting import wait_for


def environment(stack: Stack, name: str, *, with_saver: bool = True) -> dict[str, str]:
    with psycopg.connect(stack.database_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    own = urlsplit(stack.database_url)._replace(path=f"/{name}").geturl()
    if with_saver:
        with PostgresSaver.from_conn_string(own) as saver:
            saver.setup()
    broker = urlsplit(record.running(Home(stack.home))["redis_url"])._replace(path="/1").geturl()
    servers = {"DATABASE_URL": own, "SHOP_DATABASE_URL": stack.database_url, "REDIS_URL": broker}
    return stack.env | servers | {"PYTHONPATH": str(ROOT), "STILLHERE_DEMO": "on", "CELERY_SKIP_CHECKS": "1"}


@contextmanager
def running(stack: Stack, env: dict[str, str], *command: Any) -> Iterator[None]:
    with (stack.home / "logs" / "peers.log").open("a") as log:
        process = subprocess.Popen(
            list(map(str, command)), env=env, cwd=stack.folder, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait_until_it_listens(stack: Stack, port: int) -> None:
    def answers() -> bool:
        with suppress(httpx.TransportError):
            return bool(httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False))
        return False

    try:
        wait_for(answers, "a peer to start", 300)
    except AssertionError:
        sys.exit((stack.home / "logs" / "peers.log").read_text()[-2000:])


@contextmanager
def plain(stack: Stack) -> Iterator[Opener]:
    env, port = environment(stack, "plain"), free_port()

    @asynccontextmanager
    async def conversation(http: httpx.AsyncClient) -> AsyncIterator[Ask]:
        async with connect(f"ws://127.0.0.1:{port}/ws/{uuid4().hex}", proxy=None) as socket:

            async def ask(text: str) -> str:
                await socket.send(json.dumps({"text": text}))
                return json.loads(await socket.recv())["text"]

            yield ask

    python = [sys.executable, "-m"]
    with (
        running(stack, env, *python, "celery", "-A", "bench.speed.plain", "worker"),
        running(stack, env, *python, "uvicorn", "bench.speed.plain:application", "--port", port),
    ):
        wait_until_it_listens(stack, port)
        yield conversation


@contextmanager
def as_our_agent(encoder: str) -> Iterator[Opener]:
    env = {"STILLHERE_AGENT": "bench.speed.job:graph", "STILLHERE_ENCODER": encoder, "PYTHONPATH": str(ROOT)}
    with Stack(env | {"STILLHERE_RATE_LIMITS": "off"}) as stack:
        Orders(stack, ORDERS, FIRST_ORDER)
        yield stillhere_at(stack.url)


@contextmanager
def aegra(stack: Stack, python: Path) -> Iterator[Opener]:
    env, port = environment(stack, "aegra", with_saver=False) | {"LOG_LEVEL": "WARNING"}, free_port()
    (stack.folder / "aegra.json").write_text(
        json.dumps({"graphs": {"job": f"{ROOT}/bench/speed/job.py:graph"}})
    )
    url = f"http://127.0.0.1:{port}/threads"

    @asynccontextmanager
    async def conversation(http: httpx.AsyncClient) -> AsyncIterator[Ask]:
        thread = (await http.post(url, json={})).raise_for_status().json()["thread_id"]

        async def ask(text: str) -> str:
            """To the end of the stream, since the thread takes no other message before. Its `wait` polls."""
            run = {"assistant_id": "job", "input": {"messages": [text]}, "stream_mode": ["updates"]}
            return (await http.post(f"{url}/{thread}/runs/stream", json=run)).text.partition('"reply"')[2]

        yield ask

    with running(
        stack, env, python, "-m", "uvicorn", "aegra_api.main:app", "--port", port, "--no-access-log"
    ):
        wait_until_it_listens(stack, port)
        yield conversation
