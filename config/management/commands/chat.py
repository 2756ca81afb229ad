"""The agent with no server: the demo shop in memory, and LangGraph's SQLite saver and store in one file."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from filelock import FileLock, Timeout

from chat.encryption import Unreadable
from chat.web.limits import MAX_TEXT
from config.terminal import Terminal

WELCOME = """\
The demo shop has the orders D1001 to D1007, of demo@example.com.
/approve and /reject decide what waits for an operator. Ctrl-C leaves, and the next start goes on from there.
"""


class Command(BaseCommand):
    help = "Talk to the agent in this terminal, with the demo shop. It needs no server."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        default = settings.STILLHERE_HOME / "chat.sqlite"
        parser.add_argument("--file", type=Path, default=default, help="where it is kept (%(default)s)")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with (
                FileLock(f"{file}.lock", timeout=0),
                closing(sqlite3.connect(file, check_same_thread=False)) as database,
            ):
                self.converse(Terminal(database))
        except Timeout:
            raise CommandError(f"{file} is open in another terminal.") from None
        except (sqlite3.Error, Unreadable, OSError) as error:
            raise CommandError(f"Cannot use {file}: {error}") from None
        except (EOFError, KeyboardInterrupt):
            self.stdout.write("")

    def converse(self, terminal: Terminal) -> None:
        self.stdout.write(WELCOME)
        self.stdout.write(terminal.go_on())
        while True:
            if len(line := input("> ").strip()) > MAX_TEXT:
                self.stdout.write(f"That is too long: the limit is {MAX_TEXT:,} characters.")
            elif line:
                self.stdout.write(terminal.take(line))
