import sys
from typing import Any

from django.core.management.base import BaseCommand

from config.diagnosis import CHECKS, Fault


class Command(BaseCommand):
    help = "Check the database, keys, broker, workers, files and model, and say how to mend what is wrong."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        failed = set()
        for name, (check, needs) in CHECKS.items():
            try:
                found = (
                    f"--    not checked without the {needs.lower()}"
                    if needs in failed
                    else f"ok    {check()}"
                )
                self.stdout.write(f"{name:<10}{found}")
            except Fault as fault:
                failed.add(name)
                self.stdout.write(f"{name:<10}FAULT {fault}\n{'':<16}{fault.cure}")
        if failed:
            sys.exit(1)
