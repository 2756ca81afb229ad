"""The blows. One falls after every few turns, so that however slow the machine is, the run goes on."""

import asyncio
import random
import signal
from collections import Counter
from contextlib import suppress

from redis import RedisError
from redis.asyncio import Redis

from bench.chaos.cluster import Cluster

FROZEN_SECONDS = 11  # the sweeper takes a silent worker's conversations after 8
WEIGHTS = {
    "worker killed": 20,
    "web process killed": 12,
    "scheduler killed": 8,
    "worker frozen": 6,
    "Valkey flushed": 14,
    "Valkey killed": 5,
    "PostgreSQL crashed": 3,
    "connections cut": 20,
    "connections delayed": 12,
}


class Faults:
    def __init__(self, cluster: Cluster, seed: int) -> None:
        self.cluster, self.chance = cluster, random.Random(seed)
        self.dealt: Counter[str] = Counter()
        self.under_way: set[asyncio.Task] = set()
        self.is_frozen = False

    def deal(self) -> None:
        """Each kind once, and then by weight."""
        new = [name for name in WEIGHTS if name not in self.dealt]
        name = self.chance.choice(new) if new else self.chance.choices([*WEIGHTS], [*WEIGHTS.values()])[0]
        if name == "worker frozen" and self.is_frozen:
            name = "worker killed"
        self.is_frozen |= name == "worker frozen"
        self.dealt[name] += 1
        self.under_way.add(asyncio.create_task(self.carry_out(name, random.Random(self.chance.random()))))

    async def carry_out(self, name: str, chance: random.Random) -> None:
        await asyncio.sleep(chance.uniform(0, 0.2))
        cluster, wire = self.cluster, chance.choice(self.cluster.wires)
        if name == "worker frozen":
            cluster.strike(pid := chance.choice(cluster.pids_of("worker")), signal.SIGSTOP)
            await asyncio.sleep(FROZEN_SECONDS)
            cluster.strike(pid, signal.SIGCONT)
            self.is_frozen = False
        elif name == "Valkey flushed":
            with suppress(RedisError, OSError):
                async with Redis.from_url(cluster.wires[1].target.geturl()) as valkey:
                    await valkey.flushall()
        elif name == "connections cut":
            wire.cut(chance, chance.uniform(0.1, 1))
        elif name == "connections delayed":
            wire.delay = chance.uniform(0.01, 0.3)
            await asyncio.sleep(chance.uniform(0.2, 1.5))
            wire.delay = 0
        else:
            role = name.split()[0].lower().replace("postgresql", "postgres")
            cluster.strike(chance.choice(cluster.pids_of(role)))

    async def end(self) -> None:
        await asyncio.gather(*self.under_way)
