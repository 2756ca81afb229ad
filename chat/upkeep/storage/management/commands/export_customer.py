from typing import Any

from django.core.management.base import CommandParser

from chat.upkeep.storage import customers, exports
from chat.upkeep.storage.command_line import StorageCommand


class Command(StorageCommand):
    help = "Write all that is stored about one customer, as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("who", help="an email address, or the id of one of their conversations")

    def handle(self, *args: Any, who: str, **options: Any) -> None:
        customer = customers.find(who)
        self.stdout.write(exports.export(customer))
        for problem in customer.problems:
            self.stderr.write(problem)
