"""One process that the supervisor keeps running."""

import ctypes
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

PR_SET_PDEATHSIG = 1
LOG_LIMIT = 10_000_000
# A part that ran for this many seconds was healthy, whatever ended it.
STEADY_AFTER = 30


@dataclass
class Part:
    """A supervised process: how to start it, and when to start it again."""

    role: str
    command: Sequence[str | Path]
    # With no log, it writes to the terminal.
    log: Path | None
    options: dict[str, Any] = field(default_factory=dict)
    stop_signal: signal.Signals = signal.SIGTERM
    kill_signal: signal.Signals = signal.SIGKILL
    before_start: Callable[[], None] = lambda: None

    process: subprocess.Popen[bytes] = field(init=False)
    started_at: float = field(init=False, default=0)
    restart_at: float | None = field(init=False, default=None)
    failures: int = field(init=False, default=0)

    def start(self) -> None:
        self.before_start()
        if self.log and self.log.exists() and self.log.stat().st_size > LOG_LIMIT:
            self.log.replace(self.log.with_suffix(".log.1"))
        with self.log.open("ab") if self.log else nullcontext() as output:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # Ctrl-C then reaches only the supervisor, which stops the parts in order.
                start_new_session=True,
                preexec_fn=_on_parents_death(self.kill_signal),
                **self.options,
            )
        self.started_at, self.restart_at = time.monotonic(), None

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def plan_restart(self) -> float:
        """The seconds to wait: none, unless it keeps failing by itself soon after it starts."""
        was_killed = -self.process.returncode in (signal.SIGKILL, signal.SIGTERM)
        was_steady = time.monotonic() - self.started_at > STEADY_AFTER
        self.failures = 0 if was_killed or was_steady or not self.process.returncode else self.failures + 1
        delay = 0 if self.failures < 2 else 2 ** min(self.failures - 3, 4)
        self.restart_at = time.monotonic() + delay
        return delay

    def how_it_ended(self) -> str:
        code = self.process.returncode
        if code < 0:
            return f"was ended by signal {-code}"
        lines = self.log.read_text(errors="replace").strip().splitlines() if self.log and code else []
        return f"exited with status {code}" + (f" ({lines[-1].strip()})" if lines else "")


def _on_parents_death(send: signal.Signals) -> Callable[[], None] | None:
    """Linux ends a part whose supervisor was killed. Elsewhere, the next `up` does."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(send))
