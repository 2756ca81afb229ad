import json
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from config.home import Home
from config.local import record


class Command(BaseCommand):
    help = "Show the address and the processes of the running `up`."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="for programs; it includes the servers' URLs")

    def handle(self, *args: Any, **options: Any) -> None:
        home = Home(settings.STILLHERE_HOME)
        running = record.running(home)
        if not running:
            raise record.NothingRuns(home)
        processes = [
            {"role": entry["role"], "pid": entry["pid"]}
            for entry in running["processes"]
            if entry["role"] != "prepare"
        ]
        if options["json"]:
            addresses = {name: running[name] for name in ("url", "database_url", "redis_url")}
            self.stdout.write(json.dumps({**addresses, "pid": running["up"]["pid"], "processes": processes}))
            return
        self.stdout.write(f"Running at {running['url']}/ from {home.path} (pid {running['up']['pid']})")
        for process in processes:
            self.stdout.write("  {role:<10} pid {pid}".format(**process))
