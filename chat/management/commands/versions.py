from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from chat.runtime.flows import flows
from chat.upkeep import versions


class Command(BaseCommand):
    help = "List each flow's versions with their open cases, and fail if this code would strand one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="list nothing, and only fail")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        if not check:
            self.list_versions()
        problems = [
            f"  {why}: {', '.join(cases)}" + (f" and {total - len(cases)} more" if total > len(cases) else "")
            for why, cases, total in versions.stranded(flows())
        ]
        if problems:
            advice = "Put that back, and make your change in a new version. See docs/flows.md."
            raise CommandError("\n".join(["This code would strand waiting cases:", *problems, advice]))

    def list_versions(self) -> None:
        in_use, installed = versions.in_use(), flows()
        self.stdout.write(f"{'flow':20}{'version':>8}{'open cases':>12}")
        for name, version in sorted({*in_use, *installed.versions}):
            count = in_use.get((name, version), 0)
            if (name, version) not in installed.versions:
                remark = versions.what_is_gone(installed, name, version, "", []) and "not installed"
            elif version == installed.newest[name].version:
                remark = "takes new cases"
            else:
                remark = "must stay" if count else "can be removed"
            self.stdout.write(f"{name:20}{version:8}{count:12}  {remark}")
