import os
import signal
import sys
import time
from argparse import ArgumentTypeError
from collections.abc import Callable
from types import FrameType
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from config.errors import CannotRun
from config.first_operator import reveal_password
from config.home import Home
from config.local.addresses import LOOPBACK, require_free
from config.local.preparation import head_start, prepare
from config.local.product import is_ready, local_url, product_parts
from config.local.reloader import run_and_reload
from config.local.servers import given, start_servers
from config.local.supervisor import Supervisor

PATIENCE = 60


class Command(BaseCommand):
    help = "Run everything in the foreground: the servers, the web process, the workers and the scheduler."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=LOOPBACK, help="the address to listen on (%(default)s)")
        parser.add_argument("--port", type=between(1, 65535), default=8000, help="the port (%(default)s)")
        parser.add_argument("--workers", type=between(1, 64), default=2, help="how many (%(default)s)")
        parser.add_argument("--no-demo", action="store_true", help="load no demo shop")
        parser.add_argument(
            "--reload", action="store_true", help="start again when code changes, and show tracebacks here"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        _stop_on_signals()
        env = _environment(local_url(host, port), options["no_demo"], options["reload"])
        try:
            with Supervisor(Home(settings.STILLHERE_HOME)) as supervisor:
                _run(supervisor, host, port, workers, env, reloads=options["reload"])
        except KeyboardInterrupt:
            print("Stopped.")
        except OSError as error:
            raise CannotRun(str(error)) from None


def _run(
    supervisor: Supervisor, host: str, port: int, workers: int, env: dict[str, str], reloads: bool
) -> None:
    require_free(host, port)
    url = supervisor.facts["url"] = local_url(host, port)

    def start() -> bool:
        if not prepare(supervisor, env, servers.database_url, settings.STILLHERE_CACHE):
            return False
        supervisor.start(*product_parts(supervisor.home, host, port, workers, env))
        _wait_until_ready(supervisor, url)
        _announce(supervisor.home, env)
        return True

    # A running turn holds one connection, and each process has a small pool besides.
    connections = 100 + workers * (settings.STILLHERE_WORKER_THREADS + 10)
    with head_start(env, settings.STILLHERE_CACHE):
        servers = start_servers(supervisor, settings.STILLHERE_CACHE, connections)
        if reloads:
            run_and_reload(supervisor, start, [*settings.STILLHERE_FLOWS, settings.STILLHERE_AGENT])
        if not start():
            sys.exit(1)
    while True:
        supervisor.tend()


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number


def _environment(url: str, no_demo: bool, reloads: bool) -> dict[str, str]:
    return {
        **os.environ,
        "STILLHERE_PUBLIC_URL": given("STILLHERE_PUBLIC_URL") or url,
        "STILLHERE_DEMO": "off" if no_demo else given("STILLHERE_DEMO") or "",
        "STILLHERE_DEMO_AT_FIRST": "on",
        "STILLHERE_DEVELOPMENT": "on" if reloads or settings.STILLHERE_DEVELOPMENT else "off",
        "PYTHONUNBUFFERED": "1",
    }


def _wait_until_ready(supervisor: Supervisor, url: str) -> None:
    deadline = time.monotonic() + PATIENCE
    supervisor.wait_until(lambda: is_ready(url) or time.monotonic() > deadline, every=0.2)
    if time.monotonic() > deadline:
        print(f"Still waiting for {url}/readyz. The logs are in {supervisor.home.path / 'logs'}", flush=True)
        supervisor.wait_until(lambda: is_ready(url), every=1)


def _announce(home: Home, env: dict[str, str]) -> None:
    url = env["STILLHERE_PUBLIC_URL"].rstrip("/")
    logs = "here" if env["STILLHERE_DEVELOPMENT"] == "on" else home.path / "logs"
    print(f"\nStillhere is ready.\n  Chat:     {url}/\n  Admin:    {url}/admin/")
    reveal_password(home)
    print(f"  Logs:     {logs}\nPress Ctrl-C to stop.", flush=True)


def _stop_on_signals() -> None:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        numbers.append(signal.SIGHUP)

    def stop(number: int, frame: FrameType | None) -> None:
        # A second Ctrl-C must not cut the stopping short and leave servers behind.
        for each in numbers:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, stop)
