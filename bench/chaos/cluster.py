"""PostgreSQL, Valkey, two web processes, three workers and a scheduler. Whatever dies is started again."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from bench.chaos.wires import Wire
from config.home import Home, cache_path
from config.local.addresses import free_port
from config.local.binaries import server_programs
from config.local.part import Part
from config.local.postgres import postgres
from config.local.product import ROOT, STILLHERE, is_ready
from config.local.servers import database_fault
from config.local.valkey import valkey
from tests.environment import without_settings
from tests.waiting import wait_for

OPERATORS = """
from django.contrib.auth.models import User
from django.core.management import call_command
for name in ("first", "second"):
    User.objects.create_superuser(name)
    call_command("token", name)
"""


class Cluster:
    def __init__(self, folder: Path, settings: dict[str, str], seed: int) -> None:
        self.home, self.seeds = Home(folder), count(seed * 10**6)
        self.env = without_settings(os.environ) | settings | {"STILLHERE_HOME": str(folder)}
        self.env |= {"DJANGO_SETTINGS_MODULE": "config.settings", "PYTHONPATH": str(ROOT)}
        ports = [free_port(), free_port()]
        self.urls = [f"http://127.0.0.1:{port}" for port in ports]
        self.commands = [["worker"]] * 3 + [["web", "--port", str(port)] for port in ports] + [["scheduler"]]
        self.pids = [0] * len(self.commands)
        self.servers: dict[str, Part] = {}
        self.armed = folder / "armed"
        self.without, self.traps = "", [0.0, 0.0]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        programs = server_programs(cache_path())
        self.servers["postgres"], database_url = postgres(self.home, programs, 200)
        self.servers["valkey"], redis_url = valkey(self.home, programs)
        self.wires = [Wire(database_url), Wire(redis_url)]
        try:
            for part in self.servers.values():
                part.start()
            wait_for(lambda: not database_fault(database_url), "PostgreSQL")
            self.env |= {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
            self.stillhere("prepare")
            self.tokens = self.stillhere("shell", "-v0", "-c", OPERATORS).split()
            self.env |= {
                "DATABASE_URL": await self.wires[0].start(),
                "REDIS_URL": await self.wires[1].start(),
            }
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            with (
                (self.home.folder("logs") / "product.log").open("a") as log,
                subprocess.Popen(
                    [sys.executable, "-m", "bench.chaos.processes"],
                    env=self.env,
                    cwd=self.home.path,
                    stderr=log,
                    start_new_session=True,
                    **pipes,
                ) as self.parent,
            ):
                tending = asyncio.create_task(self.tend())
                try:
                    await self.ready()
                    yield
                finally:
                    tending.cancel()
        finally:
            for part in self.servers.values():
                part.process.send_signal(part.kill_signal)
                part.process.wait()

    def stillhere(self, *command: str) -> str:
        return subprocess.run(
            [*STILLHERE, *command], env=self.env, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    async def ready(self) -> None:
        await asyncio.to_thread(wait_for, lambda: all(map(is_ready, self.urls)), "the product", 120)

    async def tend(self) -> None:
        while True:
            for part in self.servers.values():
                if part.has_ended():
                    part.start()
            for n, command in enumerate(self.commands):
                if not (self.pids[n] and psutil.pid_exists(self.pids[n])):
                    order = {"command": command, "without": self.without, "traps": self.traps}
                    order |= {"armed": str(self.armed), "seed": next(self.seeds)}
                    print(json.dumps(order), file=self.parent.stdin, flush=True)
                    self.pids[n] = int(self.parent.stdout.readline())
            await asyncio.sleep(0.2)

    def pids_of(self, role: str) -> list[int]:
        if role in self.servers:
            return [self.servers[role].process.pid]
        return [pid for pid, command in zip(self.pids, self.commands, strict=True) if command[0] == role]

    def strike(self, pid: int, blow: signal.Signals = signal.SIGKILL) -> None:
        """Only while it is one of ours: by now its id may be another process's."""
        with suppress(psutil.Error):
            if (process := psutil.Process(pid)).ppid() in (os.getpid(), self.parent.pid):
                process.send_signal(blow)

    async def restart_workers(self, without: str, traps: list[float]) -> None:
        self.without, self.traps = without, traps
        for pid in self.pids_of("worker"):
            self.strike(pid)
        await self.ready()
