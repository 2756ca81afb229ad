import fcntl
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Self

from config.errors import CannotRun
from config.home import Home

from . import record
from .part import Part

TICK = 0.05
GRACE = 5
FAILURES_AT_START = 4


class Supervisor:
    """Owns a home while it is entered: restarts the parts that die, and stops them all on the way out."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.facts: dict[str, str] = {}
        # Started first to last and stopped last to first, so the servers outlive their clients.
        self._stages: list[list[Part]] = []

    def __enter__(self) -> Self:
        self._lock = (self.home.folder("run") / "up.lock").open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._lock.close()
            raise CannotRun(
                f"Stillhere is already running in {self.home.path}. "
                "Stop it, or set STILLHERE_HOME to another folder."
            ) from None
        orphans = map(record.living, record.read(self.home).get("processes", []))
        record.kill([orphan for orphan in orphans if orphan])
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        while self._stages:
            _stop(self._stages.pop())
        record.erase(self.home)
        self._lock.close()

    @property
    def parts(self) -> list[Part]:
        return [part for stage in self._stages for part in stage]

    def start(self, *parts: Part) -> None:
        self._stages.append([])
        for part in parts:
            part.start()
            self._stages[-1].append(part)
            self._write_record()

    def run_to_end(self, part: Part) -> int:
        others = self.parts
        self.start(part)
        while not part.has_ended():
            self._tend(others)
        self._stages.pop()
        return part.process.returncode

    def wait_until(self, is_ready: Callable[[], bool], every: float = TICK) -> None:
        """While starting, a part that keeps failing ends the attempt."""
        while not is_ready():
            for part in self.parts:
                if part.failures >= FAILURES_AT_START and part.has_ended():
                    where = part.log or "above."
                    raise CannotRun(f"{part.role} cannot start: it {part.how_it_ended()}. See {where}")
            self._tend(self.parts, every)

    @contextmanager
    def for_a_while(self) -> Iterator[None]:
        """Stops the parts that were started inside it."""
        kept = len(self._stages)
        yield
        while len(self._stages) > kept:
            _stop(self._stages.pop())

    def tend(self) -> None:
        self._tend(self.parts)

    def _tend(self, parts: list[Part], after: float = TICK) -> None:
        time.sleep(after)
        for part in parts:
            if part.restart_at is None and part.has_ended():
                delay = part.plan_restart()
                when = f" in {delay:g} s" if delay else ""
                print(f"{part.role} {part.how_it_ended()}; starting it again{when}.", flush=True)
            if part.restart_at is not None and part.restart_at <= time.monotonic():
                part.start()
                self._write_record()

    def _write_record(self) -> None:
        processes = [record.entry(part.role, part.process.pid) for part in self.parts if not part.has_ended()]
        record.write(self.home, {**self.facts, "up": record.entry("up", os.getpid()), "processes": processes})


def _stop(parts: list[Part]) -> None:
    for part in parts:
        part.process.send_signal(part.stop_signal)
    deadline = time.monotonic() + GRACE
    for part in parts:
        try:
            part.process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            part.process.kill()
            part.process.wait()
