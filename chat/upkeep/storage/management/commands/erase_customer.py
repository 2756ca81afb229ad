import sys
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chat.upkeep.storage import customers, erasure
from chat.upkeep.storage.command_line import StorageCommand


class Command(StorageCommand):
    help = "Erase one customer from conversations, memory, files and orders. It cannot be undone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("who", help="an email address, or the id of one of their conversations")
        parser.add_argument("--dry-run", action="store_true", help="only show what it would do")
        parser.add_argument("--yes", action="store_true", help="do not ask, even at a terminal")

    def handle(self, *args: Any, who: str, dry_run: bool, yes: bool, **options: Any) -> None:
        customer = customers.find(who)
        for heading, lines in erasure.preview(customer).sections.items():
            if lines:
                self.stdout.write("\n  - ".join([f"{heading}:", *lines]))
        if dry_run:
            self.stdout.write(f"It would erase {len(customer.conversations):,} conversations.")
            return
        is_watched = sys.stdin.isatty() and self.stdout.isatty()
        if is_watched and not yes and input("Type yes to erase it for good: ").strip().lower() != "yes":
            raise CommandError("Nothing was erased.")
        done = "Erased {conversations:,} conversations, and the customer's details on {orders:,} orders."
        self.report(erasure.erase(customer), done)
