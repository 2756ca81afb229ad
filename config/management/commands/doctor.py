import sys
from typing import Any

from django.core.management.base import BaseCommand

from config.checks import doubtful_settings
from config.diagnosis import CHECKS
from config.errors import Fault


class Command(BaseCommand):
    help = "Try each server and outside party as the product uses it, and say how to mend what is wrong."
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
        for doubt in doubtful_settings():
            self.stdout.write(f"{'Settings':<10}WARN  {doubt.msg}\n{'':<16}{doubt.hint}")
        if failed:
            sys.exit(1)
