import asyncio
import random
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count, cycle
from pathlib import Path

import httpx

from bench.chaos.checker import broken_promises
from bench.chaos.cluster import Cluster
from bench.chaos.faults import Faults
from bench.chaos.outside import Model, Shop, Store
from bench.chaos.people import SECRET, Customer, Record, World
from bench.chaos.scripts import SCRIPTS, TRIPS
from config.local.product import ROOT
from tests.shop import remote_shop
from tests.waiting import wait_for

# The chance that a worker dies just before it publishes a turn, and just before it records an effect.
TRAPS = [0.01, 0.05]


@dataclass
class Outcome:
    customers: int = 0
    turns: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    mischief: Counter[str] = field(default_factory=Counter)
    damage: list[str] = field(default_factory=list)


class Chaos:
    def __init__(self, world: World, seed: int, scripts: Iterable[str]) -> None:
        self.scripts = list(scripts)
        self.world, self.chance, self.numbers = world, random.Random(seed), count(1)
        self.enough = asyncio.Event()
        self.undisturbed: dict[str, Record] = {}

    def customer(self, script: str) -> Customer:
        return Customer(self.world, script, next(self.numbers), self.chance.random())

    async def rehearse(self) -> None:
        for record in await asyncio.gather(*(self.customer(script).visit() for script in self.scripts)):
            if damage := list(broken_promises(record, record, self.world.shop)):
                said = [event["text"] for event in record.operators_view]
                raise AssertionError(f"{record.script!r} goes wrong with no fault: {damage} {said}")
            self.undisturbed[record.script] = record

    async def play(
        self,
        turns: int,
        faults: int,
        at_once: int,
        *,
        without: str = "",
        traps: list[float] = TRAPS,
        scripts: Iterable[str] = (),
    ) -> Outcome:
        """New customers come until there have been that many turns. A worker's own deaths come on top."""
        world, outcome, records = self.world, Outcome(), []
        dealer, order = Faults(world.cluster, self.chance.getrandbits(32)), cycle(scripts or self.scripts)
        world.mischief = outcome.mischief

        def on_turn() -> None:
            outcome.turns += 1
            if dealer.dealt.total() < faults * outcome.turns / turns:
                dealer.deal()

        async def one_after_another() -> None:
            while outcome.turns < turns and not self.enough.is_set():
                records.append(await self.customer(next(order)).visit())

        await world.cluster.restart_workers(without, traps)
        world.on_turn = on_turn
        world.cluster.armed.write_text("")
        await asyncio.gather(*(one_after_another() for _ in range(at_once)))
        await dealer.end()
        deaths = len(world.cluster.armed.read_text().split())
        world.cluster.armed.unlink()
        outcome.customers, outcome.faults = (
            len(records),
            dealer.dealt + Counter({"worker killed at a weak point": deaths}),
        )
        outcome.damage = [
            f"{record.email} ({record.script}): {broken}"
            for record in records
            for broken in broken_promises(record, self.undisturbed[record.script], world.shop)
        ]
        return outcome


@asynccontextmanager
async def chaos(
    seed: int, slowest: float, home: Path | None = None, *, own_agent: bool = False, store: str = ""
) -> AsyncIterator[Chaos]:
    shop, scripts = Store(store) if store else Shop(), list(TRIPS if own_agent else SCRIPTS)
    shop.take_orders(700000, "stranger@example.com")
    with (
        tempfile.TemporaryDirectory(prefix="stillhere-chaos-") as scratch,
        Model(seed, slowest) as model,
        shop.stand_in.running() if store else remote_shop.serving(shop.application) as served,
    ):
        settings = model.environment | {"STILLHERE_IDENTITY_SECRET": SECRET, "STILLHERE_RATE_LIMITS": "off"}
        if store:
            settings |= served.environment | {"STILLHERE_REVIEW_ALL": "off"}
            scripts = list(filter(shop.can_play, scripts))
        else:
            settings |= {"STILLHERE_SHOP_URL": served, "STILLHERE_SHOP_SECRET": remote_shop.SECRET}
        cluster = Cluster((home or Path(scratch, "home")).resolve(), settings, seed)
        if own_agent:
            cluster.env["STILLHERE_AGENT"] = f"{ROOT}/examples/trip_desk/agent.py:graph"
            shop.bookings = cluster.home.path / "bookings.sqlite3"
        async with cluster.running(), httpx.AsyncClient(timeout=20, trust_env=False) as http:
            if store:
                await asyncio.to_thread(
                    wait_for, lambda: cluster.stillhere("export_data", "products"), "the catalogue"
                )
            rehearsed = Chaos(World(cluster, shop, model, http), seed, scripts)
            await rehearsed.rehearse()
            if store:
                shop.lose_answers(random.Random(seed))
            yield rehearsed
