from typing import Any

from django.core.management.base import CommandParser

from chat.upkeep.storage import customers
from chat.upkeep.storage.command_line import StorageCommand


class Command(StorageCommand):
    help = "Erase one customer's conversations, memory and files. It cannot be undone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("who", help="an email address, or the id of one of their conversations")
        parser.add_argument("--dry-run", action="store_true", help="only count")

    def handle(self, *args: Any, who: str, dry_run: bool, **options: Any) -> None:
        if dry_run:
            self.stdout.write(f"It would erase {len(customers.conversations_of(who)):,} conversations.")
        else:
            self.report(customers.erase(who), "Erased {conversations:,} conversations.")
