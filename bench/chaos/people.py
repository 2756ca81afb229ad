"""Customers with two tabs each, and two operators. They retry as a browser does, and note what they see."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from uuid import uuid4

import httpx
import jwt
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from bench.chaos.cluster import Cluster
from bench.chaos.outside import Model, Shop
from bench.chaos.scripts import APPROVE, ATTACH, EVERY, REJECT, Say
from tests.chat.web.attachments.samples import PDF

SECRET = "signs the identities of a chaos run's customers"


@dataclass
class Record:
    """All that the checker is given."""

    script: str
    orders: list[str]
    email: str
    tabs: list[list[dict]] = field(default_factory=lambda: [[], []])  # the events that each received
    acks: dict[str, list[int]] = field(default_factory=dict)  # by client id, in the order of sending
    decisions: list[list[int]] = field(default_factory=list)  # the statuses that two operators got
    prying: list[int] = field(default_factory=list)  # those got for what is not theirs
    operators_view: list[dict] = field(default_factory=list)
    cases: list[tuple] = field(default_factory=list)
    stuck: str = ""


@dataclass
class World:
    cluster: Cluster
    shop: Shop
    model: Model
    http: httpx.AsyncClient
    patience: float = 180
    on_turn: Callable[[], None] = lambda: None
    mischief: Counter[str] = field(default_factory=Counter)
    conversations: list[str] = field(default_factory=list)


class Customer:
    def __init__(self, world: World, script: str, number: int, seed: float) -> None:
        self.world, self.chance, email = world, random.Random(seed), f"c{number}@example.com"
        self.record = Record(script, world.shop.take_orders(700000 + 10 * number, email), email)
        self.sockets, self.token = [None, None], ""
        self.changed = asyncio.Condition()

    async def visit(self) -> Record:
        identity = jwt.encode({"email": self.record.email, "exp": time.time() + 86400}, SECRET)
        opened = (await self.request("POST", "/conversations", json={"identity": identity})).json()
        self.id, self.token = opened["id"], opened["token"]
        self.world.conversations.append(self.id)
        tabs = [asyncio.create_task(self.keep_open(tab)) for tab in (0, 1)]
        try:
            for line in EVERY[self.record.script].lines:
                async with asyncio.timeout(self.world.patience):
                    await self.play(line)
                    await self.settle()
        except (TimeoutError, LookupError) as error:
            self.record.stuck = f"{type(error).__name__} at {line}"
        for tab in tabs:
            tab.cancel()
        await self.look_back()
        return self.record

    async def play(self, line: Say | list[Say] | str) -> None:
        seen = len(self.record.tabs[0])
        if line in (APPROVE, REJECT):
            await self.race_operators(line)
        elif line == ATTACH:
            file = await self.request(
                "POST", f"/conversations/{self.id}/attachments", files={"file": ("a.pdf", PDF)}
            )
            await self.send(0, {"files": [file.json()["id"]], "reply_to": seen})
        else:
            for say in line if isinstance(line, list) else [line]:
                names = (*self.record.orders, "700001")
                say = replace(
                    say,
                    **{part: getattr(say, part).format(*names, other=names[-1]) for part in ("text", "call")},
                )
                self.world.model.expect(say)
                self.world.mischief["sent from two tabs at once"] += say.tabs > 1
                tabs = self.chance.sample([0, 1], say.tabs)
                await asyncio.gather(*(self.send(tab, {"text": say.text, "reply_to": seen}) for tab in tabs))

    async def send(self, tab: int, message: dict) -> None:
        """Until it is acknowledged, and now and then once more from the other tab."""
        frame = {"type": "message", "client_id": uuid4().hex, **message}
        acks = self.record.acks[frame["client_id"]] = []
        again = self.chance.random() < 0.1
        self.world.mischief["message sent again"] += again
        for wanted, sender in enumerate([tab, 1 - tab][: 1 + again], 1):
            while len(acks) < wanted:
                with suppress(WebSocketException, TimeoutError):
                    if self.sockets[sender]:
                        await self.sockets[sender].send(json.dumps(frame))
                    await asyncio.wait_for(self.until(lambda wanted=wanted: len(acks) >= wanted), 1.5)
                await asyncio.sleep(0 if len(acks) >= wanted else 0.1)
        self.world.on_turn()

    async def race_operators(self, decision: str) -> None:
        tokens = self.world.cluster.tokens
        pending = await self.request("GET", f"/approvals?status=pending&conversation={self.id}", tokens[0])
        path = f"/approvals/{pending.json()['items'][0]['id']}/decision"
        self.record.prying.append((await self.request("POST", path, json={"decision": APPROVE})).status_code)
        answers = await asyncio.gather(
            *(self.request("POST", path, token, json={"decision": decision}) for token in tokens)
        )
        self.record.decisions.append([answer.status_code for answer in answers])
        self.world.mischief["two operators raced"] += 1
        self.world.on_turn()

    async def settle(self) -> None:
        """Until nothing is left to do, and both tabs have been sent all of it."""
        with suppress(TimeoutError):
            await asyncio.wait_for(
                self.until(
                    lambda: self.record.tabs[0][-1:] and self.record.tabs[0][-1]["author"] != "customer"
                ),
                5,
            )
        while (await self.request("GET", f"/conversations/{self.id}")).json()["busy"]:
            await asyncio.sleep(0.3)
        known = self.record.tabs[0][-1]["seq"] if self.record.tabs[0] else 0
        last = known + len(
            (await self.request("GET", f"/conversations/{self.id}/events?after={known}")).json()["events"]
        )
        await self.until(lambda: all(events and events[-1]["seq"] >= last for events in self.record.tabs))

    async def look_back(self) -> None:
        operator, own = self.world.cluster.tokens[0], f"/conversations/{self.id}"
        self.record.operators_view = (await self.request("GET", f"{own}/events", operator)).json()["events"]
        cases = (await self.request("GET", own)).json()["cases"]
        self.record.cases = [(case["flow"], case["status"], case["completed_steps"]) for case in cases]
        if (other := self.chance.choice(self.world.conversations)) != self.id:
            self.record.prying.append(
                (await self.request("GET", f"/conversations/{other}/events")).status_code
            )

    async def keep_open(self, tab: int) -> None:
        events, headers = self.record.tabs[tab], {"Authorization": f"Bearer {self.token}"}
        while True:
            url = f"{self.world.cluster.urls[tab].replace('http', 'ws')}/ws/v1/conversations/{self.id}"
            with suppress(WebSocketException, OSError, EOFError):
                after = events[-1]["seq"] if events else 0
                async with connect(f"{url}?after={after}", additional_headers=headers, proxy=None) as socket:
                    self.sockets[tab] = socket
                    async for text in socket:
                        if (frame := json.loads(text))["type"] == "event":
                            events.append(frame["event"])
                        elif frame["type"] == "ack":
                            self.record.acks[frame["client_id"]].append(frame["seq"])
                        async with self.changed:
                            self.changed.notify_all()
            self.sockets[tab] = None
            await asyncio.sleep(0.3)

    async def until(self, condition: Callable[[], object]) -> None:
        async with self.changed:
            await self.changed.wait_for(condition)

    async def request(self, method: str, path: str, token: str = "", **body: object) -> httpx.Response:
        headers = {"Authorization": f"Bearer {token or self.token}"} if self.token else {}
        while True:
            with suppress(httpx.TransportError):
                url = f"{self.chance.choice(self.world.cluster.urls)}/api/v1{path}"
                if (
                    answer := await self.world.http.request(method, url, headers=headers, **body)
                ).status_code < 500:
                    return answer
            await asyncio.sleep(0.3)
