from typing import Any

from django.core.management.base import CommandParser

from chat.upkeep.storage import archives
from chat.upkeep.storage.command_line import StorageCommand


class Command(StorageCommand):
    help = "Move finished conversations to files now. The scheduler has this done every week."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only count")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        if dry_run:
            self.stdout.write(f"It would archive {archives.finished().count():,} conversations.")
        else:
            self.report(archives.archive_finished(), "Archived {conversations:,} conversations.")
