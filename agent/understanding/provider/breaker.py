"""A circuit breaker: once the provider keeps customers waiting in vain, nobody waits for it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

TRIPS_AFTER = 2  # slow failures in a row
PROBE_SECONDS = 10


class Breaker:
    """One for each process. A quick failure costs a customer nothing, so only slow ones count."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failures = 0
        self._last_heard = 0.0
        self._probe: threading.Thread | None = None

    def note(self, *, waited_in_vain: bool) -> None:
        with self._lock:
            self._failures = self._failures + 1 if waited_in_vain else 0
            self._last_heard = time.monotonic()

    def is_open(self, probe: Callable[[], object]) -> bool:
        """While it is, `probe` makes a call now and then in the background, and `note` hears how it went."""
        with self._lock:
            if self._failures < TRIPS_AFTER:
                return False
            is_due = time.monotonic() - self._last_heard >= PROBE_SECONDS
            if is_due and not (self._probe and self._probe.is_alive()):
                self._probe = threading.Thread(target=_quietly, args=[probe], name="probe", daemon=True)
                self._probe.start()
            return True


def _quietly(probe: Callable[[], object]) -> None:
    with suppress(Exception):
        probe()
