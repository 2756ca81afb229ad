from typing import Any

from django.core.management.base import CommandParser

from chat.upkeep.storage import retention
from chat.upkeep.storage.command_line import StorageCommand


class Command(StorageCommand):
    help = "Drop old checkpoints now. The scheduler has this done every hour."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only count")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        if dry_run:
            self.stdout.write(f"It would drop {retention.would_prune():,} checkpoints.")
        else:
            self.report(retention.prune(), "Dropped {checkpoints:,} checkpoints.")
