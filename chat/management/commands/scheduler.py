import logging
import signal
import threading
import time
from typing import Any

from django import db
from django.core.management.base import BaseCommand
from redis import RedisError

from chat.desk.mail import imap
from chat.runtime import hooks, sweeper, timers
from chat.upkeep import processes

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
SLOW_TICK_SECONDS = 60


class Command(BaseCommand):
    help = "Queue timers that are due, and conversations whose worker or wake-up was lost. Fetch mail."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        # Not Celery beat: recovery must not wait in the queue that it repairs.
        stopping = threading.Event()
        for name in (signal.SIGTERM, signal.SIGINT):
            signal.signal(name, lambda *_: stopping.set())
        threading.Thread(target=imap.keep_fetching, name="mailbox", daemon=True).start()
        next_slow_tick, failing = 0.0, False
        while not stopping.is_set():
            try:
                sweeper.sweep()
                timers.fire_due()
                hooks.tick.send_robust(Command)
                processes.report("scheduler")
                if time.monotonic() >= next_slow_tick:
                    sweeper.tidy()
                    hooks.slow_tick.send_robust(Command)
                    next_slow_tick = time.monotonic() + SLOW_TICK_SECONDS
                failing = False
            except (db.Error, RedisError) as error:
                if not failing:
                    logger.warning("Cannot sweep, and will keep trying: %s", error)
                failing = True
                db.connection.close()
            stopping.wait(SWEEP_SECONDS)
