import os
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Run conversations. Start as many as you like, on any machine."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        # `prepare` has run Django's checks, which load every view.
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        from config.celery import app

        app.worker_main(
            [
                "--quiet",
                "worker",
                # A turn mostly waits, and the default pool runs only one for each core.
                "--pool=threads",
                f"--concurrency={settings.STILLHERE_WORKER_THREADS}",
                f"--hostname=worker-{os.getpid()}@%h",
                # Workers agree through PostgreSQL, and have nothing to tell each other.
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )
