import os
import warnings
from typing import Any

from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from django.conf import settings
from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Run conversations. Start as many as you like, on any machine."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        from config.celery import app

        # Its warning is about pickled tasks. Ours are JSON, and `up` may well be run by root.
        warnings.simplefilter("ignore", SecurityWarning)
        # This one is about tasks that go on after Valkey is lost, as ours are meant to.
        warnings.simplefilter("ignore", CPendingDeprecationWarning)
        app.worker_main(
            [
                "--quiet",
                "worker",
                f"--concurrency={settings.STILLHERE_WORKER_THREADS}",
                f"--hostname=worker-{os.getpid()}@%h",
                # Workers agree through PostgreSQL, and have nothing to tell each other.
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )
