from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from psycopg import Connection
from psycopg.rows import DictRow

from agent.cases import CaseThread
from agent.dialogue.migration import migrated
from agent.ports import NO_PORTS
from chat.runtime import checkpoints, inbox
from chat.runtime.flows import flows
from chat.upkeep import versions


class Command(BaseCommand):
    help = "Move a flow's waiting cases to its newest version, where that declares a migration."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("flow")
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would happen, and change nothing"
        )

    def handle(self, *args: Any, flow: str, dry_run: bool, **options: Any) -> None:
        if (newest := flows().newest.get(flow)) is None:
            raise CommandError(f"There is no flow called {flow!r}. There are: {', '.join(flows().newest)}.")
        moved = left = 0
        with Connection[DictRow].connect(**checkpoints.connection_options()) as conn:
            saver = checkpoints.EncryptedSaver(conn)
            older = versions.open_cases().filter(flow=flow, version__lt=newest.version)
            for row in older.order_by("created_at").iterator():
                reader = CaseThread(str(row.pk), flows().pinned(flow, row.version), saver, NO_PORTS)
                moves = migrated(reader.read(), newest) is not None
                self.stdout.write(
                    f"{row.pk}  v{row.version}  {row.current_step:28} {'moves' if moves else 'stays'}"
                )
                moved, left = moved + moves, left + (not moves)
                if moves and not dry_run:
                    # Through the inbox, so that it takes its turn among what the customer is saying.
                    key = f"migration:{row.pk}:{newest.version}:{row.updated_at.timestamp()}"
                    inbox.accept_for_case(row, key, "migration", to=newest.version)
        done = "would move" if dry_run else "queued for workers to move"
        self.stdout.write(f"{moved} {done} to version {newest.version}; {left} staying.")
